package dev.truetap.conformance.tape;

import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import java.util.Locale;
import java.util.Objects;

/** Measures that replay takes time in proportion to a tape, and memory in no proportion to it. */
public final class ReplayScalingCheck implements Check {
  /** Linear gives 10, and quadratic 100. */
  private static final double WORST_RATIO = 15;

  private record Figures(ReplayTime time, ReplayHeap heap) {}

  @Override
  public String name() {
    return "tape-scaling";
  }

  @Override
  public String summary() {
    return "Replay time for a tape ten times as long, and 1,000 screenshots in a 128 MB heap.";
  }

  @Override
  public Result run(Context context) throws Exception {
    ReplayTime time =
        ReplayTime.measure(context.folder(), Math.max(2, context.size(500, 2_000)), context.seed());
    context.say("screenshots");
    int kilobytes = context.count("screenshotKb", 1024);
    ReplayHeap heap = ReplayHeap.measure(context.folder(), 1_000, kilobytes << 10, 128);
    String text =
        String.format(
            Locale.ROOT,
            "%,d commands replay in %,d ms, and %,d in %,d ms: %.1f times as long.%n"
                + "%,d screenshots, a tape of %,d MB, in a heap of %d MB: %s",
            time.commands(),
            time.shortMillis(),
            time.commands() * 10,
            time.longMillis(),
            time.ratio(),
            heap.screenshots(),
            heap.tapeMegabytes(),
            heap.heapMegabytes(),
            Objects.requireNonNullElse(heap.error(), "each came back as recorded."));
    return new Result(
        time.ratio() <= WORST_RATIO && heap.error() == null, text, new Figures(time, heap));
  }
}
