package dev.truetap.internal.policy;

import dev.truetap.Attempt;
import dev.truetap.internal.policy.Observation.Purpose;
import dev.truetap.internal.time.Durations;
import io.github.resilience4j.core.IntervalFunction;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Fits an attempt into the time that is left. An attempt that does not fit is empty. */
record Pacing(Evidence evidence, Duration time) {
  /** The longest wait for {@code status} or {@code uptime}, which the runner answers at once. */
  static final Duration PROBE = Duration.ofSeconds(3);

  private static final Duration SHORTEST_ATTEMPT = Duration.ofMillis(50);

  /** A question is not cut shorter than this to make room for another round. */
  private static final Duration SHORT_QUESTION = Duration.ofSeconds(1);

  /** After this long, the journal is asked about a command whose connection is still open. */
  private static final Duration SEND_PATIENCE = Duration.ofSeconds(2);

  /**
   * After this long, the next question goes out beside an unanswered one. So every route is asked
   * within any stretch as long as a probe, however the others behave.
   */
  private static final Duration QUESTION_PATIENCE = Duration.ofMillis(700);

  /** The pause between two answers about a command whose own reply is still expected. */
  private static final Duration WATCH = Duration.ofSeconds(1);

  /** Beyond this many repeats the backoff has reached its ceiling. */
  private static final int LONGEST_BACKOFF_AT = 5;

  /** Leaves time to ask {@code status} on every route, though never more than a third. */
  Optional<Decision> send(Attempt.Route route) {
    Duration pause =
        backoff(evidence.restart().isPresent() && !evidence.resent() ? 0 : evidence.sends());
    Duration left = time.minus(pause);
    Duration reserve =
        Durations.min(
            Duration.ofSeconds(PROBE.toSeconds() * evidence.routes().size()),
            Durations.share(left, 3));
    // A send that leaves no time for one probe would end as a needless unknown.
    return Durations.shorter(reserve, SHORTEST_ATTEMPT)
        ? Optional.empty()
        : Optional.of(
            new Decision.Try(Purpose.SEND, route, pause, left.minus(reserve), SEND_PATIENCE));
  }

  /** A witness waits in the runner's queue, and may take a quarter of the time for that. */
  Optional<Decision> witness(Attempt.Route route) {
    Duration timeout = Durations.min(PROBE, Durations.share(time, 4));
    return Durations.shorter(timeout, SHORTEST_ATTEMPT)
        ? Optional.empty()
        : Optional.of(
            new Decision.Try(Purpose.LEAVE_WITNESS, route, Duration.ZERO, timeout, timeout));
  }

  /** Leaves a share for each untried route, and one for the send. */
  Optional<Decision> probe() {
    Silence silence = evidence.silence();
    Duration pause = pause(silence.startsRound() ? silence.rounds() : 0);
    return ask(Purpose.PROBE, pause, Durations.share(time.minus(pause), silence.untried() + 1));
  }

  /**
   * The first question goes at once, on each route. Questions get shorter towards the deadline, so
   * that every route is asked once more within the last probe's length.
   */
  Optional<Decision> status() {
    return question(Purpose.STATUS, evidence.route(), questionPause(evidence.questions()), true);
  }

  /** The same about a read, whose runner is given up on once it has missed a few questions. */
  Optional<Decision> statusInTurn() {
    return question(Purpose.STATUS, evidence.route(), questionPause(evidence.questions()), false);
  }

  /** The same about a command whose connection is still open. */
  Optional<Decision> statusBesideSend() {
    return evidence.lastTried().filter(Observation.Tried::answered).isPresent()
        ? question(
            Purpose.STATUS, evidence.route(), Durations.min(WATCH, Durations.share(time, 4)), true)
        : status();
  }

  /** A fence follows a question at once. If that was unanswered, fences take the routes in turn. */
  Optional<Decision> fence() {
    List<Attempt.Route> routes = evidence.routes();
    Attempt.Route route =
        evidence.silence().attempts() == 0
            ? evidence.route()
            : routes.get(evidence.fence().sent() % routes.size());
    return question(Purpose.FENCE, route, Duration.ZERO, true);
  }

  Optional<Decision> witnessCheck() {
    return question(
        Purpose.CHECK_WITNESS, evidence.route(), questionPause(evidence.questions() - 1), true);
  }

  private Duration questionPause(int repeats) {
    return pause(evidence.silence().startsRound() ? Math.max(0, repeats) : 0);
  }

  private Optional<Decision> question(
      Purpose purpose, Attempt.Route route, Duration pause, boolean overlaps) {
    Silence silence = evidence.silence();
    Duration left = time.minus(pause);
    Duration share =
        Durations.max(
            Durations.share(left, silence.routes() + 1),
            Durations.min(SHORT_QUESTION, Durations.share(left, silence.untried())));
    Duration timeout = Durations.min(PROBE, share);
    // The short questions near the deadline are waited out, so that their silence counts.
    Duration patience =
        overlaps && Durations.shorter(SHORT_QUESTION, timeout) ? QUESTION_PATIENCE : timeout;
    return Durations.shorter(share, SHORTEST_ATTEMPT)
        ? Optional.empty()
        : Optional.of(new Decision.Try(purpose, route, pause, timeout, patience));
  }

  /** Another probe of a runner that is busy. */
  Optional<Decision> probeWhileBusy() {
    Duration pause = pause(evidence.busyAnswers());
    return ask(Purpose.PROBE, pause, Durations.share(time.minus(pause), 2));
  }

  /** Another look at the log, when nothing else is left to ask. */
  Optional<Decision> log() {
    return Durations.shorter(time, SHORTEST_ATTEMPT)
        ? Optional.empty()
        : Optional.of(new Decision.ReadLog(pause(evidence.logReads())));
  }

  private Optional<Decision> ask(Purpose purpose, Duration pause, Duration share) {
    Duration timeout = Durations.min(PROBE, share);
    return Durations.shorter(share, SHORTEST_ATTEMPT)
        ? Optional.empty()
        : Optional.of(new Decision.Try(purpose, evidence.route(), pause, timeout, timeout));
  }

  private Duration pause(int repeats) {
    return Durations.min(backoff(repeats), Durations.share(time, 2));
  }

  private static Duration backoff(int repeats) {
    return repeats == 0
        ? Duration.ZERO
        : Duration.ofMillis(Backoff.MILLIS.apply(Math.min(repeats, LONGEST_BACKOFF_AT)));
  }

  /** Loaded on the first repeat: 2, 8, 32, 128, then 250 ms. */
  private static final class Backoff {
    static final IntervalFunction MILLIS = IntervalFunction.ofExponentialBackoff(2, 4, 250);
  }
}
