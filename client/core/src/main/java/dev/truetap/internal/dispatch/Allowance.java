package dev.truetap.internal.dispatch;

import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.time.Durations;
import java.time.Duration;

/** The time and the restarts that one call has left. */
final class Allowance {
  private final Duration timeout;
  private final Limits limits;
  private final boolean restartable;
  private Deadline deadline;
  private int restarts;

  /** Starts a runner by a deadline. */
  interface Starter {
    Session.Start start(Deadline deadline) throws InterruptedException;
  }

  Allowance(Deadline deadline, Limits limits, boolean restartable) {
    this.deadline = deadline;
    this.timeout = deadline.remaining();
    this.limits = limits;
    this.restartable = restartable;
  }

  Clock clock() {
    return deadline.clock();
  }

  Deadline deadline() {
    return deadline;
  }

  /** The part of the deadline that a wait must leave for the action that follows it. */
  Duration reserve() {
    return Durations.min(Duration.ofSeconds(10), Durations.share(timeout, 3));
  }

  Budget budget() {
    Budget.Restarts left =
        restarts < limits.restartsPerCall() ? Budget.Restarts.AVAILABLE : Budget.Restarts.SPENT;
    return new Budget(
        deadline.remaining(), reserve(), restartable ? left : Budget.Restarts.NEVER, true);
  }

  /**
   * Runs a start on the restart allowance. The call gets back the time that the start took, and
   * what is left of the allowance for its resend, so each start adds one allowance at most.
   */
  Session.Start spendOn(boolean restart, Starter starter) throws InterruptedException {
    restarts += restart ? 1 : 0;
    Duration before = deadline.remaining();
    Deadline limit = Deadline.after(clock(), limits.restartAllowance());
    Session.Start start = starter.start(limit);
    Duration forResend = restart ? limit.atMost(timeout) : Duration.ZERO;
    deadline = Deadline.after(clock(), Durations.shorter(before, forResend) ? forResend : before);
    return start;
  }
}
