package dev.truetap;

import java.time.Duration;

/**
 * One step of a series.
 *
 * @param hold how long a long press lasts; zero for the other kinds
 * @param pause how long the runner waits after this step
 * @since 0.1.0
 */
public record Touch(Kind kind, double x, double y, Duration hold, Duration pause) {
  /** The gestures that a series can hold. */
  public enum Kind {
    TAP,
    DOUBLE_TAP,
    LONG_PRESS
  }

  /** A tap. */
  public static Touch tap(double x, double y) {
    return new Touch(Kind.TAP, x, y, Duration.ZERO, Duration.ZERO);
  }

  /** A double tap. */
  public static Touch doubleTap(double x, double y) {
    return new Touch(Kind.DOUBLE_TAP, x, y, Duration.ZERO, Duration.ZERO);
  }

  /** A long press. */
  public static Touch longPress(double x, double y, Duration hold) {
    return new Touch(Kind.LONG_PRESS, x, y, hold, Duration.ZERO);
  }

  /** The same step, with a pause after it. */
  public Touch thenPause(Duration duration) {
    return new Touch(kind, x, y, hold, duration);
  }
}
