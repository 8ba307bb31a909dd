package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.policy.Fence;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the recorded polls and fences say about one lost command, read by the client's own rules.
 */
final class FollowUps {
  private final String command;
  private JsonNode entry = MissingNode.getInstance();
  private @Nullable TapeOutcome replayed;
  private boolean absent;
  private boolean fenced;
  private boolean closed;
  private boolean witnessed;

  private FollowUps(String command) {
    this.command = command;
  }

  static FollowUps of(TapeEntry lost, List<TapeEntry> followUps) {
    FollowUps seen = new FollowUps(lost.load().request().command());
    for (TapeEntry followUp : followUps) {
      seen.fenced |= followUp.kind() == TapeRequest.Kind.FENCE;
      if (followUp.load().outcome() instanceof TapeOutcome.Reply reply) {
        switch (followUp.kind()) {
          case FENCE -> seen.readFence(reply);
          case WITNESS_CHECK ->
              seen.witnessed = Journal.of(reply.data()).filter(Fence::witnessedBy).isPresent();
          default -> seen.readStatus(reply.data());
        }
      }
    }
    return seen;
  }

  private void readStatus(JsonNode data) {
    Fence holder = Journal.of(data).map(read -> Fence.ofEntry(command, read, fenced)).orElse(null);
    if (holder == Fence.COMMAND) {
      entry = data;
    } else if (holder != null) {
      absent = true;
      closed |= holder == Fence.CLOSED;
    }
  }

  private void readFence(TapeOutcome.Reply reply) {
    Fence said;
    try {
      said = Fence.ofReply(reply.http(), Envelope.parse(Json.bytes(reply.body())));
    } catch (IOException notAnEnvelope) {
      said = Fence.UNSUPPORTED;
    }
    closed |= said == Fence.CLOSED;
    replayed = said == Fence.COMMAND ? reply : replayed;
  }

  /** The last entry of the command's own that the journal showed, or a missing node. */
  JsonNode entry() {
    return entry;
  }

  /** The command's reply, if a fence was answered with it. */
  Optional<TapeOutcome> replayed() {
    return Optional.ofNullable(replayed);
  }

  /** Whether the journal answered, and never knew the command. */
  boolean unseen() {
    return absent && entry.isMissingNode();
  }

  boolean provesNo() {
    return closed && witnessed;
  }
}
