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
  static final Parameter KEY =
      of(
          "key",
          Kind.STRING,
          "A name that you invent for this one action. A call with the same key and arguments"
              + " reports the first one's outcome and does not act again. Keys outlive this"
              + " conversation, so make it unique.");
  static final Parameter POSTCONDITION =
      of(
          "postcondition",
          Kind.STRING,
          "A selector. If dispatched is unknown and this element then shows, the call succeeds.");
  static final Parameter TIMEOUT =
      of("timeoutMs", Kind.INTEGER, "The deadline, which includes any wait for an element.");
  static final Parameter BUNDLE_ID =
      of("bundleId", Kind.STRING, "The app, for this and all later calls. Default: the same app.");

  /** The JSON types in use. */
  enum Kind {
    STRING,
    NUMBER,
    INTEGER,
    BOOLEAN;

    boolean admits(JsonNode value) {
      return switch (this) {
        case STRING -> value.isTextual();
        case NUMBER -> value.isNumber();
        case INTEGER -> value.canConvertToExactIntegral() && value.canConvertToLong();
        case BOOLEAN -> value.isBoolean();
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
    ObjectNode schema =
        Json.object().put("type", WireNames.camel(type)).put("description", description);
    if (!choices.isEmpty()) {
      choices.forEach(schema.putArray("enum")::add);
    }
    return schema;
  }
}
