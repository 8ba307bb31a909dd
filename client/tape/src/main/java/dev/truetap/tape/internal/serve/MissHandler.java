package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.mask.Mask;
import java.util.Optional;

/** Where a replayed program goes when the tape has no answer for it. */
public interface MissHandler {
  /** Has no answers, so every miss fails. */
  MissHandler NONE = (call, mask) -> Optional.empty();

  /** The answer to a request that is off the tape, if there is one. */
  Optional<TapeOutcome> answer(IncomingCall call, Mask mask) throws InterruptedException;

  /**
   * Is told of a mutation that the tape is about to answer, so that a live target can perform it
   * too.
   *
   * @return the live outcome, if it contradicts the tape's
   */
  default Optional<TapeOutcome> keepUp(IncomingCall call, TapeCursor.Answer answer)
      throws InterruptedException {
    return Optional.empty();
  }
}
