package dev.truetap.internal.policy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.contract.Traits;
import dev.truetap.internal.policy.Decision.Fail;
import dev.truetap.internal.policy.Decision.Verdict;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Request;
import java.util.Optional;

/** What a reply proves. One that the journal retained is judged exactly as a direct one. */
public final class Judge {
  private Judge() {}

  /** What this reply proves of the mutation, for those who watch a call from outside. */
  public static Dispatched dispatched(Request mutation, Envelope reply) {
    return of(mutation, reply, false) instanceof Fail fail
        ? fail.row().dispatched()
        : Dispatched.YES;
  }

  public static Verdict of(Request request, Envelope reply, boolean fromJournal) {
    if (reply instanceof Envelope.Refusal refusal) {
      return new Fail(refused(request.traits(), refusal, fromJournal), refusal);
    }
    Envelope.Ok ok = (Envelope.Ok) reply;
    return flaw(request, ok.data())
        .<Verdict>map(row -> new Fail(row, ok))
        .orElse(new Decision.Succeed(ok));
  }

  private static Row refused(Traits traits, Envelope.Refusal refusal, boolean fromJournal) {
    if (fromJournal && refusal.is("RUNNER_BUSY")) {
      return Row.STATUS_FAILED_RUNNER_BUSY;
    }
    Optional<Row> listed = Row.forReplyCode(refusal.code());
    if (listed.isPresent() && listed.get().dispatched() == Dispatched.NO) {
      return listed.get();
    }
    if (!traits.mutating()) {
      return Row.REPLY_READ_ONLY_FAILED;
    }
    if (fromJournal) {
      return listed.filter(Row::cannotLand).isPresent()
          ? Row.STATUS_FAILED_ENDED
          : Row.STATUS_FAILED;
    }
    return listed.orElse(Row.REPLY_UNLISTED_CODE);
  }

  /** The ways in which an ok reply is a failure. */
  private static Optional<Row> flaw(Request request, JsonNode data) {
    if (request.traits().sequence()) {
      int completed = completedSteps(data);
      if (completed <= 0) {
        return Optional.of(Row.SERIES_FAILED_AT_FIRST_STEP);
      }
      boolean whole = completed >= request.steps() && !data.hasNonNull("failedStepIndex");
      return whole ? Optional.empty() : Optional.of(Row.SERIES_FAILED_MIDWAY);
    }
    if (!data.isObject()) {
      return Optional.of(
          request.traits().mutating()
              ? Row.REPLY_UNUSABLE_DATA
              : Row.REPLY_READ_ONLY_UNUSABLE_DATA);
    }
    boolean unconfirmed =
        request.command().equals("type")
            && data.path("verification").asText().equals("unconfirmed");
    return unconfirmed ? Optional.of(Row.REPLY_TEXT_UNCONFIRMED) : Optional.empty();
  }

  public static int completedSteps(JsonNode sequenceData) {
    return sequenceData.path("completedSteps").intValue();
  }
}
