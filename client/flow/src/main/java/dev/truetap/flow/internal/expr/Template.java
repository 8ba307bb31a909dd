package dev.truetap.flow.internal.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A string of a flow, split into plain pieces and expressions. <code>\${</code> is plain. */
record Template(List<Expression> pieces) {
  private static final int MAX_LENGTH = 1 << 20;

  /** How many closing braces are tried as the end of one piece of JavaScript. */
  private static final int MAX_ENDS = 20;

  /** An expression, and the index of its closing brace. */
  private record Parsed(Expression expression, int close) {}

  static Template parse(String source, Scope scope) {
    List<Expression> pieces = new ArrayList<>();
    int at = 0;
    for (int open = source.indexOf("${"); open >= 0; open = source.indexOf("${", at)) {
      if (open > at && source.charAt(open - 1) == '\\') {
        pieces.add(Expression.literal(source.substring(at, open - 1) + "${"));
        at = open + 2;
      } else {
        Parsed parsed = expression(source, open + 2, scope);
        pieces.add(Expression.literal(source.substring(at, open)));
        pieces.add(parsed.expression());
        at = parsed.close() + 1;
      }
    }
    pieces.add(Expression.literal(source.substring(at)));
    return new Template(List.copyOf(pieces));
  }

  private static Parsed expression(String source, int from, Scope scope) {
    int close = closingBrace(source, from);
    if (close < 0) {
      throw new ExpressionException("${ is never closed; write \\${ for the characters");
    }
    return ExpressionParser.parse(source.substring(from, close), scope::isComputed)
        .map(simple -> new Parsed(simple, close))
        .orElseGet(() -> javaScript(source, from, scope));
  }

  /** The first closing brace outside quotes; if a quote is left open, the first of all. */
  private static int closingBrace(String source, int from) {
    char quote = 0;
    for (int i = from; i < Math.min(source.length(), from + 1000); i++) {
      char c = source.charAt(i);
      if (quote == 0 && c == '}') {
        return i;
      }
      if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '\'' || c == '"')) {
        quote = c;
      }
    }
    return source.indexOf('}', from);
  }

  /** Ends at the first of the likely braces that leaves valid JavaScript. */
  private static Parsed javaScript(String source, int from, Scope scope) {
    String firstError = null;
    for (int close : likelyEnds(source, from)) {
      String code = source.substring(from, close);
      Optional<ScriptEngine.SyntaxError> error = scope.check(code);
      if (error.isEmpty()) {
        return new Parsed(new Expression.JavaScript(code), close);
      }
      firstError = firstError == null ? error.get().message() : firstError;
    }
    throw new ExpressionException("a ${…} is not valid JavaScript: " + firstError);
  }

  /** Maestro's choice, the last brace before the next dollar sign, and then the others in order. */
  private static List<Integer> likelyEnds(String source, int from) {
    int dollar = source.indexOf('$', from);
    int maestros = source.lastIndexOf('}', dollar < 0 ? source.length() : dollar);
    List<Integer> ends = new ArrayList<>(maestros >= from ? List.of(maestros) : List.of());
    int close = source.indexOf('}', from);
    for (; close >= 0 && ends.size() < MAX_ENDS; close = source.indexOf('}', close + 1)) {
      if (close != maestros) {
        ends.add(close);
      }
    }
    return ends;
  }

  /** Whether a piece needs the engine. */
  boolean isComputed() {
    return pieces.stream().anyMatch(Expression.Computed.class::isInstance);
  }

  /** Where {@code lenient}, a piece with no value is empty; otherwise it is an error. */
  String evaluate(
      Function<String, @Nullable String> variables,
      Function<Expression.Computed, String> engine,
      boolean lenient) {
    StringBuilder text = new StringBuilder();
    for (Expression piece : pieces) {
      Object value =
          piece instanceof Expression.Computed computed
              ? engine.apply(computed)
              : piece.evaluate(variables);
      if (value == null && !lenient) {
        throw noValue(piece, variables);
      }
      text.append(value == null ? "" : value);
      if (text.length() > MAX_LENGTH) {
        throw new ExpressionException("a value grows beyond " + MAX_LENGTH + " characters");
      }
    }
    return text.toString();
  }

  private static ExpressionException noValue(
      Expression piece, Function<String, @Nullable String> variables) {
    if (piece instanceof Expression.Choice choice) {
      boolean leftDecided = !choice.stopsAt() && choice.left().evaluate(variables) == null;
      return noValue(leftDecided ? choice.left() : choice.right(), variables);
    }
    if (piece instanceof Expression.Conditional conditional) {
      return noValue(conditional.branch(variables), variables);
    }
    if (!(piece instanceof Expression.Variable variable)) {
      return new ExpressionException("a ${…} is undefined");
    }
    return variable.name().equals(Scope.COPIED_TEXT)
        ? new ExpressionException("no text has been copied yet; copyTextFrom comes first")
        : ExpressionException.unset(variable.name());
  }
}
