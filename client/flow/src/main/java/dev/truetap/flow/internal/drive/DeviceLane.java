package dev.truetap.flow.internal.drive;

import dev.truetap.Truetap;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.Problem;
import dev.truetap.flow.internal.run.Lane;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.trace.TraceEvent;
import dev.truetap.internal.trace.TraceRecorder;
import dev.truetap.internal.trace.TraceWriter;
import dev.truetap.tape.internal.run.TapeCapture;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A device that is open for flows. Its runner starts with the first step that needs it. */
public final class DeviceLane implements AutoCloseable {
  private final List<TraceEvent> events;
  private final TraceWriter trace;

  /** It hears only a device that this lane has opened, so flows on any other leave no tape. */
  private final TapeCapture tape = new TapeCapture();

  private final ExecutorDevice device;

  /** Opens the device that the builder describes. */
  public DeviceLane(Truetap builder) {
    this.events = new ArrayList<>();
    this.trace = new TraceWriter();
    this.device =
        ExecutorDevice.of(
            builder.listener(new TraceRecorder(events::add)).listener(trace).listener(tape).open());
  }

  /** Takes an open device, whose owner adds its events to the list, and has the writer listen. */
  public DeviceLane(ExecutorDevice device, List<TraceEvent> events, TraceWriter trace) {
    this.trace = trace;
    this.events = events;
    this.device = device;
  }

  public String name() {
    return device.executor().simulator();
  }

  /** The lane of a run's only device. */
  public Lane lane() {
    return lane(0, false);
  }

  /**
   * The lane whose flows read this number as {@code MAESTRO_SHARD_INDEX}. With {@code video}, each
   * is filmed.
   */
  public Lane lane(int shardIndex, boolean video) {
    return new Lane(
        name(),
        device,
        new Lane.Recorders(device, trace, tape, video),
        (flow, folder, redactor) ->
            new DevicePerformer(device, shardIndex, events, flow, folder, redactor));
  }

  /** The app for flows that name none. */
  public @Nullable String app() {
    return device.options().app();
  }

  /** What this device cannot do of a flow. It sends nothing. */
  public List<Problem> refusals(Flow flow) {
    List<Problem> problems = new ArrayList<>();
    if (flow.app() == null && app() == null) {
      problems.add(
          new Problem(
              Problem.Kind.ERROR,
              flow.root().where(),
              "the header has no appId, and --app is not given"));
    }
    if (!device.executor().hasSimctl()) {
      String message =
          "this step needs simctl; set TRUETAP_RUNNER_DEVICE to the UDID of the runner's simulator";
      flow.steps()
          .filter(step -> step.actions().stream().anyMatch(AppActions::needsSimctl))
          .forEach(step -> problems.add(new Problem(Problem.Kind.ERROR, step.where(), message)));
    }
    return problems;
  }

  @Override
  public void close() {
    device.close();
  }
}
