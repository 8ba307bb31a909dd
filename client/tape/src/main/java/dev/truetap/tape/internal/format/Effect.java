package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.policy.Judge;
import dev.truetap.internal.wire.Envelope;
import java.io.IOException;
import java.util.List;

/** What a tape shows of whether a mutation happened. */
public enum Effect {
  PERFORMED,
  /** Proven not to have happened. */
  REFUSED,
  /** Lost, and the journal never heard of it: no proof, but most likely it did not happen. */
  UNSEEN,
  UNDECIDED;

  /** Judges a mutation by its own outcome, and by the probes and fences that followed it. */
  public static Effect of(TapeEntry mutation, List<TapeEntry> statuses) {
    TapeOutcome outcome = settled(mutation, statuses);
    if (outcome instanceof TapeOutcome.Fault fault && fault.cause() != TapeOutcome.Cause.REFUSED) {
      FollowUps seen = FollowUps.of(mutation, statuses);
      if (seen.provesNo()) {
        return REFUSED;
      }
      return seen.unseen() ? UNSEEN : UNDECIDED;
    }
    return of(mutation.load().request(), outcome);
  }

  /** Judges a mutation by one outcome. A reply is judged by the client's own rules. */
  public static Effect of(TapeRequest mutation, TapeOutcome outcome) {
    if (!(outcome instanceof TapeOutcome.Reply reply)) {
      return ((TapeOutcome.Fault) outcome).cause() == TapeOutcome.Cause.REFUSED
          ? REFUSED
          : UNDECIDED;
    }
    try {
      return switch (Judge.dispatched(
          mutation.asMutation(), Envelope.parse(Json.bytes(reply.body())))) {
        case YES -> PERFORMED;
        case NO -> REFUSED;
        case UNKNOWN -> UNDECIDED;
      };
    } catch (IOException notAnEnvelope) {
      return UNDECIDED;
    }
  }

  /** The mutation's reply, taken from the journal if the direct one was lost; else its fault. */
  public static TapeOutcome settled(TapeEntry mutation, List<TapeEntry> statuses) {
    TapeOutcome direct = mutation.load().outcome();
    if (direct instanceof TapeOutcome.Reply) {
      return direct;
    }
    FollowUps seen = FollowUps.of(mutation, statuses);
    JsonNode answer = seen.entry();
    return switch (answer.path("lifecycleState").asText()) {
      case "completed" ->
          RunnerJson.parse(answer.path(RunnerJson.RETAINED_REPLY).asText())
              .map(body -> new TapeOutcome.Reply(200, body))
              .filter(TapeOutcome.Reply::ok)
              .orElseGet(TapeOutcome.Reply::empty);
      case "failed" ->
          TapeOutcome.Reply.error(
              200,
              answer.path("lifecycleErrorCode").asText(),
              answer.path("lifecycleErrorMessage").asText());
      default -> seen.replayed().orElse(direct);
    };
  }
}
