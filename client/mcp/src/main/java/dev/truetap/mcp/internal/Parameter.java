package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.text.WireNames;
import java.util.List;
import java.util.stream.Stream;

/**
 * One argument of a tool. Both its schema and its check come from here.
 *
 * @param choices the words that it may be; empty if any
 */
record Parameter(
    String name, Kind type, String description, List<String> choices, boolean required) {
  // Most tools have these, so the server's instructions explain them, and only once.
  static final Parameter KEY = of("key", Kind.STRING, "Unique name; acts at most once for it.");
  static final Parameter POSTCONDITION = of("postcondition", Kind.STRING, "");
  static final Parameter SCREEN = of("screen", Kind.STRING, "");
  static final Parameter TIMEOUT = of("timeoutMs", Kind.INTEGER, "");
  static final Parameter DEVICE = of("device", Kind.STRING, "");
  static final Parameter SELECTOR = of("selector", Kind.STRING, "@ref or terms: see snapshot.");
  static final Parameter BUNDLE_ID = of("bundleId", Kind.STRING, "Default: the current app.");

  /** The JSON types in use. */
  enum Kind {
    STRING,
    NUMBER,
    INTEGER,
    BOOLEAN,
    OBJECT,
    ARRAY;

    boolean admits(JsonNode value) {
      return switch (this) {
        case STRING -> value.isTextual();
        case NUMBER -> value.isNumber();
        case INTEGER -> value.canConvertToExactIntegral() && value.canConvertToLong();
        case BOOLEAN -> value.isBoolean();
        case OBJECT -> value.isObject();
        case ARRAY -> value.isArray();
      };
    }
  }

  static Parameter of(String name, Kind type, String description) {
    return new Parameter(name, type, description, List.of(), false);
  }

  static Parameter choice(String name, Enum<?>[] constants, String description) {
    return new Parameter(
        name,
        Kind.STRING,
        description,
        Stream.of(constants).map(WireNames::dashed).toList(),
        false);
  }

  Parameter needed() {
    return new Parameter(name, type, description, choices, true);
  }

  ObjectNode schema() {
    ObjectNode schema = Json.object().put("type", WireNames.camel(type));
    if (!description.isEmpty()) {
      schema.put("description", description);
    }
    if (type == Kind.ARRAY) {
      schema.putObject("items").put("type", "object");
    }
    if (!choices.isEmpty()) {
      choices.forEach(schema.putArray("enum")::add);
    }
    return schema;
  }
}
