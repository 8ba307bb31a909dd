package dev.truetap.flow.internal.expr;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A string of a flow with its variables bound. Its value is fixed when the flow is loaded, unless
 * it depends on the clipboard or is computed by a script. It prints as its author wrote it, so no
 * value leaks by printing.
 */
public final class Text {
  private final String source;
  private final Template template;
  private final Scope scope;
  private final boolean lenient;
  private @Nullable String fixed;
  private @Nullable String unset;

  /** What computes the pieces of a text that need the engine. */
  public interface Computer {
    /** A variable as {@code scope} sees it now. */
    @Nullable String variable(Scope scope, String name);

    String evaluate(Script script, Scope scope);

    String random(ScriptEngine.RandomKind kind, int length);
  }

  private Text(String source, Template template, Scope scope, boolean lenient) {
    this.source = source;
    this.template = template;
    this.scope = scope;
    this.lenient = lenient;
  }

  static Text bind(String source, Template template, Scope scope, boolean lenient) {
    Text text = new Text(source, template, scope, lenient);
    AtomicBoolean readsClipboard = new AtomicBoolean();
    Clipboard probe =
        slot -> {
          readsClipboard.set(true);
          return "?";
        };
    IdentityHashMap<Text, String> known = new IdentityHashMap<>();
    try {
      String value =
          template.evaluate(
              name -> scope.lookUp(name, probe, Clipboard.LATEST, known), piece -> "", lenient);
      text.fixed = readsClipboard.get() || template.isComputed() ? null : value;
    } catch (ExpressionException e) {
      text.unset = e.unsetVariable().orElseThrow(() -> e);
    }
    return text;
  }

  /** This computed text, with the value that it was given. */
  Text fixedAt(String value) {
    Text text = new Text(source, new Template(List.of()), scope, lenient);
    text.fixed = value;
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

  /** Whether the value is read from the clipboard during the run. */
  public boolean readsClipboard() {
    return fixed == null && unset == null && !isComputed();
  }

  /** Whether only {@link #compute} gives the value. */
  public boolean isComputed() {
    return template.isComputed();
  }

  /** Whether this is a condition, or another text in which having no value is no mistake. */
  public boolean isLenient() {
    return lenient;
  }

  /** Runs the scripts in this text, in order, and joins their values with the rest. */
  public String compute(Computer computer) {
    return template.evaluate(
        name -> computer.variable(scope, name),
        piece ->
            piece instanceof Expression.Random random
                ? computer.random(random.kind(), random.length())
                : computer.evaluate(
                    Script.expression(((Expression.JavaScript) piece).source()), scope),
        lenient);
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
      value =
          template.evaluate(
              name -> scope.lookUp(name, clipboard, slot, known),
              piece -> {
                throw new ExpressionException("JavaScript cannot be used in " + source);
              },
              lenient);
      known.put(this, value);
    }
    return value;
  }

  /** The value as a condition: blank, "false", "undefined", "null" and zero do not hold. */
  public boolean holds(Clipboard clipboard) {
    String value = value(clipboard).strip().toLowerCase(Locale.ROOT);
    boolean zero = Expression.DECIMAL.matcher(value).matches() && Double.parseDouble(value) == 0;
    return !zero && !Set.of("", "false", "undefined", "null").contains(value);
  }

  @Override
  public String toString() {
    return source;
  }
}
