package dev.truetap.internal.policy;

import dev.truetap.internal.policy.Observation.Tried;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the fences under one command's id.
 *
 * @param sent how many were tried
 * @param state what the newest answer said; once a fence has closed the id, it stays closed
 * @param replayed the command's own reply, if a fence was answered with it
 */
record FenceEvidence(int sent, Fence state, @Nullable Envelope replayed) {
  static final FenceEvidence NONE = new FenceEvidence(0, Fence.OPEN, null);

  FenceEvidence tried() {
    return new FenceEvidence(sent + 1, state, replayed);
  }

  FenceEvidence with(Tried fence) {
    if (!(fence.outcome() instanceof Outcome.Replied reply)) {
      return this;
    }
    Fence said = Fence.ofReply(reply.status(), reply.envelope());
    return said == Fence.COMMAND ? new FenceEvidence(sent, state, reply.envelope()) : with(said);
  }

  /** Only an id that may be free, or that a fence is about to take, can change its state. */
  FenceEvidence with(Fence said) {
    boolean changes = said == Fence.CLOSED || state == Fence.OPEN || state == Fence.PENDING;
    return changes ? new FenceEvidence(sent, said, replayed) : this;
  }
}
