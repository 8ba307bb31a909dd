package dev.truetap.conformance.tape;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.Rect;
import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.bench.InterleavedTimer;
import dev.truetap.conformance.bench.Samples;
import dev.truetap.tape.internal.format.Tape;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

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

  /**
   * How long two tapes take to open and to replay to a real client, over a socket. JVM starts are
   * left out, since they would flatter the ratio.
   *
   * @param commands of the short tape; the long one has ten times as many
   */
  private record ReplayTime(int commands, long shortMillis, long longMillis, double ratio) {
    private static final int ROUNDS = 5;
    private static final int NODES = 30;

    /** The medians of interleaved rounds, after one to warm up. */
    static ReplayTime measure(Path folder, int commands, long seed) throws Exception {
      Path small = record(folder.resolve("short.tape"), commands);
      Path large = record(folder.resolve("long.tape"), commands * 10);
      InterleavedTimer race = new InterleavedTimer(new Random(seed));
      Samples smalls = race.time(() -> replay(small, commands));
      Samples larges = race.time(() -> replay(large, commands * 10));
      race.run(1, ROUNDS);
      return new ReplayTime(
          commands,
          (long) smalls.median(),
          (long) larges.median(),
          larges.median() / smalls.median());
    }

    /** Looks, and taps where the screen says: a wrong reply leads to a miss. */
    private static void browse(Device device, int commands) {
      for (int i = 0; i < commands / 2; i++) {
        Rect first = device.snapshot().nodes().get(0).rect();
        device.tap(first.x(), first.y());
      }
    }

    private static Path record(Path path, int commands) {
      AtomicInteger screens = new AtomicInteger();
      return ProxiedDevice.record(
          path,
          device -> browse(device, commands),
          (command, data) -> {
            if (command.equals("snapshot")) {
              fill(data.putArray("nodes"), screens.getAndIncrement());
            }
          });
    }

    private static void fill(ArrayNode nodes, int screen) {
      for (int i = 0; i < NODES; i++) {
        ObjectNode node = nodes.addObject().put("index", i).put("depth", 0).put("type", "Cell");
        node.put("label", "Row " + i + " of screen " + screen).put("enabled", true);
        node.putObject("rect")
            .put("x", screen % 390)
            .put("y", screen / 390 + i)
            .put("width", 390)
            .put("height", 28);
      }
    }

    private static void replay(Path path, int commands) {
      try (Tape tape = Tape.open(path);
          ProxiedDevice proxied = ProxiedDevice.replaying(tape, path.resolveSibling("home"))) {
        browse(proxied.device(), commands);
      }
    }
  }
}
