package dev.truetap.conformance.simulation;

import dev.truetap.internal.dispatch.RunnerLog;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.Observation.LogProgress;
import java.util.HashSet;
import java.util.Set;

/** xcodebuild's output for one runner: lines arrive in order, late, or not at all. */
final class ModelLog implements RunnerLog {
  private final ModelClock clock;
  private final int lagMillis;
  private final Set<String> completed = new HashSet<>();
  private boolean cut;
  private boolean ended;
  private long proofAt = ModelClock.NEVER;

  ModelLog(ModelClock clock, int lagMillis) {
    this.clock = clock;
    this.lagMillis = lagMillis;
  }

  void completed(ModelRequest order) {
    deliver(
        () -> {
          completed.add(order.id());
          if (ModelReply.provesByOk(order)) {
            proofAt = Math.min(proofAt, clock.nanoTime());
          }
        });
  }

  /** xcodebuild sees that its runner has died, and says so. */
  void end() {
    deliver(() -> ended = true);
  }

  /** xcodebuild is killed, with whatever it had yet to print. */
  void cut() {
    cut = true;
  }

  /** When the first line that proves a mutation arrived. */
  long proofAt() {
    return proofAt;
  }

  private void deliver(Runnable line) {
    clock.after(
        lagMillis,
        () -> {
          if (!cut) {
            line.run();
          }
        });
  }

  @Override
  public Observation.LogRead search(String commandId) {
    return new Observation.LogRead(
        completed.contains(commandId), ended ? LogProgress.ENDED : LogProgress.GROWING);
  }
}
