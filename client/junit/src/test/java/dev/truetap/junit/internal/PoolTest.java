package dev.truetap.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.session.Environment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PoolTest {
  @TempDir Path folder;

  /** Two pools on one home meet at the simulator's lock, as those of two forked JVMs do. */
  @Test
  void twoPoolsShareOutTheirSimulators() throws Exception {
    List<StubSimulator> stubs = StubSimulator.in(folder.resolve("stub"), null, 2);
    Settings settings =
        new Settings(
            new Environment(
                Map.of(
                    "PATH", folder.resolve("stub/bin").toString(),
                    "TRUETAP_HOME", folder.resolve("home").toString(),
                    "TRUETAP_DEVICE", "Stub iPhone 1, Stub iPhone 2, " + stubs.get(0).udid())),
            name -> Optional.empty());
    assertThat(Seat.all(settings, folder))
        .extracting(Seat::target)
        .containsExactly(
            Target.simulator(stubs.get(0).udid()), Target.simulator(stubs.get(1).udid()));
    List<Seat> seats = stubs.stream().map(stub -> new Seat(stub.target(), stub)).toList();
    try (Pool one = Pool.open(settings, scratch -> seats);
        Pool other = Pool.open(settings, scratch -> seats)) {
      Lease first = one.lease(null);
      Lease second = other.lease(null);
      FutureTask<Lease> third = new FutureTask<>(() -> other.lease(null));
      new Thread(third).start();
      await().during(Duration.ofMillis(300)).until(() -> !third.isDone());
      one.release(first);

      assertThat(Stream.of(first, second, third.get(60, TimeUnit.SECONDS)))
          .extracting(lease -> ExecutorDevice.of(lease.device()).executor().simulator())
          .containsExactly(stubs.get(0).udid(), stubs.get(1).udid(), stubs.get(0).udid());
    }
  }
}
