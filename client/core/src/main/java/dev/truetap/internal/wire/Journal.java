package dev.truetap.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.CommandState;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.text.WireNames;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code status} said about a command.
 *
 * @param reply the reply, if the journal kept one or has its error
 * @param command the name of the command that holds the id, which may be a fence
 */
public record Journal(CommandState state, @Nullable Envelope reply, @Nullable String command) {
  /** Reads the data of a {@code status} reply. Empty if it names no state that we know. */
  public static Optional<Journal> of(JsonNode data) {
    return WireNames.parse(CommandState.class, data.path("lifecycleState").asText())
        .map(
            state ->
                new Journal(state, reply(state, data), data.path("lifecycleCommand").textValue()));
  }

  private static @Nullable Envelope reply(CommandState state, JsonNode data) {
    if (state == CommandState.FAILED) {
      return new Envelope.Refusal(
          data.path("lifecycleErrorCode").textValue(), data.path("lifecycleErrorMessage").asText());
    }
    String retained = data.path("lifecycleResponseJson").textValue();
    if (state != CommandState.COMPLETED || retained == null) {
      return null;
    }
    try {
      // Completed means ok, so a retained refusal contradicts the journal and is not believed.
      return Envelope.parse(Json.encode(retained)) instanceof Envelope.Ok ok ? ok : null;
    } catch (IOException unreadable) {
      return null;
    }
  }
}
