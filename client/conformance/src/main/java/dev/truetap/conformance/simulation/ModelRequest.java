package dev.truetap.conformance.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * A request as the model runner reads it.
 *
 * @param subject for {@code status}, the id that it asks about
 * @param touches the number of each touch that it would perform
 */
record ModelRequest(
    String id, Fault.RequestType type, boolean sequence, String subject, List<Integer> touches) {
  /** A body opens with its id. */
  static final int ID_ENDS_AT = "{\"commandId\":\"".length() + 36;

  static ModelRequest parse(byte[] body) {
    JsonNode json;
    try {
      json = Json.mapper().readTree(body);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String command = json.path("command").asText();
    Fault.RequestType type =
        switch (command) {
          case "status" -> Fault.RequestType.STATUS;
          case "uptime" -> Fault.RequestType.UPTIME;
          case "appState" -> Fault.RequestType.READ;
          default -> Fault.RequestType.MUTATION;
        };
    return new ModelRequest(
        json.path("commandId").asText(),
        type,
        command.equals("sequence"),
        json.path("statusCommandId").asText(),
        type == Fault.RequestType.MUTATION
            ? json.findValues("x").stream().map(JsonNode::asInt).toList()
            : List.of());
  }

  /** Whether it is answered at once, outside the queue and the journal. */
  boolean inline() {
    return type == Fault.RequestType.STATUS || type == Fault.RequestType.UPTIME;
  }
}
