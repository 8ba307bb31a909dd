package dev.truetap.conformance.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.wire.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * A request as the model runner reads it.
 *
 * @param subject for {@code status}, the id that it asks about
 * @param touches the number of each touch that it would perform
 * @param use which use of the call's key made it, from 0
 */
record ModelRequest(
    String id,
    Fault.RequestType type,
    String command,
    String subject,
    boolean checksWitness,
    List<Integer> touches,
    int use) {
  /** A body opens with its id. */
  static final int ID_ENDS_AT = "{\"commandId\":\"".length() + 36;

  static ModelRequest parse(byte[] body, int use) {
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
          case "appState" ->
              json.has("appBundleId") ? Fault.RequestType.READ : Fault.RequestType.WITNESS;
          case "pasteboardWrite" -> Fault.RequestType.FENCE;
          default -> Fault.RequestType.MUTATION;
        };
    return new ModelRequest(
        json.path("commandId").asText(),
        type,
        command,
        json.path("statusCommandId").asText(),
        json.has(Request.WITNESS_FOR),
        type == Fault.RequestType.MUTATION
            ? json.findValues("x").stream().map(JsonNode::asInt).toList()
            : List.of(),
        use);
  }

  static ModelRequest simctl(String id, int use) {
    return new ModelRequest(id, Fault.RequestType.SIMCTL, "openurl", "", false, List.of(1), use);
  }

  boolean sequence() {
    return command.equals("sequence");
  }

  /** Whether the runner counts it as a mutation. */
  boolean mutates() {
    return type == Fault.RequestType.MUTATION || type == Fault.RequestType.FENCE;
  }

  /** Whether it is answered at once, outside the queue and the journal. */
  boolean inline() {
    return type == Fault.RequestType.STATUS || type == Fault.RequestType.UPTIME;
  }
}
