package dev.truetap.internal.dispatch;

import dev.truetap.Attempt;
import dev.truetap.internal.dispatch.Observation.Purpose;
import dev.truetap.internal.time.Durations;
import io.github.resilience4j.core.IntervalFunction;
import java.time.Duration;
import java.util.Optional;

/** Fits an attempt into the time that is left. An attempt that does not fit is empty. */
record Pacing(Evidence evidence, Duration time) {
  /** The longest wait for {@code status} or {@code uptime}, which the runner answers at once. */
  static final Duration PROBE = Duration.ofSeconds(3);

  private static final Duration SHORTEST_ATTEMPT = Duration.ofMillis(50);

  /** A question is not cut shorter than this to make room for another round. */
  private static final Duration SHORT_QUESTION = Duration.ofSeconds(1);

  /** Beyond this many repeats the backoff has reached its ceiling. */
  private static final int LONGEST_BACKOFF_AT = 5;

  /** Leaves time to ask {@code status} on every route, though never more than a third. */
  Optional<Decision> send(Attempt.Route route) {
    Duration pause = backoff(evidence.just(Observation.Restarted.class) ? 0 : evidence.sends());
    Duration left = time.minus(pause);
    Duration reserve =
        Durations.min(
            Duration.ofSeconds(PROBE.toSeconds() * evidence.routes().size()),
            Durations.share(left, 3));
    // A send that leaves no time for one probe would end as a needless unknown.
    return Durations.shorter(reserve, SHORTEST_ATTEMPT)
        ? Optional.empty()
        : Optional.of(new Decision.Try(Purpose.SEND, route, pause, left.minus(reserve)));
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
    Silence silence = evidence.silence();
    Duration pause = pause(silence.startsRound() ? evidence.questions() : 0);
    Duration left = time.minus(pause);
    return ask(
        Purpose.STATUS,
        pause,
        Durations.max(
            Durations.share(left, silence.routes() + 1),
            Durations.min(SHORT_QUESTION, Durations.share(left, silence.untried()))));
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
    return Durations.shorter(share, SHORTEST_ATTEMPT)
        ? Optional.empty()
        : Optional.of(
            new Decision.Try(purpose, evidence.route(), pause, Durations.min(PROBE, share)));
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
