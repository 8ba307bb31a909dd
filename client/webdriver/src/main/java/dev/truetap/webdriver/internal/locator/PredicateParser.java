package dev.truetap.webdriver.internal.locator;

import dev.truetap.webdriver.internal.source.Attribute;
import dev.truetap.webdriver.internal.source.PageElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the predicate strings of one locator, in the part of NSPredicate's syntax that compares.
 */
final class PredicateParser {
  static final int MAX_PATTERNS = 16;

  private static final Pattern OR = Pattern.compile("(?i)OR\\b|\\|\\|");
  private static final Pattern AND = Pattern.compile("(?i)AND\\b|&&");
  private static final Pattern NOT = Pattern.compile("(?i)NOT\\b|!");
  private static final Pattern CONSTANT = Pattern.compile("(?i)(TRUE|FALSE)PREDICATE\\b");
  private static final Pattern OPERATOR =
      Pattern.compile(
          "(?i)==|=<|=>|=|!=|<>|<=|>=|<|>|(BEGINSWITH|ENDSWITH|CONTAINS|LIKE|MATCHES|IN|BETWEEN)\\b");
  private static final Pattern OPTIONS = Pattern.compile("(?i)[cdn]{1,3}");
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,18}(\\.[0-9]{1,18})?");
  private static final Pattern TRUE = Pattern.compile("(?i)(TRUE|YES)\\b");
  private static final Pattern FALSE = Pattern.compile("(?i)(FALSE|NO)\\b");
  private static final Pattern NULL = Pattern.compile("(?i)(NIL|NULL)\\b");
  private static final Pattern KEY_PATH = Pattern.compile("[A-Za-z_][A-Za-z0-9_.]*+");

  /** One side of a comparison: an attribute of the element, or else a constant. */
  private record Operand(@Nullable Attribute attribute, @Nullable Object constant) {
    @Nullable Object of(PageElement element) {
      return attribute != null ? attribute.of(element) : constant;
    }
  }

  private int patterns;

  /** Reads all that is left at the cursor as one predicate. */
  Predicate<PageElement> parse(Cursor in) {
    Predicate<PageElement> predicate = anyOf(in);
    if (!in.atEnd()) {
      throw in.expected("AND, OR or the end");
    }
    return predicate;
  }

  private Predicate<PageElement> anyOf(Cursor in) {
    List<Predicate<PageElement>> terms = new ArrayList<>();
    do {
      terms.add(allOf(in));
    } while (in.take(OR) != null);
    return terms.size() == 1
        ? terms.get(0)
        : element -> terms.stream().anyMatch(term -> term.test(element));
  }

  private Predicate<PageElement> allOf(Cursor in) {
    List<Predicate<PageElement>> terms = new ArrayList<>();
    do {
      terms.add(term(in));
    } while (in.take(AND) != null);
    return terms.size() == 1
        ? terms.get(0)
        : element -> terms.stream().allMatch(term -> term.test(element));
  }

  private Predicate<PageElement> term(Cursor in) {
    if (in.take(NOT) != null) {
      return in.nested(() -> term(in)).negate();
    }
    if (in.take("(")) {
      Predicate<PageElement> inner = in.nested(() -> anyOf(in));
      in.expect(")");
      return inner;
    }
    String constant = in.take(CONSTANT);
    if (constant != null) {
      boolean always = constant.equalsIgnoreCase("TRUEPREDICATE");
      return element -> always;
    }
    return comparison(in);
  }

  private Predicate<PageElement> comparison(Cursor in) {
    Operand left = operand(in);
    String spelled = in.take(OPERATOR);
    if (spelled == null) {
      throw in.expected("an operator such as ==, CONTAINS or MATCHES");
    }
    String operator = spelled.toUpperCase(Locale.ROOT);
    ValueComparison comparison = options(in);
    int start = in.next();
    Operand right = operand(in);
    if (operator.equals("LIKE") || operator.equals("MATCHES")) {
      Predicate<@Nullable Object> test = pattern(in, start, operator, comparison, right);
      return element -> test.test(left.of(element));
    }
    if (operator.equals("BETWEEN")
        && !(right.constant() instanceof List<?> ends && ends.size() == 2)) {
      throw in.error(start, "BETWEEN needs two ends, such as {1, 5}");
    }
    return element -> comparison.holds(left.of(element), operator, right.of(element));
  }

  private Predicate<@Nullable Object> pattern(
      Cursor in, int start, String operator, ValueComparison comparison, Operand given) {
    if (!(given.constant() instanceof String pattern)) {
      throw in.error(start, operator + " needs a pattern in quotes");
    }
    if (++patterns > MAX_PATTERNS) {
      throw in.error(start, "a locator may have " + MAX_PATTERNS + " patterns");
    }
    try {
      return operator.equals("LIKE") ? comparison.like(pattern) : comparison.matching(pattern);
    } catch (IllegalArgumentException e) {
      throw in.error(start, "this pattern cannot be used: " + e.getMessage());
    }
  }

  private static ValueComparison options(Cursor in) {
    if (!in.take("[")) {
      return new ValueComparison(false, false);
    }
    String options = in.take(OPTIONS);
    if (options == null) {
      throw in.expected("the option c, d or cd");
    }
    in.expect("]");
    String letters = options.toLowerCase(Locale.ROOT);
    return new ValueComparison(letters.contains("c"), letters.contains("d"));
  }

  private static Operand operand(Cursor in) {
    if (in.take("{")) {
      List<Object> items = new ArrayList<>();
      while (!in.take("}")) {
        if (!items.isEmpty() && !in.take(",")) {
          throw in.expected("a comma or }");
        }
        Object item = literal(in);
        if (item == null) {
          throw in.expected("text in quotes or a number");
        }
        items.add(item);
      }
      return new Operand(null, items);
    }
    Object literal = literal(in);
    if (literal != null || in.take(NULL) != null) {
      return new Operand(null, literal);
    }
    int start = in.next();
    String name = in.take(KEY_PATH);
    if (name == null) {
      throw in.expected("an attribute, a number or text in straight quotes");
    }
    Attribute attribute =
        Attribute.named(name.replaceFirst("(?i)^SELF\\.", ""))
            .orElseThrow(() -> in.error(start, unknown(name)));
    return new Operand(attribute, null);
  }

  private static String unknown(String name) {
    return Stream.of(Attribute.values())
        .map(Attribute::title)
        .collect(
            Collectors.joining(
                ", ",
                "there is no attribute " + name + ". Put text in quotes, or use one of ",
                ""));
  }

  private static @Nullable Object literal(Cursor in) {
    if (in.sees("\"") || in.sees("'")) {
      return quoted(in);
    }
    String number = in.take(NUMBER);
    if (number != null) {
      return Double.valueOf(number);
    }
    if (in.take(TRUE) != null) {
      return true;
    }
    return in.take(FALSE) != null ? false : null;
  }

  private static String quoted(Cursor in) {
    int start = in.next();
    int quote = in.takeChar();
    StringBuilder text = new StringBuilder();
    for (int c = in.takeChar(); c != quote; c = in.takeChar()) {
      if (c < 0) {
        throw in.error(start, "this quote is never closed");
      }
      text.append(c == '\\' ? escaped(in) : Character.toString(c));
    }
    return text.toString();
  }

  /** An escape that NSPredicate does not know, such as that of {@code \d}, stays as it is. */
  private static String escaped(Cursor in) {
    int start = in.offset() - 1;
    int c = in.takeChar();
    return switch (c) {
      case -1 -> "";
      case '\\', '"', '\'' -> Character.toString(c);
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case 'u', 'U' -> {
        int code = 0;
        for (int i = 0; i < 4; i++) {
          int digit = Character.digit(in.takeChar(), 16);
          if (digit < 0) {
            throw in.error(start, "this escape needs four hexadecimal digits");
          }
          code = code * 16 + digit;
        }
        yield Character.toString(code);
      }
      default -> "\\" + Character.toString(c);
    };
  }
}
