package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Attempt;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.TruetapException;
import java.util.ArrayList;
import java.util.List;

/** A tap that is dropped before the journal hears of it, and a healthy tap, on one device. */
final class DroppedRequest implements Measurement {
  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    StubSimulator stub = setup.simulator();
    int warmUp = setup.size(0, 200);
    int measured = setup.size(1, 100);
    int tapsInTurn = setup.size(2, 40);
    try (Device device = setup.open(stub)) {
      InterleavedTimer timer = new InterleavedTimer(setup.random());
      Samples healthy = timer.enter(samples -> tap(device, tapsInTurn, samples));
      Samples dropped = timer.enter(samples -> drop(stub, device, tapsInTurn, samples));
      timer.run(warmUp, measured);
      assertThat(stub.count("tap"))
          .as("taps that landed")
          .isEqualTo(tapsInTurn * (warmUp + measured));
      return List.of(
          Figure.ofMillis(
                  "Dropped request to its no, median",
                  dropped.median(),
                  "a healthy tap",
                  healthy.median())
              .atMost(10));
    }
  }

  private static void tap(Device device, int count, Samples samples) throws Exception {
    device.uptime();
    for (int i = 0; i < count; i++) {
      samples.time(() -> BenchSetup.tap(device));
    }
  }

  private static void drop(StubSimulator stub, Device device, int count, Samples samples)
      throws Exception {
    stub.inject(StubFault.on("tap", StubFault.Phase.BEFORE_ACCEPT, "close").times(count));
    device.uptime(); // The stub reads its fault script now, and not in a timed tap.
    List<TruetapException> errors = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      samples.time(
          () ->
              errors.add(
                  catchThrowableOfType(TruetapException.class, () -> BenchSetup.tap(device))));
    }
    for (TruetapException error : errors) {
      assertThat(error.dispatched()).isEqualTo(Dispatched.NO);
      assertThat(error.details().attempts().stream().map(Attempt::command))
          .containsSubsequence("tap", "status", "fence");
    }
  }
}
