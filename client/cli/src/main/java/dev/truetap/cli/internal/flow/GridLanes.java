package dev.truetap.cli.internal.flow;

import dev.truetap.Truetap;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.run.Lane;
import dev.truetap.internal.contract.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The simulators that a run takes from a Grid. It begins with the first, while the others queue.
 */
final class GridLanes {
  static final int MOST = 100;

  private final Invocation in;
  private final String url;
  private final @Nullable String app;

  // Guarded by this.
  private final List<DeviceLane> opened = new ArrayList<>();
  private boolean closed;

  GridLanes(Invocation in, String url, @Nullable String app) {
    this.in = in;
    this.url = url;
    this.app = app;
    in.closeAtEnd(this::close);
  }

  /** Waits for each of these simulators or, if none is named, for any one. */
  List<DeviceLane> first(List<String> udids) {
    return udids.isEmpty() ? List.of(open(null)) : udids.stream().map(this::open).toList();
  }

  /** Asks for more simulators, whose lanes have the shard indexes from the first to the last. */
  List<FutureTask<Lane>> more(int firstIndex, int lastIndex, boolean video) {
    List<FutureTask<Lane>> lanes =
        IntStream.rangeClosed(firstIndex, lastIndex)
            .mapToObj(index -> new FutureTask<>(() -> another().lane(index, video)))
            .toList();
    for (FutureTask<Lane> lane : lanes) {
      Thread waiting = new Thread(lane, "truetap-grid-queue");
      waiting.setDaemon(true);
      waiting.start();
    }
    return lanes;
  }

  private DeviceLane another() {
    try {
      return open(null);
    } catch (Failure failure) {
      if (!Thread.currentThread().isInterrupted()) {
        in.progress("warning: the run goes on with one simulator fewer. " + failure.what());
      }
      throw failure;
    }
  }

  private DeviceLane open(@Nullable String udid) {
    Truetap builder = in.onGrid(url, udid);
    DeviceLane device = new DeviceLane(app == null ? builder : builder.app(app));
    synchronized (this) {
      opened.add(device);
      if (closed) {
        device.close();
      }
    }
    return device;
  }

  private synchronized void close() {
    closed = true;
    opened.forEach(DeviceLane::close);
  }
}
