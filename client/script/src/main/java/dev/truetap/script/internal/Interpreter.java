package dev.truetap.script.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.truetap.script.internal.Message.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/**
 * GraalJS, in the child JVM. A context has no access to classes, files, threads or processes. Its
 * only ways out are the two functions that {@code globals.js} is given.
 */
final class Interpreter {
  private static final int MAX_CONSOLE = 4096;
  private static final int MAX_MESSAGE = 1000;
  private static final int MAX_RESULT = 1 << 20;

  /** As in Maestro: declarations end with the script, and its last expression is its value. */
  private static final String EVALUATOR = "(function () { return eval(arguments[0]); })";

  private final Engine engine =
      Engine.newBuilder("js")
          .option("engine.WarnInterpreterOnly", "false")
          .logHandler(OutputStream.nullOutputStream())
          .build();
  private final FakeData fakeData;
  private final Consumer<Message> send;
  private final Supplier<Message> receive;

  /** The file of each source that has run, since a function may throw long after its script. */
  private final Map<String, String> files = new HashMap<>();

  private final Console console = new Console();
  private Context context = newContext();
  private @Nullable Value run;

  Interpreter(FakeData fakeData, Consumer<Message> send, Supplier<Message> receive) {
    this.fakeData = fakeData;
    this.send = send;
    this.receive = receive;
  }

  private Context newContext() {
    return Context.newBuilder("js")
        .engine(engine)
        .allowHostAccess(HostAccess.NONE)
        .option("js.strict", "true")
        .in(InputStream.nullInputStream())
        .out(console)
        .err(console)
        .build();
  }

  Message check(String source) {
    try {
      context.parse(Source.newBuilder("js", source, "script").cached(false).buildLiteral());
      return Message.of(Kind.ANSWER);
    } catch (PolyglotException e) {
      SourceSection place = e.getSourceLocation();
      return Message.of(
          Kind.ANSWER, String.valueOf(place == null ? 1 : place.getStartLine()), firstLine(e));
    }
  }

  Message open() {
    if (run != null) {
      context.close();
      context = newContext();
      files.clear();
    }
    try {
      Source globals = Source.newBuilder("js", Interpreter.class.getResource("globals.js")).build();
      run =
          context
              .eval(globals)
              .execute(
                  (ProxyExecutable) this::callParent,
                  (ProxyExecutable) fakeData::call,
                  context.eval("js", EVALUATOR));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Message.of(Kind.ANSWER);
  }

  private @Nullable Object callParent(Value... arguments) {
    String argument = arguments[1].asString();
    if (argument.length() > Message.MAX_PART) {
      throw new IllegalArgumentException("The request is too large");
    }
    send.accept(Message.of(Kind.CALL, arguments[0].asString(), argument));
    return receive.get().parts().stream().findFirst().orElse(null);
  }

  Message evaluate(String source, @Nullable String file) {
    console.room = MAX_CONSOLE;
    if (file != null) {
      files.put(source, file);
    }
    try {
      Value value = requireNonNull(run).execute(source);
      String text = file == null ? value.toString() : "";
      return text.length() > MAX_RESULT
          ? Message.of(Kind.THROWN, "A value is longer than " + MAX_RESULT + " characters.")
          : Message.of(Kind.ANSWER, text);
    } catch (PolyglotException e) {
      return Message.of(Kind.THROWN, place(e).map(at -> at + ": ").orElse("") + firstLine(e));
    }
  }

  /** The innermost line of a user's file that an error passed through. */
  private Optional<String> place(PolyglotException e) {
    for (PolyglotException.StackFrame frame : e.getPolyglotStackTrace()) {
      SourceSection at = frame.isGuestFrame() ? frame.getSourceLocation() : null;
      String file = at == null ? null : files.get(at.getSource().getCharacters().toString());
      if (at != null && file != null) {
        return Optional.of(file + ":" + at.getStartLine());
      }
    }
    return Optional.empty();
  }

  /** The further lines of a syntax error quote the source. */
  private static String firstLine(PolyglotException e) {
    String line =
        String.valueOf(e.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("^SyntaxError: (script|<eval>):\\d+:\\d+ ", "SyntaxError: ");
    return line.substring(0, Math.min(line.length(), MAX_MESSAGE));
  }

  /** Passes on the start of what each script prints. */
  private final class Console extends OutputStream {
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private int room;

    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      int kept = Math.min(length, room);
      pending.write(bytes, from, kept);
      room -= kept;
    }

    @Override
    public void flush() {
      if (pending.size() > 0) {
        send.accept(Message.of(Kind.LOG, pending.toString(UTF_8)));
        pending.reset();
      }
    }
  }
}
