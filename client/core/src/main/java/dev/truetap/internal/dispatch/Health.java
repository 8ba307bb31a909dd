package dev.truetap.internal.dispatch;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import dev.truetap.Attempt;
import dev.truetap.internal.policy.Evidence;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.time.Clock;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig.SlidingWindowType;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What earlier commands taught about a session's runner. */
public final class Health {
  private static final long WARM_MILLIS = 5_000;
  private static final int CRASHES_IN_A_LOOP = 3;
  private static final Duration PAUSE = Duration.ofSeconds(30);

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

  private volatile @Nullable Answered journalled;

  /** The newest command that a runner is known to have journalled. */
  private record Answered(String runner, String commandId, long atMillis) {}

  /** Made at the first start, so that a call to a runner that is up does not load its classes. */
  private @Nullable CircuitBreaker breaker;

  /** The callback runs after a change that must outlive this process. */
  public Health(Runnable onSetback) {
    this.onSetback = onSetback;
  }

  public State state() {
    return state;
  }

  public void restore(State stored) {
    state = stored;
    journalled = null;
    breaker = null;
  }

  public Attempt.Route route() {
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

  /** The runner has just answered this command, so its journal knows the id. */
  void journalled(Runner runner, String commandId, Clock clock) {
    journalled = new Answered(runner.id(), commandId, clock.epochMillis());
  }

  /** An id for a witness, if one is so recent that the journal will still know it. */
  Optional<String> witness(Runner runner, Clock clock) {
    Answered last = journalled;
    return last != null
            && last.runner().equals(runner.id())
            && clock.epochMillis() - last.atMillis() < WARM_MILLIS
        ? Optional.of(last.commandId())
        : Optional.empty();
  }

  /** Whether the circuit breaker lets a runner be started. If so, {@link #started} must follow. */
  boolean permitsStart(Clock clock) {
    if (breaker == null) {
      breaker = breakerAfter(state, clock);
    }
    return breaker.tryAcquirePermission();
  }

  /** A breaker that goes on from the crashes that the session file remembers. */
  private static CircuitBreaker breakerAfter(State stored, Clock clock) {
    int crashesToOpen = Math.max(1, CRASHES_IN_A_LOOP - stored.crashes());
    CircuitBreaker breaker =
        CircuitBreaker.of(
            "runner",
            CircuitBreakerConfig.custom()
                .slidingWindow(crashesToOpen, crashesToOpen, SlidingWindowType.COUNT_BASED)
                .recordResult(start -> true) // It is told only of starts that count as crashes.
                .waitDurationInOpenState(PAUSE)
                .permittedNumberOfCallsInHalfOpenState(1)
                .clock(
                    ((InstantSource) () -> Instant.ofEpochMilli(clock.epochMillis())).withZone(UTC))
                .build());
    long age = Math.abs(clock.epochMillis() - stored.crashedAt());
    if (stored.crashes() >= CRASHES_IN_A_LOOP && age < PAUSE.toMillis()) {
      breaker.transitionToOpenStateFor(PAUSE.minusMillis(age));
    }
    return breaker;
  }

  void started(StartResult start, boolean restart, Clock clock) {
    long now = clock.epochMillis();
    boolean crash = restart || !(start instanceof StartResult.Ready);
    if (crash) {
      requireNonNull(breaker).onResult(0, TimeUnit.MILLISECONDS, start);
    } else {
      startAbandoned();
    }
    int crashes = state.crashes() + (crash ? 1 : 0);
    long crashedAt = crash ? now : state.crashedAt();
    state =
        start instanceof StartResult.Ready ready
            ? new State(ready.route(), now, false, crashes, crashedAt)
            : new State(Attempt.Route.DIRECT, 0, false, crashes, crashedAt);
    onSetback.run();
  }

  /** The start that was permitted says nothing of a crash loop, as when it was interrupted. */
  void startAbandoned() {
    requireNonNull(breaker).releasePermission();
  }

  void learn(FinishedCommand done, Clock clock) {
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
                .filter(restart -> !(restart.result() instanceof StartResult.Paused))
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
    if (state.crashes() == 0) {
      breaker = null; // An answered command ends a run of crashes.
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
