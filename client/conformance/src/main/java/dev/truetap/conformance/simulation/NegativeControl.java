package dev.truetap.conformance.simulation;

import dev.truetap.DispatchListener;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Violation;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.time.Clock;
import java.util.function.Supplier;

/** Clients that are wrong in one way each. An oracle that passes one of them proves nothing. */
enum NegativeControl implements Client {
  ALWAYS_RETRIES(Violation.DOUBLED_EFFECT),
  RETRIES_ONCE_UNKNOWN(Violation.SENT_TWICE),
  ALWAYS_SAYS_NO(Violation.FALSE_NO),
  /** Takes a closed fence for proof, whatever has become of the runner. */
  FENCES_WITHOUT_A_WITNESS(Violation.FALSE_NO),
  /** Repeats a call without its key. */
  DROPS_ITS_KEY(Violation.DOUBLED_EFFECT),
  ALWAYS_SAYS_YES(Violation.FALSE_YES),
  /** Says {@code unknown} only after giving up at a third of its time. */
  GIVES_UP_EARLY(Violation.NEEDLESS_UNKNOWN),
  IGNORES_DEADLINE(Violation.MISSED_DEADLINE),
  IGNORES_BUDGET(Violation.OVERSPENT_BUDGET);

  private static final int TRIES = 3;

  private final Violation violation;

  NegativeControl(Violation violation) {
    this.violation = violation;
  }

  /** What it must be caught for. */
  Violation violation() {
    return violation;
  }

  @Override
  public Claim call(Schedule schedule, Session session, Clock clock, DispatchListener listener) {
    if (session instanceof ModelSession model) {
      if (this == FENCES_WITHOUT_A_WITNESS) {
        model.forgeWitnesses();
      } else if (this == DROPS_ITS_KEY && model.record().use() > 0) {
        model.caller().dropKey();
      }
    }
    Supplier<Claim> attempt = () -> TRUETAP.call(bend(schedule), session, clock, listener);
    Claim claim = attempt.get();
    if (claim.verdict() == Claim.Verdict.SUCCESS) {
      return claim;
    }
    return switch (this) {
      case ALWAYS_RETRIES -> {
        for (int tries = 1; tries < TRIES && claim.verdict() != Claim.Verdict.SUCCESS; tries++) {
          claim = attempt.get();
        }
        yield claim;
      }
      case RETRIES_ONCE_UNKNOWN -> claim.verdict() == Claim.Verdict.UNKNOWN ? attempt.get() : claim;
      case ALWAYS_SAYS_NO -> Claim.of(Claim.Verdict.NO);
      case ALWAYS_SAYS_YES -> Claim.of(Claim.Verdict.YES);
      default -> claim;
    };
  }

  private Schedule bend(Schedule schedule) {
    return switch (this) {
      case GIVES_UP_EARLY -> schedule.withTimeout(1 + schedule.timeoutMillis() / 3);
      case IGNORES_DEADLINE -> schedule.withTimeout(schedule.timeoutMillis() + 1_000);
      case IGNORES_BUDGET -> schedule.withRestarts(schedule.restarts() + 1);
      default -> schedule;
    };
  }
}
