package dev.truetap.conformance.sockets;

import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.simulation.Schedule;
import dev.truetap.conformance.simulation.Schedules;
import java.time.Duration;

/**
 * One schedule for one client.
 *
 * @param stretch the factor on its deadline and its delays
 */
record ScheduledCall(long seed, ClientKind client, int stretch) {
  /** What the client said, and what the stub's records show. */
  record Played(ScheduledCall call, Claim claim, Truth truth) {}

  Schedule schedule() {
    return Schedules.staged(seed);
  }

  Duration timeout() {
    return Duration.ofMillis((long) schedule().timeoutMillis() * stretch);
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
