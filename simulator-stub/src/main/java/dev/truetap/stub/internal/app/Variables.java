package dev.truetap.stub.internal.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppSpec.Condition;
import dev.truetap.stub.internal.json.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The variables of a running app. Each is text, and remembers when it last changed. */
final class Variables {
  private record Value(String text, long changedAt) {}

  private final Map<String, Value> values = new LinkedHashMap<>();

  private final Platform platform;

  Variables(Map<String, String> initial, Platform platform) {
    this.platform = platform;
    for (Map.Entry<String, String> variable : initial.entrySet()) {
      values.put(variable.getKey(), new Value(variable.getValue(), 0));
    }
  }

  static @Nullable BigDecimal asNumber(String text) {
    try {
      // Typed text ends up here, and 1e999999999 would take for ever to add to.
      BigDecimal number = text.length() > 40 ? null : new BigDecimal(text);
      return number == null || Math.abs((long) number.scale()) > 40 ? null : number;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Whether iOS supplies this variable, so that an app can read it without declaring it. */
  static boolean isSupplied(String name) {
    return Platform.FACTS.contains(name)
        || name.startsWith("arg.")
        || name.startsWith("env.")
        || permission(name).isPresent();
  }

  private static Optional<Permission> permission(String name) {
    String prefix = "permission.";
    return name.startsWith(prefix)
        ? Permission.named(name.substring(prefix.length()))
        : Optional.empty();
  }

  String get(String name) {
    Value value = values.get(name);
    if (value != null) {
      return value.text();
    }
    if (Platform.FACTS.contains(name)) {
      return platform.fact(name);
    }
    return permission(name)
        .flatMap(platform::decision)
        .map(granted -> granted ? "granted" : "denied")
        .orElse("");
  }

  BigDecimal number(String name) {
    BigDecimal number = asNumber(get(name));
    return number == null ? BigDecimal.ZERO : number;
  }

  void set(String name, String text) {
    if (!get(name).equals(text)) {
      values.put(name, new Value(text, System.currentTimeMillis()));
    }
  }

  boolean isSet(String name) {
    String text = get(name);
    return !text.isEmpty() && !text.equals("0") && !text.equals("false");
  }

  boolean allHold(List<Condition> conditions) {
    for (Condition test : conditions) {
      boolean holds =
          test.exact() ? get(test.variable()).equals(test.value()) : isSet(test.variable());
      if (holds == test.negated()) {
        return false;
      }
    }
    return true;
  }

  /** The later of {@code floor} and the last change to any variable that these test. */
  long lastChange(List<Condition> conditions, long floor) {
    long last = floor;
    for (Condition test : conditions) {
      Value value = values.get(test.variable());
      last = Math.max(last, value == null ? 0 : value.changedAt());
    }
    return last;
  }

  /** Fills in each {@code {{name}}} that is known. What is filled in is never read again. */
  String fill(String template, Map<String, String> locals) {
    int open = template.indexOf("{{");
    if (open < 0) {
      return template;
    }
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (; open >= 0; open = template.indexOf("{{", Math.max(done, open + 1))) {
      int close = template.indexOf("}}", open + 2);
      if (close < 0) {
        break;
      }
      open = template.lastIndexOf("{{", close - 2);
      String name = template.substring(open + 2, close);
      if (locals.containsKey(name) || values.containsKey(name) || isSupplied(name)) {
        out.append(template, done, open).append(locals.getOrDefault(name, get(name)));
        done = close + 2;
      }
    }
    return out.append(template, done, template.length()).toString();
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    for (Map.Entry<String, Value> variable : values.entrySet()) {
      json.putArray(variable.getKey())
          .add(variable.getValue().text())
          .add(variable.getValue().changedAt());
    }
    return json;
  }

  void restore(JsonNode json) {
    for (Map.Entry<String, JsonNode> variable : json.properties()) {
      JsonNode pair = variable.getValue();
      values.put(variable.getKey(), new Value(pair.path(0).asText(), pair.path(1).asLong()));
    }
  }
}
