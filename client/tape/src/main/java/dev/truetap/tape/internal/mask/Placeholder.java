package dev.truetap.tape.internal.mask;

import dev.truetap.internal.mask.SecretFinder;
import dev.truetap.internal.mask.SecretFinder.Place;
import dev.truetap.internal.mask.SecretText;
import dev.truetap.internal.mask.Shown;
import dev.truetap.internal.mask.Shown.Casing;
import dev.truetap.internal.mask.Shown.Encoding;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The notation for typed text: <code>{{typed:2}}</code> is the second text, <code>
 * {{typed:2:0-4:upper}}</code> its first four characters in capitals, <code>{{typed:2:4-5:url}}
 * </code> its fifth URL-encoded, and <code>{{typed}}</code> stands for an app's own <code>{{typed
 * </code>.
 */
final class Placeholder {
  private static final String OPENING = "{{typed";
  private static final Pattern ANY =
      Pattern.compile(
          "\\{\\{typed(?::(\\d{1,9})(?::(\\d{1,9})-(\\d{1,9}))?(?::(upper|lower))?"
              + "(?::(url|url_lower|plus|json|unicode|unicode_upper))?)?}}");

  private Placeholder() {}

  /**
   * The string with a placeholder for each stretch that shows typed text.
   *
   * @param texts what was typed, longest first
   * @param fieldValue whether the string is a field's content, which may hold any part of a text
   */
  static String mask(String string, List<SecretText> texts, boolean fieldValue) {
    StringBuilder out = new StringBuilder();
    int at = 0;
    for (Shown shown : SecretFinder.find(string, texts, fieldValue ? Place.FIELD : Place.LABEL)) {
      out.append(escape(string.substring(at, shown.start()))).append(of(shown));
      at = shown.end();
    }
    return out.append(escape(string.substring(at))).toString();
  }

  private static String of(Shown shown) {
    boolean whole = shown.to() - shown.from() == shown.secret().text().length();
    return OPENING
        + ":"
        + shown.secret().number()
        + (whole ? "" : ":" + shown.from() + "-" + shown.to())
        + (shown.casing() == Casing.SAME ? "" : word(shown.casing()))
        + (shown.encoding() == Encoding.NONE ? "" : word(shown.encoding()))
        + "}}";
  }

  private static String word(Enum<?> change) {
    return ":" + change.name().toLowerCase(Locale.ROOT);
  }

  private static String escape(String literal) {
    return literal.replace(OPENING, OPENING + "}}");
  }

  /** Whether nothing but placeholders is left of a masked string. */
  static boolean isAllOf(String masked) {
    return ANY.matcher(masked).replaceAll("").isEmpty();
  }

  /** Puts the texts back. A placeholder for a text that has not been typed stays as it is. */
  static String fill(String masked, List<SecretText> texts) {
    if (!masked.contains(OPENING)) {
      return masked;
    }
    return ANY.matcher(masked).replaceAll(match -> Matcher.quoteReplacement(fill(match, texts)));
  }

  private static String fill(MatchResult match, List<SecretText> texts) {
    if (match.group(1) == null) {
      return OPENING;
    }
    int number = Integer.parseInt(match.group(1));
    if (number < 1 || number > texts.size()) {
      return match.group();
    }
    String text = texts.get(number - 1).text();
    int from = match.group(2) == null ? 0 : Integer.parseInt(match.group(2));
    int to = match.group(3) == null ? text.length() : Integer.parseInt(match.group(3));
    Casing casing =
        match.group(4) == null
            ? Casing.SAME
            : Casing.valueOf(match.group(4).toUpperCase(Locale.ROOT));
    StringBuilder part = new StringBuilder();
    for (int i = from; i < Math.min(to, text.length()); i++) {
      part.append(casing.apply(text.charAt(i)));
    }
    return match.group(5) == null
        ? part.toString()
        : Encoding.valueOf(match.group(5).toUpperCase(Locale.ROOT)).apply(part.toString());
  }
}
