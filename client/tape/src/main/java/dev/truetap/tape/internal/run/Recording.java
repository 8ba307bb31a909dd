package dev.truetap.tape.internal.run;

import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.serve.Recorder;
import java.nio.file.Path;

/**
 * A finished {@code record}: how the program ended, and how many requests and faults it met.
 *
 * @param keptEarlierTape whether nothing was written, so that an earlier tape is still there
 */
public record Recording(Ending ending, int requests, int faults, boolean keptEarlierTape) {

  /** Starts a tape for a run against that target. */
  public static TapeWriter start(Path path, LiveRunner target, boolean masked) {
    return TapeWriter.create(path, new Tape.Header(masked, target.app(), target.udid() != null));
  }

  /**
   * Runs the program against the target, and writes and closes its tape.
   *
   * @throws TapeException if the program could not be run, or its tape is not whole
   */
  public static Recording make(TapeWriter tape, Program program, LiveRunner target)
      throws InterruptedException {
    try (tape) {
      Recorder recorder = new Recorder(target.relay(), tape);
      Ending ending = ProgramSetup.recording(target).run(program, recorder);
      if (recorder.failure().isPresent()) {
        TapeException failure = recorder.failure().get();
        throw new TapeException(
            failure.getMessage()
                + ". The program ran on ("
                + ending.describe()
                + "), and the tape stops short.",
            failure);
      }
      // A program that failed before its first request must not replace an earlier tape.
      boolean keep = tape.keepsEarlierTape() && !ending.equals(new Ending(0));
      if (!keep) {
        tape.end(ending);
      }
      return new Recording(ending, recorder.steps(), recorder.faults(), keep);
    }
  }
}
