package dev.truetap.flow.internal.expr;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses what stands between <code>${</code> and <code>}</code>, if it is simple enough to need no
 * engine.
 */
final class ExpressionParser {
  private static final int MAX_LENGTH = 500;
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*+(\\|\\||&&|[=!]==?|[!()?:]|'[^'\\\\]*+'|\"[^\"\\\\]*+\"|0|[1-9]\\d{0,14}+"
              + "|[\\p{L}_][\\p{L}\\d_]*+(?:\\.\\w++)*+)");
  private static final Set<String> RESERVED =
      Set.of(
          "new", "typeof", "this", "output", "maestro", "faker", "http", "json", "NaN", "Infinity");

  private final String source;
  private final Predicate<String> isComputed;
  private final Deque<String> tokens = new ArrayDeque<>();

  private ExpressionParser(String source, Predicate<String> isComputed) {
    this.isComputed = isComputed;
    this.source = source;
  }

  /**
   * Empty if the engine must evaluate it.
   *
   * @param isComputed whether a variable's own value comes from the engine
   */
  static Optional<Expression> parse(String source, Predicate<String> isComputed) {
    if (source.isBlank()) {
      return Optional.of(Expression.literal(""));
    }
    if (source.length() > MAX_LENGTH) {
      return Optional.empty();
    }
    ExpressionParser parser = new ExpressionParser(source.strip(), isComputed);
    try {
      parser.split();
      return Optional.of(parser.conditional()).filter(whole -> parser.tokens.isEmpty());
    } catch (ExpressionException notSimple) {
      return Optional.empty();
    }
  }

  private void split() {
    Matcher token = TOKEN.matcher(source);
    for (int at = 0; at < source.length(); at = token.end()) {
      if (!token.region(at, source.length()).lookingAt()) {
        throw javaScript();
      }
      tokens.add(token.group(1));
    }
  }

  private Expression conditional() {
    Expression test = either();
    if (!take("?")) {
      return test;
    }
    Expression yes = conditional();
    if (!take(":")) {
      throw javaScript();
    }
    return new Expression.Conditional(test, yes, conditional());
  }

  private Expression either() {
    Expression left = both();
    return take("||") ? new Expression.Choice(left, true, either()) : left;
  }

  private Expression both() {
    Expression left = comparison();
    return take("&&") ? new Expression.Choice(left, false, both()) : left;
  }

  private Expression comparison() {
    Expression left = operand();
    for (String operator : List.of("==", "===", "!=", "!==")) {
      if (take(operator)) {
        Expression equal = Expression.equal(left, operator.length() == 3, operand());
        return operator.startsWith("!") ? Expression.not(equal) : equal;
      }
    }
    return left;
  }

  private Expression operand() {
    if (take("!")) {
      return Expression.not(operand());
    }
    if (take("(")) {
      Expression inner = conditional();
      if (!take(")")) {
        throw javaScript();
      }
      return inner;
    }
    String token = tokens.poll();
    if (token == null) {
      throw javaScript();
    }
    char first = token.charAt(0);
    if (first == '\'' || first == '"') {
      return Expression.literal(token.substring(1, token.length() - 1));
    }
    return Character.isDigit(first) ? Expression.literal(Long.valueOf(token)) : word(token);
  }

  private Expression word(String word) {
    return switch (word) {
      case "true", "false" -> Expression.literal(Boolean.valueOf(word));
      case "undefined", "null" -> Expression.literal(null);
      case "maestro.platform" -> Expression.literal("ios");
      case Scope.COPIED_TEXT -> new Expression.Variable(word);
      default -> {
        if (!Scope.isName(word) || RESERVED.contains(word) || isComputed.test(word)) {
          throw javaScript();
        }
        yield new Expression.Variable(word);
      }
    };
  }

  private boolean take(String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }

  private static ExpressionException javaScript() {
    return new ExpressionException("the expression needs the engine");
  }
}
