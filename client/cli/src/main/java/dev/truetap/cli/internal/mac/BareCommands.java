package dev.truetap.cli.internal.mac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.UUID;

/**
 * Sends Settings a command exactly once, and hands back the reply as the runner wrote it. A device
 * would clean its tree, wait out its refusals or restart it, and so hide what smoke is looking for.
 */
record BareCommands(Session session) {
  private static final Duration WAIT = Duration.ofSeconds(45);

  /** The whole envelope. */
  JsonNode send(String command, ObjectNode fields) throws IOException {
    ObjectNode request =
        fields
            .deepCopy()
            .put("command", command)
            .put("commandId", UUID.randomUUID().toString())
            .put("appBundleId", Probes.SETTINGS);
    return send(command, Json.bytes(request));
  }

  /** The whole envelope for one of the client's own requests, under this id. */
  JsonNode send(Request request, String commandId) throws IOException {
    return send(request.command(), request.body(commandId));
  }

  private JsonNode send(String command, byte[] body) throws IOException {
    Outcome outcome =
        session
            .runner()
            .orElseThrow(Probes::noRunner)
            .transport(session.health().route())
            .attempt(body, WAIT);
    if (!(outcome instanceof Outcome.Replied replied)) {
      throw new NoAnswer(command + " was not answered: " + outcome.error());
    }
    ByteBuffer reply = replied.body().duplicate();
    byte[] bytes = new byte[reply.remaining()];
    reply.get(bytes);
    return Json.tree(bytes);
  }

  /** The data of a command that must succeed. */
  JsonNode data(String command, ObjectNode fields) throws IOException {
    JsonNode reply = send(command, fields);
    if (!reply.path("ok").asBoolean()) {
      throw new NoAnswer(command + " was " + refusal(reply));
    }
    return reply.path("data");
  }

  /** The finding is the command's refusal, or else the value of this field. */
  Finding finding(String command, ObjectNode fields, String field) throws IOException {
    JsonNode reply = send(command, fields);
    JsonNode data = reply.path("data");
    return reply.path("ok").asBoolean()
        ? Finding.of(field + " is " + data.path(field).asText("absent"), data)
        : Finding.of(refusal(reply));
  }

  static String refusal(JsonNode reply) {
    return "refused with " + reply.path("error").path("code").asText("no code");
  }

  /** The runner did not give what a probe needs to go on. */
  static final class NoAnswer extends IOException {
    private static final long serialVersionUID = 1L;

    NoAnswer(String why) {
      super(why);
    }
  }
}
