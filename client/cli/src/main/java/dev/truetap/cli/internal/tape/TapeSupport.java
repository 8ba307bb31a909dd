package dev.truetap.cli.internal.tape;

import static java.util.Objects.requireNonNullElse;

import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.contract.Facts;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Printable;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeException;
import java.nio.file.Path;

/** What the tape commands share. */
final class TapeSupport {
  private static final int TIMED_OUT = 124;

  private TapeSupport() {}

  /** A part of a command. Whether it may have reached a device decides what its failure says. */
  interface Work<T> {
    T perform() throws InterruptedException;
  }

  /** Runs a whole command. A failure outside {@link #reachingDevice} has sent nothing. */
  static CommandResult run(Work<CommandResult> work) throws InterruptedException {
    try {
      return work.perform();
    } catch (TapeException e) {
      throw Failure.badInput(message(e));
    }
  }

  /** Runs a program, which can change the app if {@code reaches}. */
  static <T> T reachingDevice(boolean reaches, Work<T> work) throws InterruptedException {
    try {
      return work.perform();
    } catch (TapeException e) {
      if (reaches) {
        throw Failure.of(Row.INTERNAL_ERROR_AFTER_WRITE, "TAPE_STOPPED", message(e), new Facts());
      }
      throw e;
    }
  }

  private static String message(TapeException e) {
    String message = Printable.of(String.valueOf(e.getMessage()));
    return message.endsWith(".") ? message : message + ".";
  }

  /** Opens a tape, and says on stderr if it was cut short. */
  static Tape open(Invocation in, Path path) {
    Tape tape = Tape.open(path);
    if (tape.ending().isEmpty()) {
      in.progress("note: " + path + " was cut short; it is used up to its last whole record.");
    }
    return tape;
  }

  /**
   * The program's exit status as Truetap passes it on. Truetap's own 2 to 4 say whether the whole
   * command was dispatched, but a script that ended on a {@code no} may have paid before that.
   */
  static int exitStatus(Ending ending) {
    int exit = requireNonNullElse(ending.exit(), TIMED_OUT);
    return exit >= 2 && exit <= 4 ? 1 : exit;
  }

  static String count(int count, String one, String many) {
    return count + " " + (count == 1 ? one : many);
  }
}
