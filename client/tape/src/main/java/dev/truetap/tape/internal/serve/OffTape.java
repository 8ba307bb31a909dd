package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.Outcome;
import dev.truetap.tape.internal.mask.Mask;
import java.util.Optional;

/** Where a replayed program goes when the tape has no answer for it. */
public interface OffTape {
  /** Nowhere: every miss fails. */
  OffTape NOWHERE = (call, mask) -> Optional.empty();

  /** The answer to a request that is off the tape, if there is one. */
  Optional<Outcome> answer(Call call, Mask mask) throws InterruptedException;

  /**
   * Keeps in step with a mutation that the tape is about to answer.
   *
   * @return the true outcome, if the tape's would now be a lie
   */
  default Optional<Outcome> keepUp(Call call, Cue cue) throws InterruptedException {
    return Optional.empty();
  }
}
