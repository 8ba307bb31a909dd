package dev.truetap.tape.internal.compare;

import org.jspecify.annotations.Nullable;

/**
 * One thing that two replies disagree on, as text that is safe to print.
 *
 * @param good what the good run saw, or null if it was absent there
 */
public record Change(String where, @Nullable String good, @Nullable String bad) {

  public String describe() {
    if (good == null) {
      return "+ " + where + ": " + bad;
    }
    return bad == null ? "- " + where + ": " + good : "~ " + where + ": " + good + " -> " + bad;
  }
}
