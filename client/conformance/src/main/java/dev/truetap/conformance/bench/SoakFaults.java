package dev.truetap.conformance.bench;

import static dev.truetap.StubFault.Phase.AFTER_ACCEPT;
import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;
import static dev.truetap.StubFault.Phase.MID_REPLY;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The soak's faults, each with the calls that meet it. They come round in turn. */
final class SoakFaults {
  /** A fault that leaves the client waiting lasts as long as the deadline. */
  private static final Duration SHORT = Duration.ofMillis(400);

  private static final List<StubFault> ON_TAP =
      List.of(
          StubFault.on("tap", AFTER_EFFECT, "close"),
          StubFault.on("tap", BEFORE_ACCEPT, "error").with("code", "RUNNER_BUSY"),
          StubFault.on("tap", AFTER_ACCEPT, "reset"),
          StubFault.on("tap", MID_REPLY, "close"),
          StubFault.on("tap", AFTER_EFFECT, "garbage"),
          StubFault.on("tap", AFTER_EFFECT, "http"),
          StubFault.on("tap", AFTER_EFFECT, "reset").with("journal", "noReply"),
          StubFault.on("tap", AFTER_EFFECT, "error").with("code", "XCTEST_RECORDED_FAILURE"));

  private static final List<StubFault> ON_READ =
      List.of(
          StubFault.on("snapshot", BEFORE_ACCEPT, "close"),
          StubFault.on("snapshot", MID_REPLY, "reset"),
          StubFault.on("snapshot", BEFORE_ACCEPT, "error").with("code", "RUNNER_BUSY"));

  private static final List<StubFault> UNTIL_DEADLINE =
      List.of(
          StubFault.on("tap", BEFORE_ACCEPT, "close"), StubFault.on("tap", AFTER_EFFECT, "hang"));

  private final StubSimulator stub;
  private final VerdictCounts counts;
  private int faults;
  private int deaths;

  SoakFaults(StubSimulator stub, VerdictCounts counts) {
    this.stub = stub;
    this.counts = counts;
  }

  /** A fault that the runner survives. */
  void fault(Device device) {
    int round = faults / 10;
    int turn = faults++ % 10;
    if (turn < ON_TAP.size()) {
      stub.inject(ON_TAP.get(turn));
      counts.tap(device);
    } else if (turn == ON_TAP.size()) {
      stub.inject(ON_READ.get(round % ON_READ.size()));
      counts.read(device::snapshot);
    } else {
      stub.inject(UNTIL_DEADLINE.get(round % UNTIL_DEADLINE.size()));
      counts.tap(device.withTimeout(SHORT));
      stub.inject(StubFault.of("clear")); // On a busy machine, the tap may have had no time.
    }
  }

  /** Something that costs a restart. */
  void death(Device device) throws IOException {
    switch (deaths++ % 4) {
      case 0 -> stub.inject(StubFault.on("tap", AFTER_EFFECT, "die"));
      case 1 -> BenchSetup.kill(stub);
      case 2 ->
          stub.inject(StubFault.on("tap", BEFORE_ACCEPT, "error").with("code", "RUNNER_WEDGED"));
      default -> {
        // The session stays on the curl route for as long as this runner lives.
        stub.inject(StubFault.of("blockDirect"));
        for (int i = 0; i < 5; i++) {
          counts.tap(device);
        }
        BenchSetup.kill(stub);
        stub.inject(StubFault.of("clear"));
      }
    }
    counts.tap(device);
    counts.tap(device);
  }
}
