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
  private final World world = new World();
  private final ModelSession session;
  private final Hindsight hindsight;
  private final Claim claim;
  private final Truth truth;
  private boolean calling = true;
  private long interruptedAt = World.NEVER;

  public Simulation(Schedule schedule, Client client) {
    this.schedule = schedule;
    session = new ModelSession(schedule, world);
    hindsight = new Hindsight(session);
    for (Fault.Cut cut : schedule.faults(Fault.Cut.class)) {
      world.after(cut.atMillis(), () -> cut(cut.victim()));
    }
    try {
      claim = client.call(schedule, session, world, DEAF);
    } finally {
      calling = false;
      if (interruptedAt != World.NEVER) {
        Thread.interrupted();
      }
    }
    boolean late = world.nanoTime() > session.deadline();
    world.drain();
    Chronicle chronicle = session.chronicle();
    // An interrupted call must stop: it may read the log, but cannot wait for the journal.
    boolean inReach =
        interruptedAt != World.NEVER
            ? hindsight.logProvedBy(interruptedAt - 1)
            : hindsight.proofAProbeBeforeDeadline();
    truth =
        new Truth(
            chronicle.effects(),
            chronicle.mostArrivals(),
            chronicle.obvious() || inReach,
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
  Optional<AvoidableUnknown> aside() {
    if (claim.verdict() != Claim.Verdict.UNKNOWN || truth.decidable()) {
      return Optional.empty();
    }
    if (interruptedAt != World.NEVER && hindsight.proofAProbeBeforeDeadline()) {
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
    return hindsight.proofEverInReach() ? Optional.of(AvoidableUnknown.FLEETING) : Optional.empty();
  }

  /** Unknown if no mutation was written: then forbidding the restart only prevented the send. */
  private Claim.Verdict verdictIfWritten() {
    return session.chronicle().doubtUntil() < 0 ? Claim.Verdict.UNKNOWN : claim.verdict();
  }

  private void cut(Fault.Victim victim) {
    if (victim == Fault.Victim.RUNNER) {
      session.newest().ifPresent(ModelRunner::die);
    } else if (victim == Fault.Victim.XCODEBUILD) {
      session.newest().ifPresent(life -> life.log().cut());
    } else if (calling) {
      interruptedAt = Math.min(interruptedAt, world.nanoTime());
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
