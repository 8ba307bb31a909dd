package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.model.Selector;
import dev.truetap.internal.operation.Spot;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads selectors, points and conditions. */
final class Selectors {
  private static final String COORDINATE = "(\\d{1,5}(?:\\.\\d{1,6})?)\\s*+(%?)";
  private static final Pattern POINT = Pattern.compile(COORDINATE + "\\s*+,\\s*+" + COORDINATE);

  private Selectors() {}

  /** A selector that is a value of its own, in the short or the long form. */
  static Selector nested(Value value) {
    if (value.isScalar()) {
      return Selector.ofText(value.text());
    }
    Fields fields = new Fields(value, null);
    fields.get("label");
    fields.refuse("optional", "put it on the command, not inside " + value.name());
    Selector selector = required(fields);
    fields.finish();
    return selector;
  }

  static Selector required(Fields fields) {
    return among(fields).orElseThrow(() -> fields.missing("text, an id or another selector"));
  }

  /** The selector whose keys stand among a command's own, if there are any. */
  static Optional<Selector> among(Fields fields) {
    Text text = fields.get("text").map(Value::text).orElse(null);
    Text id = fields.get("id").map(Value::text).orElse(null);
    Integer index = fields.get("index").flatMap(v -> v.integer(-99_999, 99_999)).orElse(null);
    Map<Selector.State, Boolean> states = new EnumMap<>(Selector.State.class);
    for (Selector.State state : Selector.State.values()) {
      fields
          .get(Fields.fold(state.name()))
          .map(v -> v.flag().orElse(true))
          .ifPresent(on -> states.put(state, on));
    }
    Selector.Size size =
        new Selector.Size(
            fields.get("width").map(v -> v.integer(0, 99_999).orElse(0)).orElse(null),
            fields.get("height").map(v -> v.integer(0, 99_999).orElse(0)).orElse(null),
            fields.integer("tolerance", 0, 99_999, 0));
    List<Selector.Related> related = new ArrayList<>();
    for (Selector.Relation relation : Selector.Relation.values()) {
      for (Value other : fields.get(relation.key()).map(Selectors::oneOrMore).orElse(List.of())) {
        related.add(new Selector.Related(relation, nested(other)));
      }
    }
    fields.refuse("traits", "select by text, id, state, size or relation");
    fields.refuse("css", "it selects in web pages");
    Selector selector = new Selector(text, id, index, states, size, List.copyOf(related));
    return Optional.of(selector).filter(any -> !any.toString().isEmpty());
  }

  private static List<Value> oneOrMore(Value value) {
    return value.isScalar() ? List.of(value) : value.items();
  }

  static Spot spot(Value value) {
    return value
        .as("two percentages such as 50%,90% or two numbers such as 120,240", Selectors::spot)
        .orElse(Spot.CENTER);
  }

  private static Optional<Spot> spot(String text) {
    Matcher point = POINT.matcher(text);
    if (!point.matches() || !point.group(2).equals(point.group(4))) {
      return Optional.empty();
    }
    double x = Double.parseDouble(point.group(1));
    double y = Double.parseDouble(point.group(3));
    boolean percent = !point.group(2).isEmpty();
    return percent && Math.max(x, y) > 100
        ? Optional.empty()
        : Optional.of(new Spot(x, y, percent));
  }

  /** The value of {@code when}, {@code while} or {@code expect}. */
  static Action.Await condition(Value value, Patience usual) {
    Fields fields = new Fields(value, null);
    fields.get("label");
    boolean never =
        fields
            .get("platform")
            .flatMap(platform -> platform.oneOf("iOS", "Android", "Web"))
            .filter(platform -> !platform.equals("iOS"))
            .isPresent();
    Condition condition =
        new Condition(
            never,
            fields.get("true").map(Value::condition).orElse(null),
            fields.get("visible").map(Selectors::nested).orElse(null),
            fields.get("notVisible").map(Selectors::nested).orElse(null));
    Patience patience = patience(fields, usual);
    if (condition.equals(Condition.ALWAYS) && fields.get("platform").isEmpty()) {
      throw fields.missing("visible, notVisible, platform or true");
    }
    fields.finish();
    return new Action.Await(condition, patience);
  }

  /** The step's own {@code timeout}, or else Maestro's. */
  static Patience patience(Fields fields, Patience usual) {
    return fields
        .get("timeout")
        .flatMap(Value::millis)
        .map(t -> new Patience(t, false))
        .orElse(usual);
  }
}
