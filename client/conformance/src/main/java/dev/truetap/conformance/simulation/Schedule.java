package dev.truetap.conformance.simulation;

import dev.truetap.Attempt;
import dev.truetap.internal.dispatch.Health;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One call, and all that goes wrong during it.
 *
 * @param attached whether the runner is someone else's: one route, no log and no restart
 * @param restarts the call's recycle budget
 */
public record Schedule(
    CallShape shape,
    InitialState initialState,
    boolean attached,
    int restarts,
    int timeoutMillis,
    List<Fault> faults) {
  /** The time for a start, or for a restart and its resend. */
  public static final int ALLOWANCE_MILLIS = 120_000;

  /** How the session stands when the call begins. */
  public enum InitialState {
    /** The runner has just answered. */
    WARM,
    COLD,
    /** It has just answered, and died since. */
    DEAD,
    /** It has asked to be restarted. */
    MARKED,
    /** It is up, but the circuit breaker is open. */
    CRASH_LOOP,
    /** There is no runner yet. */
    UNSTARTED;

    /** What the session has learnt by then. */
    public Health.State health(long now) {
      boolean answered = this == WARM || this == DEAD;
      return new Health.State(
          Attempt.Route.DIRECT,
          answered ? now : 0,
          this == MARKED,
          this == CRASH_LOOP ? 3 : 0,
          now);
    }
  }

  public Schedule with(List<Fault> others) {
    return new Schedule(shape, initialState, attached, restarts, timeoutMillis, others);
  }

  public Schedule withTimeout(int millis) {
    return new Schedule(shape, initialState, attached, restarts, millis, faults);
  }

  /**
   * The same with the deadline, and each time that a request is held back, so many times longer.
   */
  public Schedule stretched(int factor) {
    return with(faults.stream()
            .map(fault -> fault instanceof Fault.Strike strike ? strike.stretched(factor) : fault)
            .toList())
        .withTimeout(timeoutMillis * factor);
  }

  public Schedule withRestarts(int budget) {
    return new Schedule(shape, initialState, attached, budget, timeoutMillis, faults);
  }

  Optional<Fault.Keyed> key() {
    return faults(Fault.Keyed.class).stream().findFirst();
  }

  public <T extends Fault> List<T> faults(Class<T> kind) {
    List<T> found = new ArrayList<>(faults.size());
    for (Fault fault : faults) {
      if (kind.isInstance(fault)) {
        found.add(kind.cast(fault));
      }
    }
    return found;
  }
}
