package dev.truetap.stub.internal.runner;

import dev.truetap.stub.internal.fault.Fault;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The faults that one request will meet, in order, and the way to announce that one fires.
 *
 * @param cleared whether the script has been cleared since the request arrived
 */
record FaultPlan(List<Fault> faults, Consumer<Fault> announcer, BooleanSupplier cleared) {
  /** For a touch that no scripted fault is aimed at. */
  static final FaultPlan NONE = new FaultPlan(List.of(), fault -> {}, () -> false);

  /** Call before the fault acts. */
  void fire(Fault fault) {
    announcer.accept(fault);
  }

  @Nullable Fault find(Fault.Action action) {
    for (Fault fault : faults) {
      if (fault.action() == action) {
        return fault;
      }
    }
    return null;
  }

  /** Fires the fault with this action, if there is one, and returns it. */
  @Nullable Fault strike(Fault.Action action) {
    Fault fault = find(action);
    if (fault != null) {
      fire(fault);
    }
    return fault;
  }

  /** The faults for one step of a sequence: those that name this step. */
  FaultPlan atStep(int step) {
    return new FaultPlan(
        faults.stream().filter(fault -> fault.step() == step).toList(), announcer, cleared);
  }

  /** The fault that the connection's own thread carries out at this phase. */
  @Nullable Fault onConnection(Fault.Phase phase) {
    for (Fault fault : faults) {
      if (fault.phase() == phase
          && fault.action().scope() != Fault.Scope.ANSWER
          && !fault.holdsQueue()) {
        return fault;
      }
    }
    return null;
  }

  boolean journal(String flag) {
    for (Fault fault : faults) {
      if (fault.journal().equals(flag)) {
        return true;
      }
    }
    return false;
  }

  boolean logs() {
    for (Fault fault : faults) {
      if (!fault.log()) {
        return false;
      }
    }
    return true;
  }
}
