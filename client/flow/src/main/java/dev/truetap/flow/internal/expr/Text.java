package dev.truetap.flow.internal.expr;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A string of a flow with its variables bound. Its value is fixed when the flow is loaded, unless
 * it depends on copied text. It prints as its author wrote it, so no value leaks by printing.
 */
public final class Text {
  private final String source;
  private final Template template;
  private final Scope scope;
  private final boolean lenient;
  private @Nullable String fixed;
  private @Nullable String unset;

  private Text(String source, Scope scope, boolean lenient) {
    this.source = source;
    this.template = Template.parse(source);
    this.scope = scope;
    this.lenient = lenient;
  }

  static Text bind(String source, Scope scope, boolean lenient) {
    Text text = new Text(source, scope, lenient);
    AtomicBoolean readsClipboard = new AtomicBoolean();
    try {
      String value =
          text.value(
              slot -> {
                readsClipboard.set(true);
                return "?";
              });
      text.fixed = readsClipboard.get() ? null : value;
    } catch (ExpressionException e) {
      text.unset = e.unsetVariable().orElseThrow(() -> e);
    }
    return text;
  }

  /** The value, if it is known before the run. */
  public Optional<String> fixed() {
    return Optional.ofNullable(fixed);
  }

  /** The variable without which this has no value, if there is one. */
  public Optional<String> unsetVariable() {
    return Optional.ofNullable(unset);
  }

  /** Whether the value is known only during the run. */
  public boolean readsClipboard() {
    return fixed == null && unset == null;
  }

  /**
   * The value now.
   *
   * @throws ExpressionException if it has none
   */
  public String value(Clipboard clipboard) {
    return value(clipboard, Clipboard.LATEST, new IdentityHashMap<>());
  }

  /** {@code known} keeps a chain of definitions from being evaluated once per path through it. */
  String value(Clipboard clipboard, int slot, IdentityHashMap<Text, String> known) {
    if (unset != null) {
      throw ExpressionException.unset(unset);
    }
    String value = fixed != null ? fixed : known.get(this);
    if (value == null) {
      value = template.evaluate(name -> scope.lookUp(name, clipboard, slot, known), lenient);
      known.put(this, value);
    }
    return value;
  }

  /** The value as a condition: blank, "false", "undefined", "null" and "0" do not hold. */
  public boolean holds(Clipboard clipboard) {
    String value = value(clipboard).strip().toLowerCase(Locale.ROOT);
    return !Set.of("", "false", "undefined", "null", "0").contains(value);
  }

  @Override
  public String toString() {
    return source;
  }

  /** A string of a flow, split into plain pieces and expressions. <code>\${</code> is plain. */
  private record Template(List<Expression> pieces) {
    private static final int MAX_LENGTH = 1 << 20;

    static Template parse(String source) {
      List<Expression> pieces = new ArrayList<>();
      int at = 0;
      for (int open = source.indexOf("${"); open >= 0; open = source.indexOf("${", at)) {
        int close = closingBrace(source, open + 2);
        if (open > at && source.charAt(open - 1) == '\\') {
          pieces.add(Expression.literal(source.substring(at, open - 1) + "${"));
          at = open + 2;
        } else if (close < 0) {
          throw new ExpressionException("${ is never closed; write \\${ for the characters");
        } else {
          pieces.add(Expression.literal(source.substring(at, open)));
          pieces.add(ExpressionParser.parse(source.substring(open + 2, close)));
          at = close + 1;
        }
      }
      pieces.add(Expression.literal(source.substring(at)));
      return new Template(List.copyOf(pieces));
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

    /** Where {@code lenient}, a piece with no value is empty; otherwise it is an error. */
    String evaluate(Function<String, @Nullable String> variables, boolean lenient) {
      StringBuilder text = new StringBuilder();
      for (Expression piece : pieces) {
        Object value = piece.evaluate(variables);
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
      if (!(piece instanceof Expression.Variable variable)) {
        return new ExpressionException("a ${…} is undefined");
      }
      return variable.name().equals(Scope.COPIED_TEXT)
          ? new ExpressionException("no text has been copied yet; copyTextFrom comes first")
          : ExpressionException.unset(variable.name());
    }
  }
}
