package dev.truetap.flow.internal.run;

import dev.truetap.Device;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.trace.TraceWriter;
import dev.truetap.tape.internal.run.TapeCapture;

/**
 * One device of a run. Its flows run one after another, on one thread.
 *
 * @param device a name that is the same whenever the same device is meant
 */
public record Lane(String device, Device opened, Recorders recorders, Performers performers) {
  @Override
  public String toString() {
    return device;
  }

  /**
   * What keeps the evidence of a flow on this device.
   *
   * @param video whether each flow is filmed
   */
  public record Recorders(
      ExecutorDevice device, TraceWriter trace, TapeCapture tape, boolean video) {}

  /** Makes the performer for one flow on this device. */
  @FunctionalInterface
  public interface Performers {
    Performer open(Flow flow, FlowFolder folder, Redactor redactor);
  }
}
