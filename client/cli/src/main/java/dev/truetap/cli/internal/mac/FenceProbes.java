package dev.truetap.cli.internal.mac;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.io.IOException;
import java.util.UUID;

/** The habits of the runner's journal on which the {@code no} of a fence rests. */
record FenceProbes(BareCommands bare) {
  /** A fence on a free id must be refused, be journalled, and leave Settings in front. */
  Finding onAFreeId() throws IOException {
    String id = UUID.randomUUID().toString();
    String answer = answer(bare.send(Request.fence(), id));
    JsonNode app =
        bare.send(new Requests(Probes.SETTINGS).plain("appState"), UUID.randomUUID().toString());
    return Finding.of(
        answer + holder(id) + ", and the app is " + app.at("/data/applicationState").asText());
  }

  /** A command that comes after its fence must get the fence's answer, and not run. */
  Finding beforeItsCommand() throws IOException {
    String id = UUID.randomUUID().toString();
    bare.send(Request.fence(), id);
    Request harmless = new Requests(Probes.SETTINGS).plain("activate");
    return Finding.of("the command is " + answer(bare.send(harmless, id)) + holder(id));
  }

  /** A fence that comes after its command must get that command's answer. */
  Finding afterItsCommand(String tapId) throws IOException {
    return Finding.of(answer(bare.send(Request.fence(), tapId)) + holder(tapId));
  }

  Finding witness() throws IOException {
    String id = UUID.randomUUID().toString();
    return Finding.of(answer(bare.send(Request.witness(), id)) + holder(id));
  }

  private String holder(String id) throws IOException {
    JsonNode entry = bare.send(Request.status(id), UUID.randomUUID().toString()).path("data");
    return ", the journal names " + entry.path("lifecycleCommand").asText("no command");
  }

  private static String answer(JsonNode reply) {
    return reply.path("ok").asBoolean() ? "answered ok" : BareCommands.refusal(reply);
  }
}
