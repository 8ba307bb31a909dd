package dev.truetap.conformance.simulation;

import dev.truetap.Attempt;
import dev.truetap.StubFault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that goes wrong. The stub can stage the first three kinds; the model, all. */
public sealed interface Fault {
  /**
   * Strikes a request, as a line of the stub's fault script does.
   *
   * @param skip how many matching requests it lets pass first
   * @param times how many it then strikes; -1 for all
   * @param amount milliseconds, or the number of a step
   * @param logged whether the command's log lines survive
   */
  record Strike(
      RequestType type,
      StubFault.Phase phase,
      Kind kind,
      int skip,
      int times,
      int amount,
      Memory memory,
      boolean logged)
      implements Fault {
    /** Whether its amount is a time for which the request is held back. */
    public boolean holdsBack() {
      return kind == Kind.LATE || kind == Kind.DELAY;
    }

    Strike stretched(int factor) {
      return holdsBack()
          ? new Strike(type, phase, kind, skip, times, amount * factor, memory, logged)
          : this;
    }
  }

  /** The first runner can be reached only through curl. */
  record DirectBlocked() implements Fault {}

  /** The next xcodebuild exits before its runner is ready. */
  record StartFails() implements Fault {}

  /** A start takes this long, which may be more than its allowance. */
  record SlowStart(int millis) implements Fault {}

  /** No restart can end the runner. */
  record Unkillable() implements Fault {}

  /** Every log line arrives this late. */
  record LogLag(int millis) implements Fault {}

  /** These routes fail for a while, in both directions. */
  record Outage(List<Attempt.Route> routes, Behaviour behaviour, int fromMillis, int millis)
      implements Fault {}

  /** Something is ended at a moment of the call, whatever is going on. */
  record Cut(Victim victim, int atMillis) implements Fault {}

  /** An attached runner that dies is started again this much later, on its port with its token. */
  record Rebirth(int millis) implements Fault {}

  /** Other clients of an attached runner send it so many mutations at that moment. */
  record Crowd(int commands, int atMillis) implements Fault {}

  /**
   * The call has a key. Unless it succeeds, a new process makes it again after a pause.
   *
   * @param diesAtMillis how long after storing the intent of its first mutation the first caller is
   *     killed: 0 is before the write, and -1 never
   * @param commandsBetween how many other mutations the runner gets in the pause
   */
  record Keyed(int diesAtMillis, int pauseMillis, int commandsBetween) implements Fault {}

  /** The requests that a strike is aimed at. */
  enum RequestType {
    MUTATION,
    READ,
    STATUS,
    UPTIME,
    FENCE,
    /** The read that is sent before a mutation to serve as its witness. */
    WITNESS,
    SIMCTL
  }

  /** What the journal keeps of a struck command. */
  enum Memory {
    WHOLE,
    NO_REPLY,
    EVICTED
  }

  /** What an outage does to traffic. */
  enum Behaviour {
    REFUSED,
    /** No connection is made, and none is refused. */
    UNROUTED,
    SWALLOWED,
    /** All is delivered when the outage ends. */
    STALLED
  }

  /** What a cut ends. */
  enum Victim {
    RUNNER,
    /** The runner runners on, but its log stops. */
    XCODEBUILD,
    /** The calling thread is interrupted. */
    CALL
  }

  /** What a strike does. */
  public enum Kind {
    CLOSE(Reach.CONNECTION),
    RESET(Reach.CONNECTION),
    GARBAGE(Reach.CONNECTION),
    /** A proxy's 503, with {@code Retry-After: 0}. */
    PROXY_ERROR(Reach.CONNECTION),
    HANG(Reach.CONNECTION),
    /** Closes the connection, and the port with it: for a while, or with -1 for good. */
    SHUT_PORT(Reach.CONNECTION),
    /** Closes the connection, and accepts the request later. */
    LATE(Reach.CONNECTION),
    DELAY(Reach.TIME),
    DIE(Reach.PROCESS),
    FREEZE(Reach.PROCESS),
    NOT_FOUND("ELEMENT_NOT_FOUND"),
    BUSY("RUNNER_BUSY"),
    WEDGED("RUNNER_WEDGED"),
    INVALID("INVALID_ARGS"),
    /** An error that can come before the action or after it. */
    RECORDED_FAILURE("XCTEST_RECORDED_FAILURE"),
    /** An ok reply that asks for a restart. */
    FATAL(Reach.ANSWER),
    /** An ok reply whose data is no object. */
    UNUSABLE(Reach.ANSWER),
    /** A sequence stops at a step, and still answers ok. */
    FAIL_STEP(Reach.ANSWER);

    /** What it acts on. */
    public enum Reach {
      CONNECTION,
      TIME,
      PROCESS,
      ANSWER
    }

    private final Reach reach;
    private final @Nullable String code;

    Kind(Reach reach) {
      this.reach = reach;
      this.code = null;
    }

    Kind(String code) {
      this.reach = Reach.ANSWER;
      this.code = code;
    }

    public Reach reach() {
      return reach;
    }

    /** The error code that the runner answers with, if this is an error. */
    public @Nullable String code() {
      return code;
    }
  }
}
