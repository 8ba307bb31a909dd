package dev.truetap.junit.internal;

import dev.truetap.Device;
import dev.truetap.DispatchListener;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.pool.Lease;
import dev.truetap.internal.pool.Pool;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.internal.session.ScratchFolder;
import dev.truetap.internal.time.Clock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The simulators of one test run. Each test opens a device of its own and leaves the runner up for
 * the next, so a simulator's lock also shares it out among forked JVMs.
 */
@SuppressWarnings("deprecation") // Before 5.13, JUnit closes only a CloseableResource.
final class TestSimulators implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private static final Logger LOG = LoggerFactory.getLogger(TestSimulators.class);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);

  private final Settings settings;
  private final ScratchFolder scratch;
  private final Path home;
  private final Map<Target, StubSimulator> stubs = new LinkedHashMap<>();
  private final Pool<Target> pool;
  private final Set<Target> used = ConcurrentHashMap.newKeySet();
  private final Runnable onExit = this::close;
  private volatile boolean closed;

  TestSimulators(Settings settings) {
    boolean onStub = settings.onStub(); // Refuses a bad target before there is a folder to delete.
    this.settings = settings;
    this.scratch = Failure.guard(ScratchFolder::create);
    // The stub's app is forgotten with the run, and so must its keys be.
    this.home =
        settings
            .home()
            .orElse(onStub ? scratch.path().resolve("home") : settings.environment().home());
    try {
      if (onStub) {
        Path app = settings.stubApp().orElse(null);
        StubSimulator.in(scratch.path().resolve("stub"), app, settings.devices().size())
            .forEach(stub -> stubs.put(stub.target(), stub));
      }
      List<Target> targets = onStub ? List.copyOf(stubs.keySet()) : settings.targets();
      this.pool = new Pool<>(targets, Device::close, Clock.SYSTEM);
    } catch (RuntimeException e) {
      quietly(scratch);
      throw e;
    }
    ExitHooks.add(onExit);
  }

  /** Waits for a simulator that no other test or process is using. */
  Lease<Target> lease(@Nullable String app, List<DispatchListener> listeners)
      throws InterruptedException {
    return pool.lease(any -> true, LONGEST_WAIT, target -> open(target, app, listeners));
  }

  private Device open(Target target, @Nullable String app, List<DispatchListener> listeners) {
    if (closed) {
      throw Failure.of(Row.CLOSED, "The test run is over.");
    }
    stub(target).ifPresent(stub -> stub.inject(StubFault.of("clear")));
    Truetap builder = builder(target);
    listeners.forEach(builder::listener);
    Device device = Pool.claim((app == null ? builder : builder.app(app)).open());
    used.add(target);
    return device;
  }

  /** A file for the trace of one test, which goes with the run at the latest. */
  Path newTraceFile() {
    return scratch.path().resolve("traces").resolve(Digests.random(8) + ".jsonl");
  }

  /** The controls of a simulator of the stub. */
  Optional<StubSimulator> stub(Target target) {
    return Optional.ofNullable(stubs.get(target));
  }

  private Truetap builder(Target target) {
    Truetap builder = Truetap.builder().target(target).home(home);
    return builder.timeout(settings.timeout()).keepRunning(true);
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    pool.leases().forEach(TestSimulators::quietly);
    used.forEach(target -> quietly(() -> endRunner(target)));
    quietly(scratch);
    ExitHooks.remove(onExit);
  }

  private void endRunner(Target target) throws InterruptedException {
    try (Device device = Pool.claim(builder(target).open())) {
      ExecutorDevice.of(device).executor().endRunner(settings.timeout());
    } catch (Failure failure) {
      // Another JVM is using the runner, and will end it in its turn.
      if (!failure.is(Row.SESSION_BUSY)) {
        throw failure;
      }
    }
  }

  private static void quietly(AutoCloseable cleanUp) {
    try {
      cleanUp.close();
    } catch (Exception e) {
      LOG.warn("A clean-up after the tests failed: {}", e.toString());
    }
  }
}
