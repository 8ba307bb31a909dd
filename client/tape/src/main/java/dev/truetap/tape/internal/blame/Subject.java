package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.serve.Relay;
import dev.truetap.tape.internal.serve.Responder;
import java.util.Optional;

/** The program under blame, and the live target behind it if there is one. */
public interface Subject {

  /** Readies the next try, and returns the way to the live target if the try may use one. */
  Optional<Relay> reset() throws InterruptedException;

  /**
   * Runs the program once against a server that answers through {@code responder}.
   *
   * @param live whether its simctl calls may reach the target's simulator
   */
  Ending run(Responder responder, boolean live) throws InterruptedException;
}
