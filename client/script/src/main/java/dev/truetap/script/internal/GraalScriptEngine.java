package dev.truetap.script.internal;

import dev.truetap.flow.internal.expr.Script;
import dev.truetap.flow.internal.expr.ScriptEngine;
import dev.truetap.flow.internal.expr.ScriptException;
import dev.truetap.internal.io.Digests;
import dev.truetap.script.internal.Message.Kind;
import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs scripts in child JVMs. A flow has one to itself, and leaves it for the next flow, so that a
 * suite pays for the engine's start once for each device.
 */
public final class GraalScriptEngine implements ScriptEngine {
  private static final Deque<EngineProcess> IDLE = new ConcurrentLinkedDeque<>();

  @Override
  public Optional<SyntaxError> check(String source) {
    Message answer = askAny(Message.of(Kind.CHECK, source));
    return answer.parts().isEmpty()
        ? Optional.empty()
        : Optional.of(new SyntaxError(Integer.parseInt(answer.part(0)), answer.part(1)));
  }

  @Override
  public String random(RandomKind kind, int length) {
    return askAny(Message.of(Kind.RANDOM, kind.name(), String.valueOf(length))).part(0);
  }

  @Override
  public Globals open() {
    EngineProcess process = take();
    ask(process, Message.of(Kind.OPEN));
    return new ProcessGlobals(process);
  }

  private static EngineProcess take() {
    for (EngineProcess idle = IDLE.poll(); idle != null; idle = IDLE.poll()) {
      if (idle.isAlive()) {
        return idle;
      }
    }
    return EngineProcess.start();
  }

  private static Message askAny(Message question) {
    EngineProcess process = take();
    Message answer = ask(process, question);
    IDLE.push(process);
    return answer;
  }

  private static Message ask(EngineProcess process, Message question) {
    try {
      return process.ask(question);
    } catch (ScriptException e) {
      process.kill();
      throw e;
    }
  }

  /** The globals in one child. */
  private static final class ProcessGlobals implements Globals {
    private final EngineProcess process;
    private boolean closed;

    ProcessGlobals(EngineProcess process) {
      this.process = process;
    }

    @Override
    public String evaluate(Script script, Host host, Duration limit) {
      Message last;
      try {
        last = converse(script, host, limit);
      } catch (RuntimeException e) {
        // No catch or finally of the script runs after this.
        closed = true;
        process.kill();
        throw e;
      }
      if (last.kind() == Kind.THROWN) {
        throw new ScriptException(ScriptException.Kind.THROWN, last.part(0));
      }
      return last.part(0);
    }

    /** Answers the script's calls until it ends. */
    private Message converse(Script script, Host host, Duration limit) {
      process.send(
          script.file() == null
              ? Message.of(Kind.EVALUATE, script.source())
              : Message.of(Kind.EVALUATE, script.source(), script.file()));
      Duration left = limit;
      while (true) {
        long before = System.nanoTime();
        Optional<Message> next = left.isNegative() ? Optional.empty() : process.receive(left);
        left = left.minusNanos(System.nanoTime() - before);
        Message message = next.orElseThrow(() -> tooSlow(limit));
        switch (message.kind()) {
          case LOG -> host.log(message.part(0));
          case CALL ->
              process.send(
                  new Message(Kind.ANSWER, Stream.ofNullable(call(message, host)).toList()));
          default -> {
            return message;
          }
        }
      }
    }

    private static ScriptException tooSlow(Duration limit) {
      return new ScriptException(
          ScriptException.Kind.OVER_LIMIT,
          "The script did not end within " + limit.toMillis() + " ms.");
    }

    private static @Nullable String call(Message call, Host host) {
      String argument = call.part(1);
      return switch (call.part(0)) {
        case "variable" -> host.variable(argument);
        case "http" -> host.http(argument);
        case "clock" -> host.reading("clock", () -> String.valueOf(System.currentTimeMillis()));
        case "seed" -> host.reading("seed", () -> Digests.random(16));
        case "faker" -> host.reading("faker", () -> argument);
        case "lostReply" -> {
          host.readLostReply(Integer.parseInt(argument));
          yield null;
        }
        default -> throw new IllegalStateException("There is no call " + call.part(0));
      };
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        IDLE.push(process);
      }
    }
  }
}
