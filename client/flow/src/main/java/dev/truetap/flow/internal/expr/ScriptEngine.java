package dev.truetap.flow.internal.expr;

import java.time.Duration;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The service that runs JavaScript. The module {@code truetap-script} provides it. It only
 * computes: whatever can differ between two runs of a script comes from its {@link Host}.
 *
 * <p>Every method may throw {@link ScriptException}.
 */
public interface ScriptEngine {
  /** The engine on the class path. Looking for it starts nothing. */
  static ScriptEngine find() {
    return ServiceLoader.load(ScriptEngine.class, ScriptEngine.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new ScriptException(
                    ScriptException.Kind.UNAVAILABLE,
                    "no engine is on the class path; add dev.truetap:truetap-script"));
  }

  /** The first syntax error of a script. Nothing of it is run. */
  Optional<SyntaxError> check(String source);

  /** Makes up a value. {@code length} counts only for text and numbers. */
  String random(RandomKind kind, int length);

  /** A new set of globals, with an empty {@code output}. */
  Globals open();

  /** What is wrong with a script, and on which of its lines, from 1. */
  record SyntaxError(int line, String message) {}

  /** What an {@code inputRandom…} command types. */
  enum RandomKind {
    TEXT,
    NUMBER,
    EMAIL,
    PERSON_NAME,
    CITY_NAME,
    COUNTRY_NAME,
    COLOR_NAME
  }

  /** The globals that the scripts of one flow share. */
  interface Globals extends AutoCloseable {
    /**
     * Runs a script. An exception of the host ends it at once, whatever the script catches. After
     * any exception but one of kind {@code THROWN}, these globals are lost.
     *
     * @param limit how long it may compute; the time that the host takes does not count
     * @return the value of an expression as text; empty for a file
     */
    String evaluate(Script script, Host host, Duration limit);

    @Override
    void close();
  }

  /** All that a script can reach. */
  interface Host {
    /** A variable of the flow, or {@code maestro.copiedText}. */
    @Nullable String variable(String name);

    /** The value that this reading had before, if the script runs again; else a fresh one. */
    String reading(String what, Supplier<String> fresh);

    /** Takes a request and gives its result, both as JSON. */
    String http(String request);

    /** The script looks at the lost reply that {@link #http} numbered so. Never returns. */
    void readLostReply(int number);

    /** Takes what the script wrote to {@code console}. */
    void log(String text);
  }
}
