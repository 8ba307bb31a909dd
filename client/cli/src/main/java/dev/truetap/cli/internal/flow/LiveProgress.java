package dev.truetap.cli.internal.flow;

import dev.truetap.cli.internal.Invocation;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.report.StepReport;
import dev.truetap.flow.internal.run.Progress;

/**
 * Tells of each step on stderr as it ends.
 *
 * @param interleaved whether several flows run at once, so that each line must name its own
 */
record LiveProgress(Invocation in, boolean interleaved) implements Progress {
  @Override
  public void flowBegins(Manifest.Entry flow, String device, boolean resumed) {
    in.progress(
        (interleaved ? tag(flow) : "")
            + flow.name()
            + (resumed ? " goes on, on " : " begins on ")
            + device);
  }

  @Override
  public void stepEnded(Manifest.Entry flow, StepReport step) {
    step.lines().forEach(line -> in.progress((interleaved ? tag(flow) : "  ") + line));
  }

  private static String tag(Manifest.Entry flow) {
    return "[" + flow.id() + "] ";
  }
}
