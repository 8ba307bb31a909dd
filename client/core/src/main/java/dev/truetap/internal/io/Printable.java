package dev.truetap.internal.io;

import java.util.HexFormat;

/** Makes foreign text safe to show: it cannot start a line of its own or steer a terminal. */
public final class Printable {
  private Printable() {}

  /** The text with control characters, direction overrides and lone surrogates as escapes. */
  public static String of(String text) {
    if (isPlainAscii(text)) {
      return text; // Nearly every text, and a trace passes each line of the runner's log.
    }
    StringBuilder out = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            point -> {
              if (point == '\n') {
                out.append("\\n");
              } else if (unsafe(point)) {
                out.append("\\u").append(HexFormat.of().toHexDigits((char) point));
              } else {
                out.appendCodePoint(point);
              }
            });
    return out.toString();
  }

  /** The same, cut to about that many characters. */
  public static String of(String text, int limit) {
    return text.length() <= limit ? of(text) : of(text.substring(0, limit)) + "...";
  }

  private static boolean isPlainAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      char one = text.charAt(i);
      if (one < ' ' || one > '~') {
        return false;
      }
    }
    return true;
  }

  private static boolean unsafe(int point) {
    return Character.isISOControl(point)
        || Character.getType(point) == Character.SURROGATE
        || (point >= 0x2028 && point <= 0x202e)
        || (point >= 0x2066 && point <= 0x2069);
  }
}
