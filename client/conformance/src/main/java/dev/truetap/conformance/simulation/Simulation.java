package dev.truetap.conformance.simulation;

import dev.truetap.DispatchListener;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Oracle;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.oracle.Violation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One schedule, played to its end against the model. A call with a key may be made twice. */
public final class Simulation {
  private static final DispatchListener DEAF = new DispatchListener() {};

  private final Schedule schedule;
  private final ModelClock clock = new ModelClock();
  private final ModelSession session;

  /** The uses of the call that lived to tell their verdict. */
  private final List<Use> uses = new ArrayList<>();

  /** What one use said, and how things stood when it did. */
  private record Use(
      int number,
      Claim claim,
      Span time,
      long interruptedAt,
      CallRecord.@Nullable Doubt doubt,
      boolean obvious,
      boolean late,
      int restarts) {
    /** Whether it only asked about what an earlier use had written. */
    boolean inherited() {
      return doubt != null && doubt.order().use() < number;
    }
  }

  public Simulation(Schedule schedule, Client client) {
    this.schedule = schedule;
    session = new ModelSession(schedule, clock);
    for (Fault.Cut cut : schedule.faults(Fault.Cut.class)) {
      clock.after(cut.atMillis(), () -> cut(cut.victim()));
    }
    if (schedule.attached()) {
      for (Fault.Crowd crowd : schedule.faults(Fault.Crowd.class)) {
        clock.after(crowd.atMillis(), () -> session.crowd(crowd.commands()));
      }
    }
    try (session) {
      use(client);
      Fault.Keyed key = schedule.key().orElse(null);
      if (key != null && (uses.isEmpty() || claim().verdict() != Claim.Verdict.SUCCESS)) {
        clock.await(() -> false, Duration.ofMillis(key.pauseMillis()));
        session.crowd(key.commandsBetween());
        session.nextUse();
        use(client);
      }
    }
    clock.drain();
  }

  private void use(Client client) {
    ModelCaller caller = session.caller();
    CallRecord record = session.record();
    long began = clock.nanoTime();
    Claim claim;
    caller.begin();
    try {
      claim = client.call(schedule, session, clock, DEAF);
    } finally {
      caller.end();
    }
    if (!caller.dead()) {
      boolean knownBefore =
          uses.stream().anyMatch(one -> one.claim().verdict() == Claim.Verdict.YES);
      uses.add(
          new Use(
              record.use(),
              claim,
              new Span(began, session.deadline()),
              caller.interruptedAt(),
              record.doubt(),
              record.obvious() || knownBefore,
              clock.nanoTime() > session.deadline(),
              session.restarts()));
    }
  }

  /** The last word of the client. */
  public Claim claim() {
    return last().claim();
  }

  public Truth truth() {
    return truth(last());
  }

  /** Those of every use. A key's verdict speaks of all its uses so far, and of no later one. */
  public Set<Violation> violations() {
    Set<Violation> found = EnumSet.noneOf(Violation.class);
    uses.forEach(use -> found.addAll(Oracle.judge(use.claim(), truth(use))));
    return found;
  }

  private Use last() {
    return uses.get(uses.size() - 1);
  }

  private Truth truth(Use use) {
    return new Truth(
        session.record().effects(use.number()),
        session.record().mostArrivals(),
        use.obvious() || search(use).filter(search -> inReach(use, search)).isPresent(),
        use.late(),
        use.restarts() > schedule.restarts());
  }

  /** Empty if no runner was sent the mutation in doubt. */
  private Optional<ProofSearch> search(Use use) {
    CallRecord.Doubt doubt = use.doubt();
    return doubt == null || doubt.runner() == null
        ? Optional.empty()
        : Optional.of(new ProofSearch(session, doubt, doubt.runner()));
  }

  private static boolean inReach(Use use, ProofSearch search) {
    if (use.interruptedAt() != ModelClock.NEVER) {
      // An interrupted call must stop: it may read the log, but cannot wait for the journal.
      return !use.inherited() && search.logProvedBy(use.interruptedAt() - 1);
    }
    return use.inherited()
        ? use.time().to() - use.time().from() >= ProofSearch.FENCING
            && search.proofFrom(use.time().from())
        : search.proofBy(search.doubt().until());
  }

  /** Why the last word was {@code unknown}, if it was. */
  Optional<UnknownCause> cause() {
    Use use = last();
    if (use.claim().verdict() != Claim.Verdict.UNKNOWN) {
      return Optional.empty();
    }
    if (use.interruptedAt() != ModelClock.NEVER) {
      return Optional.of(UnknownCause.INTERRUPTED);
    }
    return Optional.of(search(use).map(search -> cause(use, search)).orElse(UnknownCause.SIMCTL));
  }

  private UnknownCause cause(Use use, ProofSearch search) {
    if (use.inherited()) {
      Span first = new Span(use.time().from(), use.time().from() + ProofSearch.FENCING);
      UnknownCause cause = UnknownCause.obstacle(search, first);
      return cause == UnknownCause.UNEXPLAINED && use.time().to() < first.to()
          ? UnknownCause.NO_TIME
          : cause;
    }
    if (use.restarts() > 0 && waitingWouldHavePaid(use)) {
      return UnknownCause.RESTARTED;
    }
    long until = search.doubt().until();
    return search.proofEverInReach()
        ? UnknownCause.FLEETING
        : UnknownCause.obstacle(search, new Span(until - ProofSearch.FENCING, until));
  }

  /** Plays the schedule with the last restart forbidden, so that the client has to wait. */
  private boolean waitingWouldHavePaid(Use use) {
    Use waited = new Simulation(schedule.withRestarts(use.restarts() - 1), Client.TRUETAP).last();
    // If nothing was written then, forbidding the restart only prevented the send.
    CallRecord.Doubt doubt = waited.doubt();
    return doubt != null
        && doubt.order().use() == use.number()
        && waited.claim().verdict() != Claim.Verdict.UNKNOWN;
  }

  private void cut(Fault.Victim victim) {
    switch (victim) {
      case RUNNER -> session.newest().ifPresent(ModelRunner::die);
      case XCODEBUILD -> session.newest().ifPresent(process -> process.log().cut());
      case CALL -> session.caller().interrupt();
    }
  }
}
