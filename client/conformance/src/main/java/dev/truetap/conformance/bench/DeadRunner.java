package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.TruetapException;
import java.util.List;

/** A tap that meets a dead runner, and one that its runner dies in, beside a bare boot. */
final class DeadRunner implements Measurement {
  @Override
  public List<Figure> measure(Rig rig) throws Exception {
    StubSimulator stub = rig.simulator();
    try (Device device = rig.open(stub)) {
      device.uptime();
      Race race = new Race(rig.random());
      Samples boot = race.enter(new BareBoot(rig, rig.runner(stub))::time);
      Samples idle = race.enter(samples -> dieIdle(stub, device, samples));
      Samples busy = race.enter(samples -> dieInTap(stub, device, samples));
      int warmUp = rig.size(0, 5);
      int measured = rig.size(1, 25);
      race.run(warmUp, measured);
      assertThat(stub.count("tap")).as("taps that landed").isEqualTo(2 * (warmUp + measured));
      return List.of(
          figure("Runner died in a tap, to the verdict", busy, boot),
          figure("Runner died while idle, to the next tap's success", idle, boot));
    }
  }

  private static Figure figure(String what, Samples ours, Samples boot) {
    return Figure.ofMillis(what, ours.median(), "the stub's own boot", boot.median()).atMost(1.2);
  }

  private static void dieIdle(StubSimulator stub, Device device, Samples samples) throws Exception {
    Rig.kill(stub);
    samples.time(() -> Rig.tap(device));
  }

  /** The first attempt does not count: it lasts for as long as the stub takes to die. */
  private static void dieInTap(StubSimulator stub, Device device, Samples samples) {
    stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "die").with("log", false));
    device.uptime();
    long start = System.nanoTime();
    TruetapException error = catchThrowableOfType(TruetapException.class, () -> Rig.tap(device));
    double millis = (System.nanoTime() - start) / 1e6;
    assertThat(error.dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(error.details().runnerRestarted()).as("restarted").isTrue();
    samples.add(millis - error.details().attempts().get(0).millis());
    device.snapshot(); // Without a reply between them, the deaths would open the circuit breaker.
  }
}
