package dev.truetap.internal.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A stretch of a string, from {@code start} to {@code end}, that shows the characters of a secret
 * from {@code from} to {@code to}.
 */
public record Shown(
    int start, int end, SecretText secret, int from, int to, Casing casing, Encoding encoding) {

  /** How an app changed the case of what was typed. */
  public enum Casing {
    SAME,
    UPPER,
    LOWER;

    public char apply(char typed) {
      return switch (this) {
        case SAME -> typed;
        case UPPER -> Character.toUpperCase(typed);
        case LOWER -> Character.toLowerCase(typed);
      };
    }

    static boolean anyTurns(char typed, char shown) {
      return typed == shown || UPPER.apply(typed) == shown || LOWER.apply(typed) == shown;
    }
  }

  /** How each character is escaped. */
  public enum Encoding {
    NONE,
    /** {@code %C3%A9} */
    URL,
    /** {@code %c3%a9} */
    URL_LOWER,
    /** A plus sign for a space, as in a form. */
    PLUS,
    /** JSON's escape of two characters where it has one, and otherwise {@link #UNICODE}. */
    JSON,
    /** A backslash, {@code u}, and four digits such as {@code 00e9}. */
    UNICODE,
    /** The same with {@code 00E9}. */
    UNICODE_UPPER;

    /** The characters with a short escape in JSON, and the letters that stand for them. */
    static final String ESCAPED = "\"\\/\b\f\n\r\t";

    static final String LETTERS = "\"\\/bfnrt";

    public String apply(String text) {
      HexFormat percent = HexFormat.of().withPrefix("%");
      return switch (this) {
        case NONE -> text;
        case URL -> percent.withUpperCase().formatHex(text.getBytes(UTF_8));
        case URL_LOWER -> percent.formatHex(text.getBytes(UTF_8));
        case PLUS -> text.replace(' ', '+');
        case JSON, UNICODE, UNICODE_UPPER ->
            text.chars().mapToObj(this::backslashed).collect(Collectors.joining());
      };
    }

    private String backslashed(int character) {
      int index = this == JSON ? ESCAPED.indexOf(character) : -1;
      return index >= 0
          ? "\\" + LETTERS.charAt(index)
          : String.format(Locale.ROOT, this == UNICODE_UPPER ? "\\u%04X" : "\\u%04x", character);
    }
  }
}
