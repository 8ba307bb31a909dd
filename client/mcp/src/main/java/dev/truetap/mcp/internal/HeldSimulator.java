package dev.truetap.mcp.internal;

import dev.truetap.Target;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.export.Export;
import dev.truetap.internal.export.RecordedStep;
import dev.truetap.internal.export.StepRecorder;
import dev.truetap.internal.pool.Lease;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One simulator that the server has used, with what it knows of it. That outlasts a release. */
final class HeldSimulator {
  private final String identity;
  private final ScreenViews views = new ScreenViews();
  private final List<RecordedStep> steps = new ArrayList<>();
  private final Secrets secrets;
  private Lease<Target> lease;
  private StepRecorder recorder;
  private boolean held = true;
  private @Nullable String app;

  HeldSimulator(String identity, Lease<Target> lease, Secrets secrets) {
    this.identity = identity;
    this.lease = lease;
    this.secrets = secrets;
    this.recorder = recorder(lease, secrets, this::record);
  }

  private static StepRecorder recorder(
      Lease<Target> lease, Secrets secrets, Consumer<RecordedStep> steps) {
    return new StepRecorder(ExecutorDevice.of(lease.device()).executor(), secrets::nameOf, steps);
  }

  String identity() {
    return identity;
  }

  Target target() {
    return lease.simulator();
  }

  ScreenViews views() {
    return views;
  }

  /** The device, on the app that was last launched or activated. */
  ExecutorDevice device() {
    return recorder.around(unrecordedDevice());
  }

  /** The same, for what an export is not to have. */
  ExecutorDevice unrecordedDevice() {
    ExecutorDevice device = ExecutorDevice.of(lease.device());
    return app == null ? device : device.withApp(app);
  }

  /** Erasing the app's data undoes the steps before it, so a recording begins there. */
  void record(RecordedStep step) {
    if (step.kind() == RecordedStep.Kind.CLEAR_STATE) {
      Set<RecordedStep.Kind> lasting =
          Set.of(RecordedStep.Kind.LOCATION, RecordedStep.Kind.APPEARANCE);
      steps.removeIf(earlier -> !lasting.contains(earlier.kind()));
    }
    if (steps.size() < Export.MOST_STEPS) {
      steps.add(step);
    } else {
      steps.set(steps.size() - 1, RecordedStep.other("all beyond " + Export.MOST_STEPS + " steps"));
    }
  }

  List<RecordedStep> steps() {
    recorder.flush();
    return List.copyOf(steps);
  }

  void forgetSteps() {
    steps.clear();
  }

  void turnTo(String bundleId) {
    app = bundleId;
  }

  boolean hasTurned() {
    return app != null;
  }

  boolean held() {
    return held;
  }

  void hold(Lease<Target> again) {
    recorder.flush();
    recorder = recorder(again, secrets, this::record);
    lease = again;
    held = true;
  }

  /** Ends the runner, and leaves the simulator to others. */
  void release() {
    held = false;
    lease.close();
  }
}
