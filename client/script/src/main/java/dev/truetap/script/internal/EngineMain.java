package dev.truetap.script.internal;

import dev.truetap.flow.internal.expr.ScriptEngine;
import dev.truetap.script.internal.Message.Kind;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** The child JVM: it answers its parent's messages, one at a time, until its input ends. */
final class EngineMain {
  private final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
  private final BlockingQueue<Message> received = new LinkedBlockingQueue<>();
  private final FakeData fakeData = new FakeData();
  private @Nullable Interpreter interpreter;

  private EngineMain() {}

  public static void main(String[] args) {
    // Whatever a library prints must not get among the messages.
    System.setOut(System.err);
    EngineMain main = new EngineMain();
    Thread reader = new Thread(main::readAll, "reader");
    reader.setDaemon(true);
    reader.start();
    while (true) {
      main.send(main.answer(main.receive()));
    }
  }

  /** Reads on a thread of its own, so that the parent's death ends even a script that loops. */
  private void readAll() {
    DataInputStream in = new DataInputStream(System.in);
    try {
      while (true) {
        received.add(Message.read(in));
      }
    } catch (IOException parentHasGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private Message answer(Message question) {
    return switch (question.kind()) {
      case RANDOM ->
          Message.of(
              Kind.ANSWER,
              fakeData.random(
                  ScriptEngine.RandomKind.valueOf(question.part(0)),
                  Integer.parseInt(question.part(1))));
      case CHECK -> interpreter().check(question.part(0));
      case OPEN -> interpreter().open();
      case EVALUATE ->
          interpreter()
              .evaluate(question.part(0), question.parts().size() > 1 ? question.part(1) : null);
      default -> throw new IllegalStateException(question.kind() + " was not due");
    };
  }

  private Interpreter interpreter() {
    if (interpreter == null) {
      interpreter = new Interpreter(fakeData, this::send, this::receive);
    }
    return interpreter;
  }

  private Message receive() {
    try {
      return received.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private void send(Message message) {
    try {
      message.write(out);
    } catch (IOException parentHasGone) {
      Runtime.getRuntime().halt(0);
    }
  }
}
