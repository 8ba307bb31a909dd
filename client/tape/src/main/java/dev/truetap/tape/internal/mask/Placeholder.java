package dev.truetap.tape.internal.mask;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The notation for typed text: <code>{{typed:2}}</code> is the second text, <code>
 * {{typed:2:0-4:upper}}</code> its first four characters in capitals, and <code>{{typed}}</code>
 * stands for an app's own <code>{{typed</code>.
 */
final class Placeholder {
  private static final String OPENING = "{{typed";
  private static final Pattern ANY =
      Pattern.compile(
          "\\{\\{typed(?::(\\d{1,9})(?::(\\d{1,9})-(\\d{1,9}))?(?::(upper|lower))?)?}}");

  private Placeholder() {}

  static String of(TypedText typed, int from, int to, Casing casing) {
    String part = to - from == typed.text().length() ? "" : ":" + from + "-" + to;
    String change = casing == Casing.SAME ? "" : ":" + casing.name().toLowerCase(Locale.ROOT);
    return OPENING + ":" + typed.number() + part + change + "}}";
  }

  static String escape(String literal) {
    return literal.replace(OPENING, OPENING + "}}");
  }

  /** Whether nothing but placeholders is left of a masked string. */
  static boolean isAllOf(String masked) {
    return ANY.matcher(masked).replaceAll("").isEmpty();
  }

  /** Puts the texts back. A placeholder for a text that has not been typed stays as it is. */
  static String fill(String masked, List<TypedText> texts) {
    if (!masked.contains(OPENING)) {
      return masked;
    }
    return ANY.matcher(masked).replaceAll(match -> Matcher.quoteReplacement(fill(match, texts)));
  }

  private static String fill(MatchResult match, List<TypedText> texts) {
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
    return part.toString();
  }

  /** How an app changed the case of what was typed. */
  enum Casing {
    SAME,
    UPPER,
    LOWER;

    char apply(char typed) {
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
}
