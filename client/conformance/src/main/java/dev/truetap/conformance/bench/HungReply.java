package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.internal.contract.Checks;
import java.util.List;

/** A tap whose connection stays open and brings no reply, beside the deadline that it has. */
final class HungReply implements Measurement {
  private static final double TARGET_MILLIS = 5_000;

  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    StubSimulator stub = setup.simulator();
    int taps = setup.size(1, 10);
    Samples hung = new Samples();
    try (Device device = setup.open(stub)) {
      stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "hang").times(taps));
      device.uptime();
      for (int i = 0; i < taps; i++) {
        hung.time(() -> BenchSetup.tap(device));
      }
    }
    assertThat(stub.strikes()).as("replies that hung").hasSize(taps);
    assertThat(stub.count("tap")).as("taps that landed").isEqualTo(taps);
    double deadline = (double) Checks.DEFAULT_TIMEOUT.toMillis();
    return List.of(
        Figure.ofMillis(
                "Hung reply to recovered success, slowest",
                hung.percentile(100),
                "the deadline",
                deadline)
            .atMost(TARGET_MILLIS / deadline));
  }
}
