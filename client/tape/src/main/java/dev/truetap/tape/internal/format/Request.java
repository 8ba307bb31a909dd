package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.contract.Traits;

/** A runner request: a JSON object with a {@code command}. */
public record Request(JsonNode json) {

  public static boolean isOne(JsonNode json) {
    return json.isObject() && json.path("command").isTextual();
  }

  public String command() {
    return json.path("command").asText();
  }

  /** The command that this request concerns: the one that a status asks about, else itself. */
  public String subjectId() {
    return json.path(kind() == Kind.STATUS ? "statusCommandId" : "commandId").asText("");
  }

  public Traits traits() {
    return Traits.of(command(), json);
  }

  /** As much of it as the client needs to judge its reply. */
  dev.truetap.internal.wire.Request asMutation() {
    return dev.truetap.internal.wire.Request.about(command(), json.path("steps").size());
  }

  public Kind kind() {
    return switch (command()) {
      case "status" -> Kind.STATUS;
      case "uptime" -> Kind.UPTIME;
      default -> traits().mutating() ? Kind.MUTATION : Kind.READ;
    };
  }

  /** The request without its ids and timeouts. */
  public JsonNode stable() {
    return Stable.request(json);
  }

  /** Equal for two requests exactly when they ask the same thing. */
  public String key() {
    return stable().toString();
  }
}
