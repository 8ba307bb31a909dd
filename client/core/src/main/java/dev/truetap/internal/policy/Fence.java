package dev.truetap.internal.policy;

import dev.truetap.CommandState;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import dev.truetap.internal.wire.Request;

/**
 * What the runner's answers say once a fence may share an id with a lost mutation.
 *
 * <p>A fence is a mutation that does nothing, sent under the lost one's id. The runner lets one
 * mutation per id reach its main thread, and answers every other with the outcome of that one. A
 * command that is refused as busy or wedged never gets there, and leaves the id free.
 */
public enum Fence {
  /** The answer is the lost command's own outcome, or its own entry in the journal. */
  COMMAND,
  /** The lost command has not run in the process that answered, and can no longer run there. */
  CLOSED,
  /** The id may still be free, so another fence may close it. */
  OPEN,
  /** A fence is queued or running. */
  PENDING,
  /** The id is closed, by the command or by a fence, and the runner kept no reply. */
  FINISHED,
  /** Whatever answered does not know fences. */
  UNSUPPORTED;

  /** Reads the reply to a fence, which may be the replayed reply of the lost command. */
  public static Fence ofReply(int httpStatus, Envelope reply) {
    if (!(reply instanceof Envelope.Refusal refusal)) {
      return COMMAND; // A fence never succeeds.
    }
    if (refusal.is("INVALID_ARGS")) {
      // With 200 it comes from the main thread: whichever of the two got there, it did nothing,
      // and the other cannot follow. With 400 the journal never heard of the request.
      return httpStatus == 200 ? CLOSED : UNSUPPORTED;
    }
    if (turnedAway(refusal) || refusal.is("MAIN_THREAD_TIMEOUT")) {
      return OPEN; // Either may have got this answer. Only the journal names which.
    }
    if (refusal.is("COMMAND_ALREADY_FINISHED")) {
      return FINISHED;
    }
    if (httpStatus != 200) {
      return UNSUPPORTED;
    }
    boolean refusedBeforeActing =
        Row.forReplyCode(refusal.code()).filter(r -> r.dispatched() == Dispatched.NO).isPresent();
    return refusedBeforeActing && !refusal.is("UNAUTHORIZED") ? COMMAND : UNSUPPORTED;
  }

  /**
   * Reads the journal's entry under the id of a lost command of this name.
   *
   * @param fenced whether a fence may ever have been sent under that id
   */
  public static Fence ofEntry(String command, Journal entry, boolean fenced) {
    if (entry.state() == CommandState.NOT_ACCEPTED) {
      return OPEN;
    }
    boolean namedLikeAFence = Request.FENCE_COMMAND.equals(entry.command());
    boolean surelyFence = namedLikeAFence && !command.equals(Request.FENCE_COMMAND);
    if (!surelyFence && !(fenced && (namedLikeAFence || entry.command() == null))) {
      return COMMAND;
    }
    if (!(entry.reply() instanceof Envelope.Refusal refusal)) {
      return surelyFence ? PENDING : COMMAND;
    }
    // A fence that timed out had been let through to the main thread, and so holds the id. If the
    // entry could be the command's own, that same timeout means that it may still land.
    if (refusal.is("INVALID_ARGS") || (surelyFence && refusal.is("MAIN_THREAD_TIMEOUT"))) {
      return CLOSED;
    }
    return surelyFence || turnedAway(refusal) ? OPEN : COMMAND;
  }

  /**
   * Whether this entry, under the id of a witness, shows the process that answered that id before
   * the send. Journals forget in order, so it has forgotten no later command either. A fence could
   * have put the id in any journal, so its entry shows nothing.
   */
  public static boolean witnessedBy(Journal entry) {
    return entry.state() != CommandState.NOT_ACCEPTED
        && entry.command() != null
        && !entry.command().equals(Request.FENCE_COMMAND);
  }

  private static boolean turnedAway(Envelope.Refusal refusal) {
    return refusal.is("RUNNER_BUSY") || refusal.is("RUNNER_WEDGED");
  }
}
