package dev.truetap.webdriver.internal.locator;

import com.google.re2j.Pattern;
import dev.truetap.internal.element.Regexes;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a predicate string compares two values, each of them text, a number, a flag, a list or null.
 *
 * @param ignoreCase the option {@code [c]}
 * @param ignoreAccents the option {@code [d]}
 */
record ValueComparison(boolean ignoreCase, boolean ignoreAccents) {
  private static final java.util.regex.Pattern MARKS = java.util.regex.Pattern.compile("\\p{M}");
  private static final java.util.regex.Pattern NUMBER =
      java.util.regex.Pattern.compile("-?[0-9]{1,18}(\\.[0-9]{1,18})?");

  /** Whether the operator holds. LIKE and MATCHES are compiled instead. */
  boolean holds(@Nullable Object left, String operator, @Nullable Object right) {
    return switch (operator) {
      case "=", "==" -> equal(left, right);
      case "!=", "<>" -> !equal(left, right);
      case "<" -> ordered(left, right, sign -> sign < 0);
      case "<=", "=<" -> ordered(left, right, sign -> sign <= 0);
      case ">" -> ordered(left, right, sign -> sign > 0);
      case ">=", "=>" -> ordered(left, right, sign -> sign >= 0);
      case "BEGINSWITH" -> isPart(left, right) && fold(left).startsWith(fold(right));
      case "ENDSWITH" -> isPart(left, right) && fold(left).endsWith(fold(right));
      case "CONTAINS" -> contains(left, right);
      case "IN" -> contains(right, left);
      case "BETWEEN" ->
          right instanceof List<?> ends
              && holds(left, ">=", ends.get(0))
              && holds(left, "<=", ends.get(1));
      default -> throw new IllegalArgumentException(operator);
    };
  }

  /**
   * The test of whether a whole text matches a regular expression.
   *
   * @throws IllegalArgumentException with the reason, if the expression is bad or too large
   */
  Predicate<@Nullable Object> matching(String regex) {
    String plain = withoutAccents(regex);
    // Alone first, since brackets around it would balance one such as "a)|(b".
    Regexes.compile(plain);
    Predicate<String> test =
        Regexes.compile((ignoreCase ? "(?is)" : "(?s)") + "\\A(?:" + plain + ")\\z");
    return value -> value != null && test.test(withoutAccents(value.toString()));
  }

  /** The same for a pattern in which {@code *} is any text and {@code ?} any character. */
  Predicate<@Nullable Object> like(String pattern) {
    StringBuilder regex = new StringBuilder();
    boolean escaped = false;
    for (int point : pattern.codePoints().toArray()) {
      if (!escaped && (point == '*' || point == '?')) {
        regex.append(point == '*' ? ".*" : ".");
      } else if (escaped || point != '\\') {
        regex.append(Pattern.quote(Character.toString(point)));
      }
      escaped = !escaped && point == '\\';
    }
    return matching(regex.toString());
  }

  private boolean equal(@Nullable Object left, @Nullable Object right) {
    return (left == null || right == null)
        ? (left == null && right == null)
        : ordered(left, right, sign -> sign == 0);
  }

  private boolean ordered(@Nullable Object left, @Nullable Object right, IntPredicate sign) {
    if (left instanceof String && right instanceof String) {
      return sign.test(fold(left).compareTo(fold(right)));
    }
    OptionalDouble one = number(left);
    OptionalDouble other = number(right);
    return one.isPresent()
        && other.isPresent()
        && sign.test((int) Math.signum(one.getAsDouble() - other.getAsDouble()));
  }

  private boolean contains(@Nullable Object whole, @Nullable Object part) {
    return whole instanceof List<?> list
        ? list.stream().anyMatch(item -> equal(item, part))
        : isPart(whole, part) && fold(whole).contains(fold(part));
  }

  /** In Foundation no text holds the empty one. */
  private static boolean isPart(@Nullable Object whole, @Nullable Object part) {
    return whole instanceof String && part instanceof String text && !text.isEmpty();
  }

  /** A flag is 1 or 0, and text such as a switch's value counts as the number that it spells. */
  private static OptionalDouble number(@Nullable Object value) {
    if (value instanceof Number number) {
      return OptionalDouble.of(number.doubleValue());
    }
    String text = String.valueOf(value);
    if (text.equals("true") || text.equals("false")) {
      return OptionalDouble.of(text.equals("true") ? 1 : 0);
    }
    return NUMBER.matcher(text).matches()
        ? OptionalDouble.of(Double.parseDouble(text))
        : OptionalDouble.empty();
  }

  private String fold(@Nullable Object value) {
    String text = withoutAccents(String.valueOf(value));
    return ignoreCase ? text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT) : text;
  }

  private String withoutAccents(String text) {
    return ignoreAccents
        ? MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("")
        : Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
