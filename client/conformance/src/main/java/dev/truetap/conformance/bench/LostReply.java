package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Attempt;
import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import java.util.ArrayList;
import java.util.List;

/** A tap whose connection closes in place of its reply, and a healthy tap, on one device. */
final class LostReply implements Measurement {
  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    StubSimulator stub = setup.simulator();
    int warmUp = setup.size(0, 200);
    int measured = setup.size(1, 100);
    int tapsInTurn = setup.size(2, 40);
    StubFault loss = StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close").times(tapsInTurn);
    try (Device device = setup.open(stub)) {
      InterleavedTimer timer = new InterleavedTimer(setup.random());
      Samples healthy = timer.enter(samples -> tap(device, tapsInTurn, samples, "tap"));
      Samples lost =
          timer.enter(
              samples -> {
                stub.inject(loss);
                tap(device, tapsInTurn, samples, "tap", "status");
              });
      timer.run(warmUp, measured);
      assertThat(stub.count("tap"))
          .as("taps that landed")
          .isEqualTo(2 * tapsInTurn * (warmUp + measured));
      return List.of(
          Figure.ofMillis(
                  "Lost reply to recovered success, median",
                  lost.median(),
                  "a healthy tap",
                  healthy.median())
              .atMost(5));
    }
  }

  /** The policy pauses only before a repeat, so these very attempts mean that it did not sleep. */
  private static void tap(Device device, int count, Samples samples, String... attempts)
      throws Exception {
    device.uptime(); // The stub reads its fault script now, and not in a timed tap.
    List<Receipt> receipts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      samples.time(() -> receipts.add(BenchSetup.tap(device)));
    }
    for (Receipt receipt : receipts) {
      assertThat(receipt.attempts().stream().map(Attempt::command)).containsExactly(attempts);
    }
  }
}
