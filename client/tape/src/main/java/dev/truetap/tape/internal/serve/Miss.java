package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeRequest;
import java.util.Optional;

/**
 * A request that the tape did not answer.
 *
 * @param actual the request, masked as the tape is
 * @param expected what the tape has in its place; empty at the tape's end
 */
public record Miss(TapeRequest actual, Optional<TapeEntry> expected, Handling handling) {

  /** What became of the request. */
  public enum Handling {
    /** The program got an error. */
    FAILED,
    /** It was answered from elsewhere. */
    RELAYED,
    /** It matched, but went differently on the live target, whose outcome the program got. */
    OVERRULED
  }

  public String describe() {
    if (expected.isEmpty()) {
      return "expected nothing more, but got " + actual.describe();
    }
    int step = expected.get().step();
    if (handling == Handling.OVERRULED) {
      return actual.describe() + " (step " + step + ") went differently on the live target";
    }
    TapeRequest recorded = expected.get().load().request();
    return "expected "
        + recorded.describeBeside(actual)
        + " (step "
        + step
        + "), but got "
        + actual.describeBeside(recorded);
  }
}
