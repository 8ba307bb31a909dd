package dev.truetap.conformance.oracle;

import java.util.EnumSet;
import java.util.Set;

/**
 * Compares what a client said with what happened, and lists the broken promises. The simulation,
 * the socket check and the arms all use it.
 */
public final class Oracle {
  private Oracle() {}

  public static Set<Violation> judge(Claim claim, Truth truth) {
    Set<Violation> found = EnumSet.noneOf(Violation.class);
    int performed = 0;
    for (int effects : truth.effects()) {
      performed += Math.min(effects, 1);
      flag(found, Violation.DOUBLED_EFFECT, effects > 1);
    }
    Claim.Verdict verdict = claim.verdict();
    flag(found, Violation.SENT_TWICE, truth.mostArrivals() > 1);
    flag(found, Violation.FALSE_NO, verdict == Claim.Verdict.NO && performed > 0);
    flag(
        found,
        Violation.FALSE_YES,
        claim.steps() > performed
            || (verdict == Claim.Verdict.YES && performed == 0)
            || (verdict == Claim.Verdict.SUCCESS && performed < truth.effects().size()));
    flag(found, Violation.NEEDLESS_UNKNOWN, verdict == Claim.Verdict.UNKNOWN && truth.decidable());
    flag(found, Violation.MISSED_DEADLINE, truth.late());
    flag(found, Violation.OVERSPENT_BUDGET, truth.overspent());
    return found;
  }

  private static void flag(Set<Violation> found, Violation violation, boolean happened) {
    if (happened) {
      found.add(violation);
    }
  }
}
