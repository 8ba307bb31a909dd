package dev.truetap.conformance.simulation;

import dev.truetap.DispatchListener;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Oracle;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.oracle.Violation;
import java.util.Optional;
import java.util.Set;

/** One schedule, played to its end against the model. */
public final class Simulation {
  private static final DispatchListener DEAF = new DispatchListener() {};

  private final Schedule schedule;
  private final ModelClock clock = new ModelClock();
  private final ModelSession session;
  private final ProofSearch proofSearch;
  private final Claim claim;
  private final Truth truth;
  private boolean calling = true;
  private long interruptedAt = ModelClock.NEVER;

  public Simulation(Schedule schedule, Client client) {
    this.schedule = schedule;
    session = new ModelSession(schedule, clock);
    proofSearch = new ProofSearch(session);
    for (Fault.Cut cut : schedule.faults(Fault.Cut.class)) {
      clock.after(cut.atMillis(), () -> cut(cut.victim()));
    }
    try {
      claim = client.call(schedule, session, clock, DEAF);
    } finally {
      calling = false;
      if (interruptedAt != ModelClock.NEVER) {
        Thread.interrupted();
      }
    }
    boolean late = clock.nanoTime() > session.deadline();
    clock.drain();
    CallRecord record = session.record();
    // An interrupted call must stop: it may read the log, but cannot wait for the journal.
    boolean inReach =
        interruptedAt != ModelClock.NEVER
            ? proofSearch.logProvedBy(interruptedAt - 1)
            : proofSearch.proofAProbeBeforeDeadline();
    truth =
        new Truth(
            record.effects(),
            record.mostArrivals(),
            record.obvious() || inReach,
            late,
            session.restarts() > schedule.restarts());
  }

  public Claim claim() {
    return claim;
  }

  public Truth truth() {
    return truth;
  }

  public Set<Violation> violations() {
    return Oracle.judge(claim, truth);
  }

  /** Why an {@code unknown} that the oracle accepts might yet have been avoided. */
  Optional<AvoidableUnknown> avoidable() {
    if (claim.verdict() != Claim.Verdict.UNKNOWN || truth.decidable()) {
      return Optional.empty();
    }
    if (interruptedAt != ModelClock.NEVER && proofSearch.proofAProbeBeforeDeadline()) {
      return Optional.of(AvoidableUnknown.INTERRUPTED);
    }
    if (session.restarts() > 0) {
      // The same schedule with the last restart forbidden, so that the client has to wait.
      Claim.Verdict waited =
          new Simulation(schedule.withRestarts(session.restarts() - 1), Client.TRUETAP)
              .verdictIfWritten();
      if (waited != Claim.Verdict.UNKNOWN) {
        return Optional.of(AvoidableUnknown.RESTARTED);
      }
    }
    return proofSearch.proofEverInReach()
        ? Optional.of(AvoidableUnknown.FLEETING)
        : Optional.empty();
  }

  /** Unknown if no mutation was written: then forbidding the restart only prevented the send. */
  private Claim.Verdict verdictIfWritten() {
    return session.record().doubtUntil() < 0 ? Claim.Verdict.UNKNOWN : claim.verdict();
  }

  private void cut(Fault.Victim victim) {
    if (victim == Fault.Victim.RUNNER) {
      session.newest().ifPresent(ModelRunner::die);
    } else if (victim == Fault.Victim.XCODEBUILD) {
      session.newest().ifPresent(process -> process.log().cut());
    } else if (calling) {
      interruptedAt = Math.min(interruptedAt, clock.nanoTime());
      Thread.currentThread().interrupt();
    }
  }

  /**
   * An {@code unknown} that is not needless by the definition, though some client could have
   * avoided it at a price. These are counted so that the definition hides nothing.
   */
  enum AvoidableUnknown {
    INTERRUPTED("the caller interrupted the call, and proof was to be had by the deadline"),
    RESTARTED("the port refused on both routes, and waiting in place of a restart would have paid"),
    FLEETING("a journal held proof for a while, but was out of reach for the last probe");

    private final String meaning;

    AvoidableUnknown(String meaning) {
      this.meaning = meaning;
    }

    String meaning() {
      return meaning;
    }
  }
}
