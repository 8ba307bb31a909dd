package dev.truetap.cli.internal;

import dev.truetap.internal.contract.Failure;

/** Detects text in arguments and variables that the JVM could not decode, and silently replaced. */
public final class Locales {
  private static final char REPLACEMENT = 0xFFFD;

  private Locales() {}

  public static boolean mangled(String text) {
    return text.indexOf(REPLACEMENT) >= 0;
  }

  static Failure refusal(String place) {
    return Failure.badInput(
        place
            + " holds characters that could not be decoded."
            + " Use UTF-8 with LC_ALL=C.UTF-8, or give the text with --stdin.");
  }
}
