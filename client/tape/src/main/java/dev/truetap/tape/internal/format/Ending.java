package dev.truetap.tape.internal.format;

import org.jspecify.annotations.Nullable;

/**
 * How a program ended.
 *
 * @param exit its exit status, or null if it was ended at its timeout
 */
public record Ending(@Nullable Integer exit) {
  public static final Ending TIMED_OUT = new Ending(null);

  public boolean timedOut() {
    return exit == null;
  }

  /** Whether it is what a shell or {@code env} gives for a command that it could not start. */
  public boolean meansNotStarted() {
    return exit != null && (exit == 126 || exit == 127);
  }

  public String describe() {
    return timedOut() ? "timed out" : "exit " + exit;
  }
}
