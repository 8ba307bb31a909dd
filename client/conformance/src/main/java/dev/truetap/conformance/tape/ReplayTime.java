package dev.truetap.conformance.tape;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.Rect;
import dev.truetap.conformance.bench.Race;
import dev.truetap.conformance.bench.Samples;
import dev.truetap.tape.internal.format.Tape;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * How long two tapes take to open and to replay to a real client, over a socket. JVM starts are
 * left out, since they would flatter the ratio.
 *
 * @param commands of the short tape; the long one has ten times as many
 */
record ReplayTime(int commands, long shortMillis, long longMillis, double ratio) {
  private static final int ROUNDS = 5;
  private static final int NODES = 30;

  /** The medians of interleaved rounds, after one to warm up. */
  static ReplayTime measure(Path folder, int commands, long seed) throws Exception {
    Path small = record(folder.resolve("short.tape"), commands);
    Path large = record(folder.resolve("long.tape"), commands * 10);
    Race race = new Race(new Random(seed));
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
    return Proxied.record(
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
        Proxied proxied = Proxied.replaying(tape, path.resolveSibling("home"))) {
      browse(proxied.device(), commands);
    }
  }
}
