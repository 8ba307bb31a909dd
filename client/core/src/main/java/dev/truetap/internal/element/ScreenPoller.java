package dev.truetap.internal.element;

import dev.truetap.SnapshotOptions;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.time.Durations;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;

/** Reads the screen again and again inside one call, with growing pauses in between. */
final class ScreenPoller {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(25);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

  /** The least time that a last read is given, so that the deadline does not cut it short. */
  private static final Duration LAST_READ = Duration.ofMillis(500);

  private final Call call;
  private final Request snapshot;
  private Duration pause = FIRST_PAUSE;
  private Duration lastRead = Duration.ZERO;

  ScreenPoller(Call call, Requests requests) {
    this.call = call;
    this.snapshot = requests.snapshot(SnapshotOptions.ALL);
  }

  ElementTree read() throws InterruptedException {
    long start = call.clock().nanoTime();
    ElementTree tree = new ElementTree(call.saw(Replies.snapshot(call.send(snapshot))));
    lastRead = Duration.ofNanos(call.clock().nanoTime() - start);
    return tree;
  }

  /** Sleeps, unless that would leave too little time to read and then act. */
  boolean pause() throws InterruptedException {
    Duration now = pause;
    pause = Durations.min(pause.multipliedBy(2), LONGEST_PAUSE);
    return !call.observer().endsWait() && call.pause(now);
  }

  /** Sleeps, unless that would leave too little time for one more read. */
  boolean pauseForRead() throws InterruptedException {
    if (pause()) {
      return true;
    }
    Duration needed = LAST_READ.plus(lastRead.multipliedBy(4)).plus(pause);
    if (call.observer().endsWait() || Durations.shorter(call.remaining(), needed)) {
      return false;
    }
    call.clock().sleep(pause);
    return true;
  }
}
