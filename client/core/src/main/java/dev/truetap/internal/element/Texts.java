package dev.truetap.internal.element;

import dev.truetap.internal.io.Printable;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** How the texts of elements are compared and written. */
public final class Texts {
  private Texts() {}

  /** The text as a selector's quoted string. It is one line, and safe for a terminal. */
  public static String quote(String text) {
    return '"' + Printable.of(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** The same, cut to about that many characters. The dots of a cut are outside the quotes. */
  static String quote(String text, int limit) {
    if (text.length() <= limit) {
      return quote(text);
    }
    int end = Character.isHighSurrogate(text.charAt(limit - 1)) ? limit - 1 : limit;
    return quote(text.substring(0, end)) + "...";
  }

  /** A short, plain word as it is, and any other text quoted. */
  static String word(String text, int limit) {
    boolean plain = !text.isEmpty() && text.length() <= limit;
    for (int i = 0; plain && i < text.length(); i++) {
      char c = text.charAt(i);
      plain = c < 128 && (Character.isLetterOrDigit(c) || "._-:/".indexOf(c) >= 0);
    }
    return plain ? text : quote(text, limit);
  }

  /** The form in which texts are compared: composed, with plain spaces for no-break ones. */
  public static String fold(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 128) {
        return Normalizer.normalize(text, Normalizer.Form.NFC)
            .replace('\u00a0', ' ')
            .replace('\u2007', ' ')
            .replace('\u202f', ' ');
      }
    }
    return text;
  }

  static String orEmpty(@Nullable String text) {
    return text == null ? "" : text;
  }
}
