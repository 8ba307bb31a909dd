package dev.truetap;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The facts behind an error. A fact that does not apply is null.
 *
 * @param command the command that failed
 * @param commandId its id in the runner's journal and log
 * @param recovery how far a restart got: {@code runner_restarted_without_resend}, {@code
 *     runner_restarted_and_resent} or {@code runner_restart_failed}
 * @param runnerRestarted whether the runner was restarted for that command
 * @param restartReason why a restart was tried
 * @param transportError what the last unanswered send, or else probe, ran into
 * @param logPath the log of the runner concerned
 * @param completedSteps how many mutating steps of the call are proven performed
 * @param stepRow the failing step's own row, when the call as a whole has another
 * @param replayed whether the error was stored by an earlier use of the key
 * @param postcondition whether the caller's postcondition held, which proves nothing
 * @param attempts what went over the wire, in order; of a long list, the first and last 50
 * @since 0.1.0
 */
public record ErrorDetails(
    @Nullable String command,
    @Nullable String commandId,
    @Nullable String recovery,
    boolean runnerRestarted,
    @Nullable String restartReason,
    @Nullable String transportError,
    @Nullable String logPath,
    int completedSteps,
    @Nullable String stepRow,
    boolean replayed,
    @Nullable Boolean postcondition,
    List<Attempt> attempts)
    implements Serializable {
  public ErrorDetails {
    attempts = List.copyOf(attempts);
  }
}
