package dev.truetap.conformance.simulation;

import dev.truetap.internal.dispatch.RunnerLog;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.Observation.LogProgress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** xcodebuild's output for one runner: lines arrive in order, late, or not at all. */
final class ModelLog implements RunnerLog {
  private final ModelClock clock;
  private final int lagMillis;
  private final Set<String> completed = new HashSet<>();
  private final Path path;
  private boolean cut;
  private boolean ended;
  private final Map<String, Long> proofs = new HashMap<>();

  ModelLog(ModelClock clock, int lagMillis, int life) {
    this.path = Path.of("life-" + life + ".log");
    this.clock = clock;
    this.lagMillis = lagMillis;
  }

  void completed(ModelRequest order) {
    deliver(
        () -> {
          completed.add(order.id());
          if (ModelReply.provesByOk(order)) {
            proofs.put(order.id(), clock.nanoTime());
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

  /** When the line that proves this mutation arrived. */
  long proofAt(String commandId) {
    return proofs.getOrDefault(commandId, ModelClock.NEVER);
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

  /** It names the log, and no file. */
  @Override
  public Path path() {
    return path;
  }

  @Override
  public Observation.LogRead search(String commandId) {
    return new Observation.LogRead(
        completed.contains(commandId), ended ? LogProgress.ENDED : LogProgress.GROWING);
  }
}
