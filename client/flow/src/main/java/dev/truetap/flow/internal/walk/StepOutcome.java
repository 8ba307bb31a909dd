package dev.truetap.flow.internal.walk;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How one attempt at one action ended. */
public enum StepOutcome {
  /** It is done, and changed nothing. */
  PASSED,
  /** Its mutation was performed. */
  PERFORMED,
  /** A block's condition does not hold. */
  SKIPPED,
  /** It failed, and what it did is known. */
  FAILED,
  /**
   * It was cut short, and the same action comes next. It changed nothing, but for the requests of a
   * script, which goes on after them.
   */
  UNSENT,
  /** Its mutation may have been performed, in whole or in part. */
  UNKNOWN,
  /** As unknown, but the step's postcondition holds. */
  VOUCHED,
  /** A person must answer. */
  ASKED;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
