package dev.truetap.internal.dispatch;

import dev.truetap.Attempt;
import dev.truetap.internal.transport.Outcome;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One fact that was learnt about a command. */
public sealed interface Observation {
  /** Why a request went to the runner. */
  enum Purpose {
    /** {@code uptime}, to see that the route works. */
    PROBE,
    /** The command itself. */
    SEND,
    /** {@code status}, to learn what became of it. */
    STATUS
  }

  /**
   * An attempt has ended.
   *
   * @param journal what an answer to {@code status} said, if it could be read
   */
  record Tried(
      Purpose purpose,
      Attempt.Route route,
      Outcome outcome,
      Duration took,
      @Nullable Journal journal)
      implements Observation {
    public static Tried of(Purpose purpose, Attempt.Route route, Outcome outcome, Duration took) {
      Journal journal =
          purpose == Purpose.STATUS
                  && outcome instanceof Outcome.Replied replied
                  && replied.envelope() instanceof Envelope.Ok ok
              ? Journal.of(ok.data()).orElse(null)
              : null;
      return new Tried(purpose, route, outcome, took, journal);
    }

    boolean answered() {
      return outcome instanceof Outcome.Replied;
    }

    /** Whether the answer says that abandoned work still holds the runner's main thread. */
    boolean busy() {
      return outcome instanceof Outcome.Replied replied
          && (replied.envelope() instanceof Envelope.Ok ok
              ? ok.data().path("runnerMainThreadBusy").booleanValue()
              : outcome.refusedAs("RUNNER_BUSY") || outcome.refusedAs("MAIN_THREAD_TIMEOUT"));
    }

    boolean lostSend() {
      return purpose == Purpose.SEND && outcome instanceof Outcome.Lost;
    }
  }

  /**
   * The log of the runner that was sent the command has been searched.
   *
   * @param completed whether it says that the command answered ok
   * @param muted whether it says that the runner muted an XCTest issue during the command
   */
  record LogRead(boolean completed, boolean muted, RunnerLog.Progress progress)
      implements Observation {
    public LogRead(boolean completed, RunnerLog.Progress progress) {
      this(completed, false, progress);
    }
  }

  /** A restart has been tried. */
  record Restarted(String reason, Session.Start result) implements Observation {}

  /** The calling thread has been interrupted. */
  record Interrupted() implements Observation {}
}
