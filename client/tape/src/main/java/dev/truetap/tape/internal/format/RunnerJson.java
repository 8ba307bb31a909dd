package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Reads the runner's JSON, which can hold a second document inside a string. */
public final class RunnerJson {
  /** The field in which {@code status} returns a finished command's reply, as text. */
  static final String RETAINED_REPLY = "lifecycleResponseJson";

  private RunnerJson() {}

  /** The one JSON value in these bytes. There is no error to quote, as it could quote a secret. */
  public static Optional<JsonNode> parse(byte[] json) {
    try {
      return Optional.of(Json.tree(json)).filter(tree -> !tree.isMissingNode());
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  static Optional<JsonNode> parse(String json) {
    return parse(Json.encode(json)).filter(JsonNode::isObject);
  }

  /** The reply inside this field, if it is a retained one. */
  public static Optional<JsonNode> retainedReply(Map.Entry<String, JsonNode> field) {
    return field.getKey().equals(RETAINED_REPLY) && field.getValue().isTextual()
        ? parse(field.getValue().textValue())
        : Optional.empty();
  }

  /** The value for people: cut short if it is long, and unable to forge a line or an escape. */
  public static String show(JsonNode value) {
    return Printable.of(value.toString(), 160);
  }
}
