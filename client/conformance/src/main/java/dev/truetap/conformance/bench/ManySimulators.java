package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.conformance.Harness;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sixteen simulators with a thread each, beside one, when every tap takes the runner 50 ms. */
final class ManySimulators implements Measurement {
  private static final int COMMAND_MILLIS = 50;

  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    int count = setup.size(2, 16);
    int warmUp = setup.size(1, 1_000);
    int rounds = setup.size(1, 8);
    int taps = setup.size(2, 30);
    List<StubSimulator> stubs = Stream.generate(setup::simulator).limit(count).toList();
    List<Device> devices = stubs.stream().map(setup::open).toList();
    try {
      tap(devices, warmUp);
      for (StubSimulator stub : stubs) {
        stub.inject(
            StubFault.on("tap", StubFault.Phase.AFTER_ACCEPT, "delay")
                .with("millis", COMMAND_MILLIS)
                .always());
      }
      InterleavedTimer timer = new InterleavedTimer(setup.random());
      Samples many = timer.time(() -> tap(devices, taps));
      Samples one = timer.time(() -> tap(devices.subList(0, 1), taps));
      timer.run(0, rounds);
      assertThat(stubs.stream().mapToInt(stub -> stub.strikes().size()).sum())
          .as("taps that were delayed")
          .isEqualTo((count + 1) * rounds * taps);
      return List.of(
          new Figure(
                  count + " simulators at once, " + COMMAND_MILLIS + " ms a command",
                  count * taps * 1000.0 / many.median(),
                  "one simulator",
                  taps * 1000.0 / one.median(),
                  "taps/s",
                  null)
              .atLeast(14));
    } finally {
      devices.forEach(Device::close);
    }
  }

  private static void tap(List<Device> devices, int times)
      throws InterruptedException, ExecutionException {
    List<Callable<Object>> runs = new ArrayList<>();
    for (Device device : devices) {
      runs.add(
          Executors.callable(() -> IntStream.range(0, times).forEach(i -> BenchSetup.tap(device))));
    }
    Harness.inParallel(runs);
  }
}
