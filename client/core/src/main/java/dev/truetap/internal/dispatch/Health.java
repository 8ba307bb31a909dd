package dev.truetap.internal.dispatch;

import static java.util.Objects.requireNonNull;

import dev.truetap.Attempt;
import dev.truetap.internal.time.Clock;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** What earlier commands taught about a session's runner. */
public final class Health {
  private static final long WARM_MILLIS = 5_000;
  private static final int CRASHES_IN_A_LOOP = 3;
  private static final long PAUSE_MILLIS = 30_000;

  /**
   * The facts, as the session file stores them. Times are epoch milliseconds.
   *
   * @param route the route that worked last
   * @param answeredAt when the runner last answered; 0 if it has been silent since, or was busy
   *     then, so that the next mutation probes first
   * @param marked whether it must be restarted before the next command
   * @param crashes restarts and failed starts since a command was last answered
   */
  public record State(
      Attempt.Route route, long answeredAt, boolean marked, int crashes, long crashedAt) {
    public static final State NEW = new State(Attempt.Route.DIRECT, 0, false, 0, 0);

    public State {
      requireNonNull(route);
    }
  }

  private final Runnable onSetback;
  private volatile State state = State.NEW;

  /** The callback runs after a change that must outlive this process. */
  public Health(Runnable onSetback) {
    this.onSetback = onSetback;
  }

  public State state() {
    return state;
  }

  public void restore(State stored) {
    state = stored;
  }

  Attempt.Route route() {
    return state.route();
  }

  Evidence.Standing standing(Clock clock) {
    if (state.marked()) {
      return Evidence.Standing.MARKED;
    }
    long age = clock.epochMillis() - state.answeredAt();
    return state.answeredAt() != 0 && age >= 0 && age < WARM_MILLIS
        ? Evidence.Standing.WARM
        : Evidence.Standing.COLD;
  }

  /** The breaker is rebuilt from the stored facts, so that it holds across processes. */
  boolean inCrashLoop(Clock clock) {
    if (state.crashes() == 0 || Math.abs(clock.epochMillis() - state.crashedAt()) >= PAUSE_MILLIS) {
      return false;
    }
    CircuitBreaker breaker =
        CircuitBreaker.of(
            "runner",
            CircuitBreakerConfig.custom()
                .slidingWindow(
                    CRASHES_IN_A_LOOP,
                    CRASHES_IN_A_LOOP,
                    CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
                .build());
    IOException crash = new IOException("The runner crashed");
    for (int i = 0; i < Math.min(state.crashes(), CRASHES_IN_A_LOOP); i++) {
      breaker.onError(0, TimeUnit.MILLISECONDS, crash);
    }
    return !breaker.tryAcquirePermission();
  }

  void started(Session.Start start, boolean restart, Clock clock) {
    long now = clock.epochMillis();
    boolean crash = restart || !(start instanceof Session.Start.Ready);
    int crashes = state.crashes() + (crash ? 1 : 0);
    long crashedAt = crash ? now : state.crashedAt();
    state =
        start instanceof Session.Start.Ready ready
            ? new State(ready.route(), now, false, crashes, crashedAt)
            : new State(Attempt.Route.DIRECT, 0, false, crashes, crashedAt);
    onSetback.run();
  }

  void learn(Dispatch done, Clock clock) {
    Evidence evidence = done.evidence();
    Optional<Observation.Tried> last = evidence.lastTried();
    if (last.isEmpty()) {
      return;
    }
    boolean answered = last.get().answered();
    boolean spoilt =
        done.spoilsRunner() || (evidence.resent() && evidence.awaitingReply() && !answered);
    // A start has set the state anew. A paused one touched nothing.
    boolean justStarted =
        !evidence.resent()
            && evidence
                .restart()
                .filter(restart -> !(restart.result() instanceof Session.Start.Paused))
                .isPresent();
    if (!justStarted) {
      state =
          new State(
              evidence.workingRoute().orElse(state.route()),
              answered && !evidence.busy() ? clock.epochMillis() : 0,
              false,
              done.reply().isPresent() && !spoilt ? 0 : state.crashes(),
              state.crashedAt());
    }
    if (spoilt) {
      mark();
    }
  }

  /** The runner must be restarted before the next command. */
  void mark() {
    state = new State(state.route(), state.answeredAt(), true, state.crashes(), state.crashedAt());
    onSetback.run();
  }
}
