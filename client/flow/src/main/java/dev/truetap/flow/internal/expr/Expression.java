package dev.truetap.flow.internal.expr;

import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The small part of JavaScript that flows use for variables and conditions, with JavaScript's
 * meaning. A value is a String, a Boolean, a Long, or null for undefined.
 */
interface Expression {
  Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)");

  @Nullable Object evaluate(Function<String, @Nullable String> variables);

  static Expression literal(@Nullable Object value) {
    return variables -> value;
  }

  static Expression not(Expression operand) {
    return variables -> !truthy(operand.evaluate(variables));
  }

  static Expression equal(Expression left, boolean strict, Expression right) {
    return variables -> {
      Object a = left.evaluate(variables);
      Object b = right.evaluate(variables);
      if (strict || a == null || b == null || a.getClass() == b.getClass()) {
        return Objects.equals(a, b);
      }
      return number(a) == number(b);
    };
  }

  record Variable(String name) implements Expression {
    @Override
    public @Nullable Object evaluate(Function<String, @Nullable String> variables) {
      return variables.apply(name);
    }
  }

  /** {@code ||} and {@code &&}: the left value if its truth is {@code stopsAt}, else the right. */
  record Choice(Expression left, boolean stopsAt, Expression right) implements Expression {
    @Override
    public @Nullable Object evaluate(Function<String, @Nullable String> variables) {
      Object value = left.evaluate(variables);
      return truthy(value) == stopsAt ? value : right.evaluate(variables);
    }
  }

  /** {@code test ? yes : no}. */
  record Conditional(Expression test, Expression yes, Expression no) implements Expression {
    Expression branch(Function<String, @Nullable String> variables) {
      return truthy(test.evaluate(variables)) ? yes : no;
    }

    @Override
    public @Nullable Object evaluate(Function<String, @Nullable String> variables) {
      return branch(variables).evaluate(variables);
    }
  }

  /** A piece whose value only the engine can give. */
  sealed interface Computed extends Expression {
    @Override
    default @Nullable Object evaluate(Function<String, @Nullable String> variables) {
      throw new IllegalStateException("This expression needs the JavaScript engine");
    }
  }

  record JavaScript(String source) implements Computed {}

  record Random(ScriptEngine.RandomKind kind, int length) implements Computed {}

  private static double number(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    String text = value.toString().strip();
    if (text.isEmpty()) {
      return 0;
    }
    return DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  private static boolean truthy(@Nullable Object value) {
    return value != null && !value.equals(false) && !value.equals("") && !value.equals(0L);
  }
}
