package dev.truetap.internal.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.mask.Shown.Encoding;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One reading of a string, with one kind of escape undone, and where each character stood. */
final class Decoded {
  /** The UTF-8 bytes of one character. */
  private static final String PERCENT =
      "%[0-7]H|%[cdCD]HT|%[eE]HTT|%[fF][0-4]TTT"
          .replace("T", "%[89abAB]H")
          .replace("H", "\\p{XDigit}");

  private static final Pattern URL = Pattern.compile(PERCENT);
  private static final Pattern FORM = Pattern.compile("\\+|" + PERCENT);
  private static final Pattern JSON = Pattern.compile("\\\\(?:[\"\\\\/bfnrt]|u\\p{XDigit}{4})");

  private final String original;
  private final StringBuilder text = new StringBuilder();

  /** The second half of a surrogate pair from one escape stands, empty, at the escape's end. */
  private final int[] origins;

  private Decoded(String original) {
    this.original = original;
    this.origins = new int[original.length() + 1];
  }

  /** The string as it is, and then as a URL, a form and JSON, where that could differ. */
  static List<Decoded> readings(String string) {
    List<Decoded> readings = new ArrayList<>();
    readings.add(new Decoded(string).copy(0, string.length()));
    if (string.contains("%")) {
      readings.add(decode(string, URL, Decoded::fromUrl));
    }
    if (string.contains("+")) {
      readings.add(decode(string, FORM, Decoded::fromUrl));
    }
    if (string.contains("\\")) {
      readings.add(decode(string, JSON, Decoded::fromJson));
    }
    return readings;
  }

  private static Decoded decode(String string, Pattern escapes, UnaryOperator<String> undo) {
    Decoded decoded = new Decoded(string);
    int at = 0;
    for (Matcher escape = escapes.matcher(string); escape.find(); at = escape.end()) {
      decoded.copy(at, escape.start());
      String character = undo.apply(escape.group());
      for (int i = 0; i < character.length(); i++) {
        decoded.add(character.charAt(i), i == 0 ? escape.start() : escape.end());
      }
    }
    return decoded.copy(at, string.length());
  }

  private static String fromUrl(String escape) {
    return escape.equals("+")
        ? " "
        : new String(HexFormat.of().withPrefix("%").parseHex(escape), UTF_8);
  }

  private static String fromJson(String escape) {
    return String.valueOf(
        escape.length() == 2
            ? Encoding.ESCAPED.charAt(Encoding.LETTERS.indexOf(escape.charAt(1)))
            : (char) HexFormat.fromHexDigits(escape, 2, 6));
  }

  private Decoded copy(int from, int to) {
    for (int at = from; at < to; at++) {
      add(original.charAt(at), at);
    }
    origins[text.length()] = to;
    return this;
  }

  private void add(char character, int origin) {
    origins[text.length()] = origin;
    text.append(character);
  }

  String text() {
    return text.toString();
  }

  /** Where the character at this index began in the original. The index may be the length. */
  int origin(int index) {
    return origins[index];
  }

  /** How the characters between these indices were written. Mixed hex digits count as capitals. */
  Encoding encoding(int from, int to) {
    String plain = text.substring(from, to);
    String written = original.substring(origins[from], origins[to]);
    for (Encoding encoding : Encoding.values()) {
      if (encoding.apply(plain).equals(written)) {
        return encoding;
      }
    }
    return written.startsWith("%") ? Encoding.URL : Encoding.UNICODE_UPPER;
  }
}
