package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.internal.operation.Spot;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads selectors, points and conditions. */
final class Selectors {
  private static final String COORDINATE = "(\\d{1,5}(?:\\.\\d{1,6})?)\\s*+(%?)";
  private static final Pattern POINT = Pattern.compile(COORDINATE + "\\s*+,\\s*+" + COORDINATE);

  /** Maestro takes these in every selector, and reads them only where they mean something. */
  private static final List<String> IDLE_KEYS =
      List.of(
          "optional",
          "point",
          "start",
          "end",
          "repeat",
          "delay",
          "retryTapIfNoChange",
          "waitUntilVisible",
          "waitToSettleTimeoutMs");

  private Selectors() {}

  /** A selector that is a value of its own, in the short or the long form. */
  static FlowSelector nested(Value value) {
    return nested(value, List.of());
  }

  /** The same, where the command itself reads some keys of the selector, with {@link #keyOf}. */
  static FlowSelector nested(Value value, List<String> commandKeys) {
    if (value.isScalar()) {
      return FlowSelector.ofText(value.text());
    }
    Fields fields = new Fields(value, null);
    fields.get("label");
    commandKeys.forEach(fields::get);
    FlowSelector selector = required(fields);
    fields.finish();
    return selector;
  }

  /** One key of a nested selector. */
  static Optional<Value> keyOf(Value selector, String key) {
    return selector.yaml() instanceof Yaml.Mapping
        ? new Fields(selector, null).get(key)
        : Optional.empty();
  }

  static FlowSelector required(Fields fields) {
    FlowSelector selector =
        among(fields).orElseThrow(() -> fields.missing("text, an id or another selector"));
    ignoreIdleKeys(fields);
    return selector;
  }

  static void ignoreIdleKeys(Fields fields) {
    fields.ignore(IDLE_KEYS);
  }

  /** The selector whose keys stand among a command's own, if there are any. */
  static Optional<FlowSelector> among(Fields fields) {
    Text text = fields.get("text").map(Value::text).orElse(null);
    Text id = fields.get("id").map(Value::text).orElse(null);
    Integer index = fields.get("index").map(v -> v.integer(-99_999, 99_999).orElse(0)).orElse(null);
    Map<FlowSelector.State, Boolean> states = new EnumMap<>(FlowSelector.State.class);
    for (FlowSelector.State state : FlowSelector.State.values()) {
      fields
          .get(Fields.fold(state.name()))
          .map(v -> v.flag().orElse(true))
          .ifPresent(on -> states.put(state, on));
    }
    FlowSelector.Size size =
        new FlowSelector.Size(
            fields.get("width").map(v -> v.integer(0, 99_999).orElse(0)).orElse(null),
            fields.get("height").map(v -> v.integer(0, 99_999).orElse(0)).orElse(null),
            fields.integer("tolerance", 0, 99_999, 0));
    List<FlowSelector.Related> related = new ArrayList<>();
    for (FlowSelector.Relation relation : FlowSelector.Relation.values()) {
      for (Value other : fields.get(relation.key()).map(Selectors::oneOrMore).orElse(List.of())) {
        related.add(new FlowSelector.Related(relation, nested(other)));
      }
    }
    Set<FlowSelector.Trait> traits = fields.get("traits").map(Selectors::traits).orElse(Set.of());
    fields.refuse("css", "it selects in web pages");
    FlowSelector selector =
        new FlowSelector(text, id, index, states, size, traits, List.copyOf(related));
    return Optional.of(selector).filter(any -> !any.toString().isEmpty());
  }

  private static Set<FlowSelector.Trait> traits(Value value) {
    Set<FlowSelector.Trait> traits = EnumSet.noneOf(FlowSelector.Trait.class);
    for (String word : value.raw().strip().split("\\s+", -1)) {
      traits.add(
          value
              .child("a trait", new Yaml.Scalar(value.where(), word, false))
              .oneOf("text", "long-text", "square")
              .map(
                  name ->
                      FlowSelector.Trait.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_')))
              .orElse(FlowSelector.Trait.TEXT));
    }
    return traits;
  }

  private static List<Value> oneOrMore(Value value) {
    return value.isScalar() ? List.of(value) : value.items();
  }

  static Spot spot(Value value) {
    return value
        .as(
            "two percentages such as 50%,90% or two numbers such as 120,240",
            text -> spot(text, value))
        .orElse(Spot.CENTER);
  }

  private static Optional<Spot> spot(String text, Value value) {
    Matcher point = POINT.matcher(text);
    if (!point.matches()) {
      return Optional.empty();
    }
    double x = Double.parseDouble(point.group(1));
    double y = Double.parseDouble(point.group(3));
    boolean percent = text.contains("%");
    if (percent && Math.max(x, y) > 100) {
      return Optional.empty();
    }
    if (!point.group(2).equals(point.group(4))) {
      value.warn("one % makes both numbers of " + value.name() + " percentages, as in Maestro");
    }
    return Optional.of(new Spot(x, y, percent));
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
    fields.ignore(List.of("optional"));
    if (condition.equals(Condition.ALWAYS)
        && fields.get("platform").isEmpty()
        && fields.unasked().isEmpty()) {
      value.warn(
          value.name() + " has no visible, notVisible, platform or true, so it always holds");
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
