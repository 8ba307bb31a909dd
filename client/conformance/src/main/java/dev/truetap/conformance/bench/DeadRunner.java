package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.TruetapException;
import dev.truetap.conformance.Harness;
import dev.truetap.internal.process.ProcessTree;
import dev.truetap.internal.session.SessionFile.Launch;
import dev.truetap.internal.transport.Endpoint;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A tap that meets a dead runner, and one that its runner dies in, beside a bare boot. */
final class DeadRunner implements Measurement {
  /** The stub is ready in a moment, and a real runner in some 25 s. */
  private static final int BOOT_MILLIS = 2_000;

  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    StubSimulator stub = setup.simulator();
    try (Device device = setup.open(stub)) {
      device.uptime();
      BareBoot bare = new BareBoot(setup, setup.runner(stub));
      StubFault slowBoot =
          StubFault.of("delay")
              .with("tool", "xcodebuild")
              .with("millis", setup.size(1, BOOT_MILLIS))
              .always();
      stub.inject(slowBoot);
      bare.stub.inject(slowBoot);
      InterleavedTimer timer = new InterleavedTimer(setup.random());
      Samples boot = timer.enter(bare::time);
      Samples idle = timer.enter(samples -> dieIdle(stub, device, samples));
      Samples busy = timer.enter(samples -> dieInTap(stub, device, samples));
      int warmUp = setup.size(0, 2);
      int measured = setup.size(1, 15);
      timer.run(warmUp, measured);
      assertThat(stub.count("tap")).as("taps that landed").isEqualTo(2 * (warmUp + measured));
      return List.of(
          figure("Runner died in a tap, to the verdict", busy, boot),
          figure("Runner died while idle, to the next tap's success", idle, boot));
    }
  }

  private static Figure figure(String what, Samples ours, Samples boot) {
    return Figure.ofMillis(what, ours.median(), "a boot of 2 s", boot.median()).atMost(1.1);
  }

  private static void dieIdle(StubSimulator stub, Device device, Samples samples) throws Exception {
    BenchSetup.kill(stub);
    samples.time(() -> BenchSetup.tap(device));
  }

  /** The first attempt does not count: it lasts for as long as the stub takes to die. */
  private static void dieInTap(StubSimulator stub, Device device, Samples samples) {
    stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "die").with("log", false));
    device.uptime();
    long start = System.nanoTime();
    TruetapException error =
        catchThrowableOfType(TruetapException.class, () -> BenchSetup.tap(device));
    double millis = (System.nanoTime() - start) / 1e6;
    assertThat(error.dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(error.details().runnerRestarted()).as("restarted").isTrue();
    samples.add(millis - error.details().attempts().get(0).millis());
    device.snapshot(); // Without a reply between them, the deaths would open the circuit breaker.
  }

  /**
   * Boots a runner with no Truetap: it starts the stand-in xcodebuild and asks until it answers.
   */
  private static final class BareBoot {
    private static final long POLL_MILLIS = 5;

    private final StubSimulator stub;
    private final Endpoint endpoint;
    private final ProcessBuilder xcodebuild;

    /** Takes the xctestrun of another runner, and gives it a port of its own. */
    BareBoot(BenchSetup setup, Launch model) throws IOException {
      stub = setup.simulator();
      int port;
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
      endpoint = Endpoint.loopback(port, model.endpoint().token());
      Path source = Path.of(model.xctestrunCopy());
      Path xctestrun = source.resolveSibling("bare.xctestrun");
      Files.writeString(
          xctestrun, Files.readString(source).replace(">" + model.port() + "<", ">" + port + "<"));
      xcodebuild = Harness.xcodebuild(stub, setup.home(), xctestrun);
    }

    /** Times one boot, and then ends the runner. */
    void time(Samples samples) throws Exception {
      long start = System.nanoTime();
      Process process = xcodebuild.start();
      try {
        while (!answers()) {
          if (process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            throw new IOException("The stand-in xcodebuild exited " + process.exitValue() + ".");
          }
        }
        samples.add((System.nanoTime() - start) / 1e6);
      } finally {
        ProcessTree.end(process.toHandle());
        BenchSetup.kill(stub);
      }
    }

    private boolean answers() throws IOException {
      try (RawClient client = new RawClient(endpoint)) {
        client.uptime();
        return true;
      } catch (ConnectException notYet) {
        return false;
      }
    }
  }
}
