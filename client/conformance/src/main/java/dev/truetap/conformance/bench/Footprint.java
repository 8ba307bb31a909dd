package dev.truetap.conformance.bench;

import dev.truetap.StubSimulator;
import dev.truetap.conformance.Grid;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What this process holds at one moment.
 *
 * @param heapKib the heap in use after a full collection
 * @param processes its descendants, and the runners that have been detached from it
 */
record Footprint(long heapKib, long threads, long descriptors, long processes) {
  /**
   * How much may be added and still count as flat. Pools make threads and descriptors come and go.
   * A full soak shows a leak of 8 bytes a call, or of one thread or descriptor a restart.
   */
  static final Footprint SLACK = new Footprint(384, 3, 3, 0);

  static Footprint now(StubSimulator stub) throws IOException {
    ManagementFactory.getMemoryMXBean().gc();
    long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    try (Stream<Path> descriptors = Files.list(Path.of("/dev/fd"))) {
      return new Footprint(
          heap / 1024,
          ManagementFactory.getThreadMXBean().getThreadCount(),
          descriptors.count(),
          Stream.concat(ProcessHandle.current().descendants(), BenchSetup.processesOf(stub))
              .distinct()
              .count());
    }
  }

  /** The median of each count. */
  static Footprint median(List<Footprint> samples) {
    return new Footprint(
        median(samples, Footprint::heapKib),
        median(samples, Footprint::threads),
        median(samples, Footprint::descriptors),
        median(samples, Footprint::processes));
  }

  private static long median(List<Footprint> samples, ToLongFunction<Footprint> count) {
    return samples.stream().mapToLong(count).sorted().toArray()[samples.size() / 2];
  }

  boolean isFlatSince(Footprint earlier) {
    return heapKib <= earlier.heapKib + SLACK.heapKib
        && threads <= earlier.threads + SLACK.threads
        && descriptors <= earlier.descriptors + SLACK.descriptors
        && processes <= earlier.processes + SLACK.processes;
  }

  void addTo(Grid grid, String name) {
    grid.row(name, heapKib, threads, descriptors, processes);
  }
}
