package dev.truetap;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Text to type, and how. All typed text is kept out of logs and errors.
 *
 * @param replace whether the field is emptied first; the runner may then retype by itself
 * @param at a point to focus first, or null to type into the focused field
 * @param delay the pause between characters
 * @since 0.1.0
 */
public record Typing(Secret text, boolean replace, @Nullable Point at, Duration delay) {
  /** Appends the text to the focused field. */
  public static Typing of(String text) {
    return of(Secret.of(text));
  }

  /** Appends the secret to the focused field. */
  public static Typing of(Secret text) {
    return new Typing(text, false, null, Duration.ZERO);
  }

  /** Replaces what the field holds. */
  public Typing replacing() {
    return new Typing(text, true, at, delay);
  }

  /** Focuses the field at this point first. */
  public Typing at(double x, double y) {
    return new Typing(text, replace, new Point(x, y), delay);
  }

  /** Pauses between characters. */
  public Typing withDelay(Duration pause) {
    return new Typing(text, replace, at, pause);
  }
}
