package dev.truetap.internal.policy;

import dev.truetap.Attempt;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import dev.truetap.internal.wire.Outcome;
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
    STATUS,
    /** A mutation that does nothing, under the command's id. See {@link Fence}. */
    FENCE,
    /** A read that does nothing, before the send, to serve as its {@link Witness}. */
    LEAVE_WITNESS,
    /** {@code status} about the witness. */
    CHECK_WITNESS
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
          (purpose == Purpose.STATUS || purpose == Purpose.CHECK_WITNESS)
                  && outcome instanceof Outcome.Replied replied
                  && replied.envelope() instanceof Envelope.Ok ok
              ? Journal.of(ok.data()).orElse(null)
              : null;
      return new Tried(purpose, route, outcome, took, journal);
    }

    public boolean answered() {
      return outcome instanceof Outcome.Replied;
    }

    /** Whether the answer says that abandoned work still holds the runner's main thread. */
    boolean busy() {
      return outcome instanceof Outcome.Replied replied
          && (replied.envelope() instanceof Envelope.Ok ok
              ? ok.data().path("runnerMainThreadBusy").booleanValue()
              : outcome.refusedAs("RUNNER_BUSY") || outcome.refusedAs("MAIN_THREAD_TIMEOUT"));
    }

    /** Whether the runner took a command in. It turns the rest away with a status of 4xx. */
    public boolean journalled() {
      return outcome instanceof Outcome.Replied replied && replied.status() == 200;
    }

    boolean lostSend() {
      return purpose == Purpose.SEND && outcome instanceof Outcome.Lost;
    }
  }

  /** An attempt has outlasted its patience, and goes on. */
  record Overdue(Purpose purpose, Attempt.Route route) implements Observation {}

  /** A question that was overdue has ended. */
  record Late(Tried tried) implements Observation {}

  /**
   * The log of the runner that was sent the command has been searched.
   *
   * @param completed whether it says that the command answered ok
   * @param muted whether it says that the runner muted an XCTest issue during the command
   */
  record LogRead(boolean completed, boolean muted, LogProgress progress) implements Observation {
    public LogRead(boolean completed, LogProgress progress) {
      this(completed, false, progress);
    }
  }

  /** Whether more lines can come to a runner's log. */
  enum LogProgress {
    GROWING,
    /** xcodebuild has reported the end of the runner, after all of that runner's lines. */
    ENDED,
    /** There is no log to read. */
    ABSENT
  }

  /** A restart has been tried. */
  record Restarted(String reason, StartResult result) implements Observation {}

  /** The calling thread has been interrupted. */
  record Interrupted() implements Observation {}
}
