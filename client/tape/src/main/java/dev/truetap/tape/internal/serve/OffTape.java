package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.Outcome;
import dev.truetap.tape.internal.mask.Mask;
import java.util.Optional;

/** Where a replayed program goes when the tape has no answer for it. */
public interface OffTape {
  /** Has no answers, so every miss fails. */
  OffTape NOWHERE = (call, mask) -> Optional.empty();

  /** The answer to a request that is off the tape, if there is one. */
  Optional<Outcome> answer(Call call, Mask mask) throws InterruptedException;

  /**
   * Is told of a mutation that the tape is about to answer, so that a live target can perform it
   * too.
   *
   * @return the live outcome, if it contradicts the tape's
   */
  default Optional<Outcome> keepUp(Call call, Playhead.Answer cue) throws InterruptedException {
    return Optional.empty();
  }
}
