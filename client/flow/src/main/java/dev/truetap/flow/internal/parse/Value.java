package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.ExpressionException;
import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Where;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One YAML value, read as the type that its key calls for. A wrong value is reported and a stand-in
 * returned, so that reading goes on and all problems come out at once.
 *
 * @param name the key, for messages
 */
record Value(String name, Yaml yaml, Scope scope, Consumer<Problem> problems) {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d{1,20}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][+-]?\\d{1,2})?");
  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d[\\d_]{0,14}(\\.0+)?");

  Where where() {
    return yaml.where();
  }

  Value child(String childName, Yaml child) {
    return new Value(childName, child, scope, problems);
  }

  Value in(Scope other) {
    return new Value(name, yaml, other, problems);
  }

  /** Notes something that Maestro accepts, although its author may have meant otherwise. */
  void warn(String message) {
    problems.accept(new Problem(Problem.Kind.WARNING, where(), message));
  }

  void error(String message) {
    problems.accept(new Problem(Problem.Kind.ERROR, where(), message));
  }

  boolean isScalar() {
    return yaml instanceof Yaml.Scalar;
  }

  /** The scalar exactly as written. */
  String raw() {
    if (!(yaml instanceof Yaml.Scalar scalar)) {
      error(name + " must be text; quote it if it holds ': ' or begins with [ or {");
      return "";
    }
    if (scalar.plain() && scalar.text().isEmpty()) {
      error(name + " has no value; quote text that begins with # or &");
    }
    return scalar.text();
  }

  Text text() {
    return bound(false);
  }

  Text condition() {
    return bound(true);
  }

  private Text bound(boolean lenient) {
    try {
      Text text = scope.text(raw(), where().line(), lenient);
      text.unsetVariable()
          .map(variable -> variable + " is not set; pass -e " + variable + "=VALUE")
          .ifPresent(message -> problems.accept(new Problem(Problem.Kind.UNSET, where(), message)));
      return text;
    } catch (ExpressionException e) {
      error(String.valueOf(e.getMessage()));
      return scope.text("");
    }
  }

  /**
   * The value, which must be known before the run. Empty if a problem was reported instead, or if a
   * script computes it: then the step is read again when it begins.
   */
  Optional<String> fixed() {
    Text text = text();
    if (text.isComputed() && !scope.computes()) {
      error(name + " must be known before the run, so it cannot use JavaScript");
    }
    if (text.readsClipboard()) {
      error(name + " must be known before the run, so it cannot use copied text");
    }
    if (yaml instanceof Yaml.Scalar scalar
        && !(scalar.plain() && scalar.text().isEmpty())
        && text.toString().equals(scalar.text())) {
      text.fixed().filter(String::isBlank).ifPresent(blank -> error(name + " is empty"));
    }
    return text.fixed().map(String::strip).filter(value -> !value.isEmpty());
  }

  /** Reads the value with {@code parser}, and says what was {@code expected} if that fails. */
  <T> Optional<T> as(String expected, Function<String, Optional<T>> parser) {
    Optional<String> written = fixed();
    Optional<T> value = written.flatMap(parser);
    if (written.isPresent() && value.isEmpty()) {
      error(name + " must be " + expected + ", not '" + raw() + "'");
    }
    return value;
  }

  Optional<Integer> integer(int min, int max) {
    return as(
        "a whole number" + (min == Integer.MIN_VALUE ? "" : " from " + min + " to " + max),
        text ->
            Optional.of(text)
                .filter(WHOLE.asMatchPredicate())
                .map(digits -> Double.parseDouble(digits.replace("_", "")))
                .filter(number -> number >= min && number <= max)
                .map(Double::intValue));
  }

  /** A whole number, which counts as the nearer bound if it lies beyond one. */
  Optional<Integer> clamped(int min, int max) {
    Optional<Integer> written = integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
    Optional<Integer> clamped = written.map(number -> Math.max(min, Math.min(max, number)));
    if (!clamped.equals(written)) {
      warn(
          name + " goes from " + min + " to " + max + ", so this counts as " + clamped.orElse(min));
    }
    return clamped;
  }

  Optional<Double> decimal(long min, long max) {
    return as(
        "a number from " + min + " to " + max,
        text -> parseDecimal(text).filter(number -> number >= min && number <= max));
  }

  static Optional<Double> parseDecimal(String text) {
    return Optional.of(text.strip()).filter(DECIMAL.asMatchPredicate()).map(Double::valueOf);
  }

  /** Empty for a negative time, which Maestro replaces with its default. */
  Optional<Duration> millis() {
    Optional<Integer> millis = integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
    if (millis.filter(number -> number < 0).isPresent()) {
      warn(name + " is negative, so the default counts");
    }
    return millis.filter(number -> number >= 0).map(Duration::ofMillis);
  }

  Optional<Boolean> flag() {
    return as(
        "true or false",
        text ->
            switch (text.toLowerCase(Locale.ROOT)) {
              case "true", "yes", "on" -> Optional.of(true);
              case "false", "no", "off" -> Optional.of(false);
              default -> Optional.empty();
            });
  }

  /** One of {@code choices}, whatever its letter case, spaces, hyphens and underscores. */
  Optional<String> oneOf(String... choices) {
    return as(
        "one of " + String.join(", ", choices),
        text -> Stream.of(choices).filter(c -> squeezed(c).equals(squeezed(text))).findFirst());
  }

  private static String squeezed(String word) {
    return word.replaceAll("[ _-]", "").toLowerCase(Locale.ROOT);
  }

  /** The items of a list. A lone value is a list of one. */
  List<Value> items() {
    if (yaml instanceof Yaml.Sequence sequence) {
      return sequence.items().stream().map(item -> child(name, item)).toList();
    }
    return yaml.isNothing() ? List.of() : List.of(this);
  }

  /** The entries of a mapping whose keys are the author's own, each named by its key. */
  List<Value> entries() {
    if (yaml instanceof Yaml.Mapping mapping) {
      Map<String, Value> entries = new LinkedHashMap<>();
      for (Yaml.Entry entry : mapping.entries()) {
        Value value = child(entry.key().text(), entry.value());
        if (entries.put(value.name(), value) != null) {
          value.warn(Fields.givenTwice(value.name()));
        }
      }
      return List.copyOf(entries.values());
    }
    if (!yaml.isNothing()) {
      error(name + " must hold keys and values");
    }
    return List.of();
  }
}
