package dev.truetap;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * Whether a call changed the app. It speaks of the whole call, and of every use of its key.
 *
 * @since 0.1.0
 */
public enum Dispatched {
  /** Proven that the call, or a mutating step of it, was performed. Do not repeat it. */
  YES,
  /** Proven that its action did not happen and never will. It is safe to repeat. */
  NO,
  /** There is no proof either way. Take a snapshot before you decide. */
  UNKNOWN;

  /** The word as JSON and messages spell it: {@code yes}, {@code no} or {@code unknown}. */
  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
