package dev.truetap.internal.dispatch;

import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.process.GracefulStop;
import org.jspecify.annotations.Nullable;

/** What one call has performed so far, from which follows the verdict of the whole call. */
final class StepCount {
  private final StepLog log;
  private int performed;

  /** A mutation may be on its way, and has no verdict yet. */
  private boolean inFlight;

  /** An earlier step ended {@code unknown}. */
  private boolean inDoubt;

  StepCount(StepLog log) {
    this.log = log;
  }

  int performed() {
    return performed;
  }

  boolean inDoubt() {
    return inDoubt;
  }

  /** Whether the steps outlive the call, as they do under a key. */
  boolean isStored() {
    return !log.equals(StepLog.NONE);
  }

  Dispatched dispatched() {
    Dispatched unperformed = inDoubt ? Dispatched.UNKNOWN : Dispatched.NO;
    return performed > 0 ? Dispatched.YES : unperformed;
  }

  /** Writes a step down. The check comes after that sync, during which much may have changed. */
  void intend(Runnable lastCheck, Intent intent) {
    if (!GracefulStop.maySend()) {
      throw Failure.from(new InterruptedException());
    }
    log.intend(intent, performed);
    lastCheck.run();
    inFlight = true;
  }

  /** Takes up an earlier call whose last step has no verdict. */
  void resume(int performedBefore, boolean afterDoubt) {
    performed = performedBefore;
    inDoubt = afterDoubt;
    inFlight = true;
  }

  void notWritten() {
    inFlight = false;
    if (!inDoubt) {
      log.close(performed);
    }
  }

  /** Counts the outcome of the step in flight, and leaves its intent open. */
  void add(int steps, boolean doubt) {
    performed += steps;
    inDoubt |= doubt;
    inFlight = false;
  }

  /** Books the verdict of a mutating step, and throws its failure if it has one. */
  void record(int stepsPerformed, @Nullable Failure failure, boolean last) {
    boolean wasSent = inFlight;
    add(stepsPerformed, failure != null && failure.dispatched() == Dispatched.UNKNOWN);
    // The last step's intent stays open until the result is stored, so a crash can still succeed.
    if (wasSent && !inDoubt && !(last && stepsPerformed > 0)) {
      log.close(performed);
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Moves the failure of one step under the row that is true of the whole call. */
  Failure disclose(Failure failure) {
    Failure step = failure.with(facts -> facts.completedSteps(performed));
    if (performed > 0 && step.dispatched() != Dispatched.YES) {
      return step.under(
          "sequence".equals(step.details().command())
              ? Row.SERIES_LATER_CHUNK_REFUSED
              : Row.EARLIER_STEP_PERFORMED);
    }
    if (step.dispatched() != Dispatched.NO) {
      return step;
    }
    if (inFlight) {
      return step.under(
          step.is(Row.INTERRUPTED_BEFORE_SEND)
              ? Row.INTERRUPTED_AFTER_WRITE
              : Row.INTERNAL_ERROR_AFTER_WRITE);
    }
    return inDoubt ? step.under(Row.EARLIER_STEP_UNKNOWN) : step;
  }
}
