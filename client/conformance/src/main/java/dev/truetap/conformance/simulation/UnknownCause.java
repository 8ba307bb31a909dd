package dev.truetap.conformance.simulation;

import dev.truetap.conformance.simulation.Fault.RequestType;

/** Why a call was left {@code unknown}, by the model's record. The first cause that fits counts. */
enum UnknownCause {
  INTERRUPTED("the caller interrupted the call"),
  SIMCTL("simctl failed, timed out or lost its caller, and keeps no journal"),
  RESTARTED("the port refused on both routes, and waiting in place of a restart would have paid"),
  FLEETING("a journal held proof for a while, and was not asked in time"),
  AMBIGUOUS_REPLY("the runner's own answer leaves open whether it acted"),
  RUNNER_STOPPED("the runner died or froze, and took its journal with it"),
  FORGOTTEN("the journal dropped the command or its reply"),
  STILL_RUNNING("slow work held the runner into the last seconds"),
  UNREACHABLE("no route stayed open for the last seconds"),
  STATUS_SPOILT("the runner refused or lost the last questions"),
  NO_TIME("the request was written or arrived in the last seconds"),
  FENCE_SPOILT("the fences were refused as busy, lost or evicted"),
  NO_WITNESS("the witness was lost or evicted, so a fence could prove nothing"),
  UNEXPLAINED("none of these");

  private final String meaning;

  UnknownCause(String meaning) {
    this.meaning = meaning;
  }

  String meaning() {
    return meaning;
  }

  /** Whether a run fails for even one. */
  boolean forbidden() {
    return this == FLEETING || this == UNEXPLAINED;
  }

  /** What stood between the client and proof during the last stretch in which it could ask. */
  static UnknownCause obstacle(ProofSearch search, Span last) {
    CallRecord record = search.session().record();
    String id = search.doubt().order().id();
    CallRecord.Ending ending = record.ending(id);
    Span proof = search.runner().journal().proof(id);
    if (ending != null && !ending.answer().journalled(ending.order(), true).proof()) {
      return AMBIGUOUS_REPLY;
    }
    if (search.runner().stoppedBy(last.to())) {
      return RUNNER_STOPPED;
    }
    if (ending != null && (proof == null || proof.to() <= last.to())) {
      return FORGOTTEN;
    }
    if (search.runner().heldUntil() > last.from()) {
      return STILL_RUNNING;
    }
    if (!search.reachable(last)) {
      return UNREACHABLE;
    }
    if (!search.answers(RequestType.STATUS, last)) {
      return STATUS_SPOILT;
    }
    if (search.doubt().since() > last.from() || (proof != null && proof.from() > last.from())) {
      return NO_TIME;
    }
    if (record.struck(RequestType.FENCE, new Span(0, last.to()))) {
      return FENCE_SPOILT;
    }
    return search.witnessGone() ? NO_WITNESS : UNEXPLAINED;
  }
}
