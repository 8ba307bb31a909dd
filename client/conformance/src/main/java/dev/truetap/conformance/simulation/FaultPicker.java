package dev.truetap.conformance.simulation;

import dev.truetap.StubFault;
import dev.truetap.conformance.simulation.Fault.Strike;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the faults that each request meets, by the stub's rules: at most one a phase, in order. */
final class FaultPicker {
  private static final StubFault.Phase[] PHASES = StubFault.Phase.values();

  private final List<Strike> strikes;
  private final int[] met;

  FaultPicker(Schedule schedule) {
    strikes = schedule.faults(Strike.class);
    met = new int[strikes.size()];
  }

  List<Strike> pick(ModelRequest order) {
    List<Strike> strikes = new ArrayList<>();
    boolean connected = true;
    for (StubFault.Phase phase : PHASES) {
      Strike strike = choose(order, phase, connected);
      if (strike == null) {
        continue;
      }
      strikes.add(strike);
      connected &= strike.kind().reach() != Fault.Kind.Reach.CONNECTION;
      boolean dropped =
          !connected && phase == StubFault.Phase.BEFORE_ACCEPT && strike.kind() != Fault.Kind.LATE;
      if (dropped || strike.kind().reach() == Fault.Kind.Reach.PROCESS) {
        break;
      }
    }
    return strikes;
  }

  /** Whether no such request can be expected to get through, however often it is sent. */
  boolean silences(Fault.RequestType type) {
    return strikes.stream().anyMatch(strike -> strike.type() == type && strike.times() < 0);
  }

  private @Nullable Strike choose(ModelRequest order, StubFault.Phase phase, boolean connected) {
    Strike chosen = null;
    for (int i = 0; i < met.length; i++) {
      Strike strike = strikes.get(i);
      boolean reachable = connected || strike.kind().reach() != Fault.Kind.Reach.CONNECTION;
      boolean aimed =
          strike.type() == order.type()
              && (order.sequence() || strike.kind() != Fault.Kind.FAIL_STEP);
      if (!aimed || strike.phase() != phase || !reachable) {
        continue;
      }
      if (met[i] < strike.skip()) {
        met[i]++;
      } else if (chosen == null
          && (strike.times() < 0 || met[i] < strike.skip() + strike.times())) {
        met[i]++;
        chosen = strike;
      }
    }
    return chosen;
  }
}
