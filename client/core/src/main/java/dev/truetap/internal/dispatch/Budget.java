package dev.truetap.internal.dispatch;

import java.time.Duration;

/**
 * What a command may still spend.
 *
 * @param time what is left of the deadline
 * @param reserve the part of that time which waiting for a busy runner must leave for the command
 * @param patient whether to wait for a late arrival, or for a port to listen again; false once the
 *     deadline of the call that sent the command has passed
 */
public record Budget(Duration time, Duration reserve, Restarts restarts, boolean patient) {
  /** Whether more waiting would still leave the reserve. */
  boolean allowsWaiting() {
    return time.compareTo(reserve) > 0;
  }

  /** Whether the runner may be restarted. */
  public enum Restarts {
    AVAILABLE,
    SPENT,
    /** The runner is someone else's, or we are only asking about an earlier command. */
    NEVER
  }
}
