package dev.truetap.internal.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.time.Clock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PoolTest {
  private static final Duration LONG = Duration.ofMinutes(5);

  @TempDir static Path folder;
  private static List<StubSimulator> stubs;

  private final AtomicLong skipped = new AtomicLong();
  private final Clock clock =
      new Clock() {
        @Override
        public long nanoTime() {
          return System.nanoTime() + skipped.get();
        }

        @Override
        public long epochMillis() {
          return System.currentTimeMillis();
        }

        @Override
        public void sleep(Duration duration) throws InterruptedException {
          Clock.SYSTEM.sleep(duration);
        }
      };

  @BeforeAll
  static void install() {
    stubs = StubSimulator.in(folder.resolve("stub"), null, 2);
  }

  private static Device open(StubSimulator stub) {
    return Pool.claim(Truetap.builder().target(stub.target()).home(folder.resolve("home")).open());
  }

  @Test
  void aSickSimulatorIsLeftOutAndTriedAgainLater() throws Exception {
    StubSimulator sick = stubs.get(0);
    sick.inject(
        StubFault.of("exit")
            .with("tool", "xcodebuild")
            .with("command", "test-without-building")
            .with("status", 65));
    Pool<StubSimulator> pool = new Pool<>(stubs, Device::close, clock);

    try (Lease<StubSimulator> first = pool.lease(any -> true, LONG, PoolTest::open)) {
      assertThat(first.simulator()).isSameAs(stubs.get(1));
      assertThatThrownBy(() -> pool.lease(any -> true, Duration.ZERO, PoolTest::open))
          .hasMessageContaining("One is out of order");

      skipped.set(Duration.ofSeconds(31).toNanos());
      try (Lease<StubSimulator> second = pool.lease(any -> true, LONG, PoolTest::open)) {
        assertThat(second.simulator()).isSameAs(sick);
        assertThat(pool.sickness(sick)).isEmpty();
      }
    }
  }

  @Test
  void whenNoneOpensTheCallerGetsTheCauseAndNoneIsLost() {
    Pool<String> pool = new Pool<>(List.of("a", "b"), Device::close, clock);
    List<String> tried = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(
              () ->
                  pool.lease(
                      any -> true,
                      LONG,
                      name -> {
                        tried.add(name);
                        throw Failure.of(Row.SESSION_START_FAILED, "No disk.");
                      }))
          .hasMessageContaining("No disk.");
    }
    assertThat(tried).containsExactlyInAnyOrder("a", "b", "a", "b");
  }

  /** Two pools on one home meet at the simulators' locks, as those of two forked JVMs do. */
  @Test
  void twoPoolsShareOutTheirSimulators() throws Exception {
    Pool<StubSimulator> other = new Pool<>(stubs, Device::close, clock);
    Pool<StubSimulator> one = new Pool<>(stubs, Device::close, clock);
    Lease<StubSimulator> first = one.lease(stubs.get(0)::equals, LONG, PoolTest::open);
    FutureTask<Lease<StubSimulator>> second =
        new FutureTask<>(() -> other.lease(stubs.get(0)::equals, LONG, PoolTest::open));
    new Thread(second).start();
    await().during(Duration.ofMillis(300)).until(() -> !second.isDone());

    first.close();
    try (Lease<StubSimulator> lease = second.get(2, TimeUnit.MINUTES)) {
      assertThat(lease.simulator()).isSameAs(stubs.get(0));
    }
  }

  @Test
  void callersThatNeedTwoTakeTurns() throws Exception {
    List<Pool<StubSimulator>> pools =
        List.of(
            new Pool<>(stubs, Device::close, clock),
            new Pool<>(List.of(stubs.get(1), stubs.get(0)), Device::close, clock));
    AtomicInteger holders = new AtomicInteger();
    List<FutureTask<Integer>> callers = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Pool<StubSimulator> pool = pools.get(i % 2);
      callers.add(
          new FutureTask<>(
              () -> {
                List<Lease<StubSimulator>> both = pool.lease(2, any -> true, LONG, PoolTest::open);
                int atOnce = holders.incrementAndGet();
                assertThat(both)
                    .extracting(Lease::simulator)
                    .containsExactlyInAnyOrderElementsOf(stubs);
                holders.decrementAndGet();
                both.forEach(Lease::close);
                return atOnce;
              }));
    }
    callers.forEach(caller -> new Thread(caller).start());

    for (FutureTask<Integer> caller : callers) {
      assertThat(caller.get(2, TimeUnit.MINUTES)).isOne();
    }
    assertThatThrownBy(() -> pools.get(0).lease(3, any -> true, LONG, PoolTest::open))
        .hasMessageContaining("3 simulators are needed");
  }

  @Test
  void aSimulatorThatAnotherProcessOwnsIsPassedOverEvenWithNoWait() throws Exception {
    Pool<StubSimulator> pool = new Pool<>(stubs, Device::close, clock);
    try (Device owner = open(stubs.get(0));
        Lease<StubSimulator> lease = pool.lease(any -> true, Duration.ZERO, PoolTest::open)) {
      assertThat(lease.simulator()).isSameAs(stubs.get(1));
      assertThat(lease.device()).isNotEqualTo(owner);
      assertThat(pool.sickness(stubs.get(0))).isEmpty();
    }
  }

  @Test
  void closingAnOldLeaseAgainDoesNotFreeTheSimulator() throws Exception {
    Pool<StubSimulator> pool = new Pool<>(stubs, Device::close, clock);
    Lease<StubSimulator> old = pool.lease(stubs.get(1)::equals, LONG, PoolTest::open);
    old.close();

    try (Lease<StubSimulator> current = pool.lease(stubs.get(1)::equals, LONG, PoolTest::open)) {
      old.close();
      assertThat(pool.leases()).containsExactly(current);
    }
  }
}
