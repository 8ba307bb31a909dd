package dev.truetap.conformance.simulation;

import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.oracle.Violation;
import dev.truetap.conformance.simulation.Fault.Strike;
import dev.truetap.internal.contract.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A seed on which a client breaks the promise, with the smallest schedule that does so too. */
record Counterexample(long seed, Violation violation, Schedule shrunk, Claim claim, Truth truth) {
  static Counterexample of(long seed, Violation violation, Client client) {
    Schedule shrunk =
        Shrinker.shrink(
            Schedules.any(seed),
            schedule -> new Simulation(schedule, client).violations().contains(violation));
    Simulation run = new Simulation(shrunk, client);
    return new Counterexample(seed, violation, shrunk, run.claim(), run.truth());
  }

  @Override
  public String toString() {
    return "Seed %d: %s. Repeat it with: simulation --seed %d --size 1%n  %s%n  said %s; %s%n"
        .formatted(seed, violation, seed, shrunk, claim, truth);
  }

  /** Cuts a failing schedule down until no single simplification still fails. */
  private static final class Shrinker {
    private Shrinker() {}

    static Schedule shrink(Schedule schedule, Predicate<Schedule> fails) {
      Schedule smallest = schedule;
      while (true) {
        Schedule current = smallest;
        Optional<Schedule> next =
            simpler(current).stream()
                .filter(other -> !other.equals(current))
                .filter(fails)
                .findFirst();
        if (next.isEmpty()) {
          return current;
        }
        smallest = next.get();
      }
    }

    /** Each moves one thing towards a fixed default, so that shrinking ends. */
    private static List<Schedule> simpler(Schedule s) {
      List<Schedule> candidates = new ArrayList<>();
      for (int i = 0; i < s.faults().size(); i++) {
        List<Fault> fewer = new ArrayList<>(s.faults());
        Fault fault = fewer.remove(i);
        candidates.add(s.with(fewer));
        for (Fault plainer : fault instanceof Strike strike ? plainer(strike) : List.<Fault>of()) {
          List<Fault> changed = new ArrayList<>(s.faults());
          changed.set(i, plainer);
          candidates.add(s.with(changed));
        }
      }
      int timeout = s.timeoutMillis();
      candidates.add(
          new Schedule(
              CallShape.TAP, s.initialState(), s.attached(), s.restarts(), timeout, s.faults()));
      candidates.add(
          new Schedule(
              s.shape(),
              Schedule.InitialState.WARM,
              s.attached(),
              s.restarts(),
              timeout,
              s.faults()));
      candidates.add(
          new Schedule(s.shape(), s.initialState(), false, s.restarts(), timeout, s.faults()));
      candidates.add(s.withRestarts(1));
      candidates.add(s.withTimeout((int) Checks.DEFAULT_TIMEOUT.toMillis()));
      return candidates;
    }

    private static List<Fault> plainer(Strike s) {
      return List.of(
          new Strike(s.type(), s.phase(), s.kind(), 0, 1, s.amount(), s.memory(), s.logged()),
          new Strike(
              s.type(),
              s.phase(),
              s.kind(),
              s.skip(),
              s.times(),
              s.amount(),
              Fault.Memory.WHOLE,
              s.logged()),
          new Strike(
              s.type(), s.phase(), s.kind(), s.skip(), s.times(), s.amount(), s.memory(), true));
    }
  }
}
