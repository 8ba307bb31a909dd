package dev.truetap.tape.internal.run;

import dev.truetap.tape.internal.blame.Blame;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.serve.Relay;
import dev.truetap.tape.internal.serve.Responder;
import java.util.Optional;

/** Runs a real program for blame, each time with a fresh server and a fresh home. */
public final class BlamedProgram implements Blame.Subject {
  private final Program program;
  private final Optional<Program> reset;
  private final Optional<LiveRunner> target;
  private final ProgramSetup offline;
  private final ProgramSetup online;

  /**
   * Checks that the target suits the tape.
   *
   * @param reset runs before each try, against the target if there is one
   */
  public BlamedProgram(
      Tape.Header tape, Program program, Optional<Program> reset, Optional<LiveRunner> target) {
    this.program = program;
    this.reset = reset;
    this.target = target;
    this.offline = ProgramSetup.replaying(tape);
    this.online = target.map(live -> ProgramSetup.replaying(tape, live)).orElse(offline);
  }

  @Override
  public Optional<Relay> reset() throws InterruptedException {
    if (reset.isPresent()) {
      // It goes through a proxy too, because this process owns the simulator.
      Ending ending =
          target.isPresent()
              ? ProgramSetup.recording(target.get()).run(reset.get(), target.get().relay())
              : reset.get().run(reset.get().environment());
      if (!ending.equals(new Ending(0))) {
        throw new TapeException(
            "The --reset command failed (" + ending.describe() + "), so blame stopped.");
      }
    }
    return target.map(LiveRunner::relay);
  }

  @Override
  public Ending run(Responder responder, boolean live) throws InterruptedException {
    return (live ? online : offline).run(program, responder);
  }
}
