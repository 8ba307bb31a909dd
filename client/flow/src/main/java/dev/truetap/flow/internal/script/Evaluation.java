package dev.truetap.flow.internal.script;

import static java.util.Objects.requireNonNull;

import dev.truetap.flow.internal.expr.Script;
import dev.truetap.flow.internal.expr.ScriptEngine;
import dev.truetap.flow.internal.expr.ScriptException;
import dev.truetap.flow.internal.script.ScriptRecord.Kind;
import dev.truetap.flow.internal.script.ScriptRecord.Line;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The outside world of one scripted action. A call that the record holds is answered from it; only
 * a call beyond its end is really made, and is then added. So running the scripts again sends
 * nothing twice, and gives the same values.
 */
public final class Evaluation {
  private static final int MAX_CALLS = 100_000;
  private static final int MAX_REQUESTS = 1000;
  private static final long MAX_RECORD = 128L << 20;
  private static final int MAX_CONSOLE = 2000;

  private final ScriptRecord record;
  private final int id;
  private final int attempt;
  private final Map<Integer, Line> recorded;
  private final Optional<Line> end;
  private final @Nullable Runnable announcer;
  private final StringBuilder console = new StringBuilder();
  private int calls;
  private int requests;

  /** The scripts cannot go on until a person has looked. */
  public static final class InDoubt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InDoubt(@Nullable String message) {
      super(message, null, false, false);
    }
  }

  /** The scripts do not do what the record says that they did. */
  public static final class Diverged extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Diverged(String message) {
      super(message, null, false, false);
    }
  }

  /**
   * Begins or continues the evaluation {@code id}.
   *
   * @param announcer runs before each request that may change something; null if the evaluation is
   *     over, and only to be run again from its record
   */
  public Evaluation(ScriptRecord record, int id, int attempt, @Nullable Runnable announcer) {
    this.record = record;
    this.id = id;
    this.attempt = attempt;
    this.recorded = record.calls(id);
    this.end = record.last(id, Kind.END, Kind.OVER_LIMIT);
    this.announcer = announcer;
    if (announcer == null && end.isEmpty()) {
      throw new Diverged("the record lacks what it read");
    }
  }

  /** Whether the scripts have run to their end before. */
  public boolean isRepeat() {
    return end.isPresent();
  }

  /** The limit that ended this evaluation before, if one did. */
  public Optional<String> overLimit() {
    return end.filter(line -> line.kind() == Kind.OVER_LIMIT).map(Line::value);
  }

  /** The start of what the scripts wrote to {@code console}. */
  public String console() {
    return console.toString().strip();
  }

  /** What a script sees, whose variables are these. */
  public ScriptEngine.Host host(Script script, Function<String, @Nullable String> variables) {
    return new ScriptEngine.Host() {
      @Override
      public @Nullable String variable(String name) {
        return variables.apply(name);
      }

      @Override
      public String reading(String what, Supplier<String> fresh) {
        return String.valueOf(Evaluation.this.reading(what, fresh));
      }

      @Override
      public String http(String json) {
        HttpCall call = decode(json, HttpCall.class);
        HttpResult result = request(call, script.folder());
        return Json.text(call.redirect(result).map(get -> request(get, null)).orElse(result));
      }

      @Override
      public void readLostReply(int number) {
        Line performed = requireNonNull(recorded.get(number));
        add(new Line(id, attempt, number, Kind.REPLY_NEEDED, performed.what(), null));
        throw new InDoubt(
            "The request took effect, but the script reads its reply, which is lost.");
      }

      @Override
      public void log(String text) {
        console.append(text, 0, Math.min(text.length(), MAX_CONSOLE - console.length()));
      }
    };
  }

  /** A value from outside: the recorded one, or else a fresh one, which is recorded. */
  public @Nullable String reading(String what, Supplier<? extends @Nullable String> fresh) {
    Line known = next(what);
    if (known != null) {
      return known.value();
    }
    requireRoom();
    String value = fresh.get();
    add(line(Kind.VALUE, what, value));
    return value;
  }

  private HttpResult request(HttpCall call, @Nullable Path folder) {
    if (++requests > MAX_REQUESTS) {
      throw overLimit("The script made over " + MAX_REQUESTS + " requests.");
    }
    String what = "http " + Digests.sha256(Json.text(call));
    Line known = next(what);
    return switch (known == null ? Kind.NOT_PERFORMED : known.kind()) {
      case NOT_PERFORMED -> send(call, folder, what);
      case VALUE, REPLY -> decode(String.valueOf(requireNonNull(known).value()), HttpResult.class);
      case PERFORMED -> new HttpResult.Lost(calls - 1);
      default -> throw new Diverged("the record leaves one of its requests open");
    };
  }

  private HttpResult send(HttpCall call, @Nullable Path folder, String what) {
    requireRoom();
    HttpResult result;
    try {
      result =
          call.send(
              folder,
              () -> {
                add(line(Kind.SENDING, what, null));
                requireNonNull(announcer).run();
              });
    } catch (HttpCall.ReplyLost e) {
      throw new InDoubt(e.getMessage());
    }
    boolean replied = result instanceof HttpResult.Reply;
    if (!replied && Thread.currentThread().isInterrupted()) {
      throw new ScriptException(ScriptException.Kind.UNAVAILABLE, "the run was interrupted");
    }
    add(line(replied && call.mutates() ? Kind.REPLY : Kind.VALUE, what, Json.text(result)));
    return result;
  }

  /** Counts a call, and gives its line if the record has one. */
  private @Nullable Line next(String what) {
    Line known = recorded.get(calls++);
    if (known == null ? isRepeat() : !known.what().equals(what)) {
      throw new Diverged("it makes another call than the first time");
    }
    return known;
  }

  private void requireRoom() {
    if (calls > MAX_CALLS) {
      throw overLimit("The script read over " + MAX_CALLS + " values from outside.");
    }
    try {
      if (record.bytes() > MAX_RECORD) {
        throw overLimit("The flow's scripts have read over " + (MAX_RECORD >> 20) + " MiB.");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ScriptException overLimit(String message) {
    return new ScriptException(ScriptException.Kind.OVER_LIMIT, message);
  }

  /**
   * Closes the evaluation.
   *
   * @param results all that the flow learns from it
   * @throws Diverged if it has ended before, in another way
   */
  public void finish(List<String> results) {
    String digest = Digests.sha256(Json.text(results));
    Line known = next("end");
    if (known == null) {
      add(line(Kind.END, "end", digest));
    } else if (!digest.equals(known.value())) {
      throw new Diverged("it gives another value than the first time");
    }
  }

  /** Closes an evaluation that went past a limit. */
  public void abandon(String why) {
    if (isRepeat()) {
      throw new ScriptException(
          ScriptException.Kind.UNAVAILABLE, "a script that ran before now goes past a limit");
    }
    add(new Line(id, attempt, -1, Kind.OVER_LIMIT, "end", why));
  }

  private Line line(Kind kind, String what, @Nullable String value) {
    return new Line(id, attempt, calls - 1, kind, what, value);
  }

  private void add(Line line) {
    try {
      record.add(line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> T decode(String json, Class<T> type) {
    try {
      return Json.mapper().readValue(json, type);
    } catch (IOException e) {
      throw new Diverged("a request or its reply cannot be read");
    }
  }
}
