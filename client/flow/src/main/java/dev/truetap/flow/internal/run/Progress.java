package dev.truetap.flow.internal.run;

import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.report.internal.StepReport;
import java.util.function.Consumer;

/** Hears of a run as it goes, from the thread of each device. */
public interface Progress {
  Progress SILENT = new Progress() {};

  default void flowBegins(Manifest.Entry flow, String device, boolean resumed) {}

  default void stepEnded(Manifest.Entry flow, StepReport step) {}

  /** Tells of each step as it ends. If flows run side by side, each line names its own. */
  record Printed(Consumer<String> out, boolean sideBySide) implements Progress {
    @Override
    public void flowBegins(Manifest.Entry flow, String device, boolean resumed) {
      String tag = sideBySide ? "[" + flow.id() + "] " : "";
      out.accept(tag + flow.name() + (resumed ? " goes on, on " : " begins on ") + device);
    }

    @Override
    public void stepEnded(Manifest.Entry flow, StepReport step) {
      step.lines().forEach(line -> out.accept((sideBySide ? "[" + flow.id() + "] " : "  ") + line));
    }
  }
}
