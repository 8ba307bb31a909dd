package dev.truetap.conformance.sockets;

import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.simulation.Fault;
import dev.truetap.conformance.simulation.Schedule;
import dev.truetap.conformance.simulation.Schedules;
import java.time.Duration;

/**
 * One schedule for one client.
 *
 * @param stretch the factor on its deadline and its delays
 * @param revived whether its runner is started again whenever it dies: by Truetap if that owns it,
 *     and otherwise by a {@link Supervisor}
 */
record ScheduledCall(long seed, ClientKind client, int stretch, boolean revived) {
  ScheduledCall(long seed, ClientKind client, int stretch) {
    this(seed, client, stretch, false);
  }

  /** Whether the schedule can kill the runner. If not, reviving it changes nothing. */
  boolean killsRunner() {
    Schedule schedule = schedule();
    return schedule.initialState() == Schedule.InitialState.DEAD
        || schedule.faults(Fault.Strike.class).stream()
            .anyMatch(one -> one.kind() == Fault.Kind.DIE);
  }

  /** What the client said, and what the stub's records show. */
  record Played(ScheduledCall call, Claim claim, Truth truth) {}

  Schedule schedule() {
    Schedule staged = Schedules.staged(seed).stretched(stretch);
    return revived ? staged.withRestarts(1) : staged;
  }

  Duration timeout() {
    return Duration.ofMillis(schedule().timeoutMillis());
  }

  /** A client whose calls are staged on the stub. */
  enum ClientKind {
    TRUETAP("Truetap"),
    STOCK_RETRY("Stock OkHttp, stock Resilience4j retry"),
    /** The runner recognises a repeated id, until it restarts. */
    STOCK_RETRY_SAME_ID("The same, keeping the command id across retries"),
    NEVER_RETRIES("Never retries");

    private final String title;

    ClientKind(String title) {
      this.title = title;
    }

    String title() {
      return title;
    }
  }
}
