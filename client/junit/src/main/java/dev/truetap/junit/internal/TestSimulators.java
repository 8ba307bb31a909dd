package dev.truetap.junit.internal;

import static java.util.Objects.requireNonNull;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.pool.Pool;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.internal.session.Environment;
import dev.truetap.internal.session.ScratchFolder;
import dev.truetap.internal.session.Sessions;
import dev.truetap.internal.time.Clock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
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

  /** Two tests that each held one of a Grid's simulators would wait for the other's for ever. */
  private static final Lock TAKING_SEVERAL = new ReentrantLock(true);

  private final Settings settings;
  private final @Nullable String grid;
  private final Map<Target, String> names = new LinkedHashMap<>();
  private final ScratchFolder scratch;
  private final Path home;
  private final Map<Target, StubSimulator> stubs = new LinkedHashMap<>();
  private final Pool<Target> pool;
  private final Set<Target> used = ConcurrentHashMap.newKeySet();
  private final Runnable onExit = this::close;
  private volatile boolean closed;

  /** The run's own stub if {@code onStub}, or else what the settings name. */
  TestSimulators(Settings settings, boolean onStub) {
    this.grid = settings.grid().orElse(null);
    this.settings = settings;
    this.scratch = Failure.guard(ScratchFolder::create);
    // The stub's app is forgotten with the run, and so must its keys be.
    this.home =
        settings
            .home()
            .orElse(onStub ? scratch.path().resolve("home") : settings.environment().home());
    try {
      if (onStub) {
        Path folder = scratch.path().resolve("stub");
        StubSimulator.in(folder, settings.stubApp().orElse(null), settings.devices().size())
            .forEach(stub -> stubs.put(stub.target(), stub));
        stubs.keySet().forEach(target -> names.put(target, Sessions.name(target)));
        Failure.guard(() -> Files.createFile(folder.resolve(Environment.OFF_TAPE)));
      } else if (grid == null) {
        names.putAll(settings.targets());
      }
      this.pool = new Pool<>(List.copyOf(names.keySet()), Device::close, Clock.SYSTEM);
    } catch (RuntimeException e) {
      quietly(scratch);
      throw e;
    }
    ExitHooks.add(onExit);
  }

  /** Waits for that many simulators that no other test or process is using. */
  List<TestDevice> lease(int count, @Nullable String app, List<String> promptButtons)
      throws InterruptedException {
    if (grid != null) {
      return fromGrid(grid, count, app, promptButtons);
    }
    if (count > names.size()) {
      throw Failure.badInput(
          "The test takes "
              + count
              + " devices, but "
              + (settings.attached().isPresent() && stubs.isEmpty()
                  ? "a tape or an attached runner has only one."
                  : "truetap.device names " + names.size() + ". Name more, with commas."));
    }
    Map<Target, TestDevice> opened = new HashMap<>();
    Function<Target, Device> open =
        target -> {
          if (closed) {
            throw Failure.of(Row.CLOSED, "The test run is over.");
          }
          StubSimulator stub = stubs.get(target);
          if (stub != null) {
            stub.inject(StubFault.of("clear"));
          }
          TestDevice one =
              new TestDevice(builder(target), app, promptButtons, names.get(target), stub);
          Pool.claim(one.plain());
          used.add(target);
          opened.put(target, one);
          return one.plain();
        };
    return pool.lease(count, any -> true, LONGEST_WAIT, open).stream()
        .map(lease -> requireNonNull(opened.get(lease.simulator())).returnedBy(lease::close))
        .toList();
  }

  private List<TestDevice> fromGrid(
      String url, int count, @Nullable String app, List<String> promptButtons)
      throws InterruptedException {
    List<TestDevice> taken = new ArrayList<>();
    if (count > 1) {
      TAKING_SEVERAL.lockInterruptibly();
    }
    try {
      while (taken.size() < count) {
        Truetap builder = Truetap.builder().grid(url).home(home).timeout(settings.timeout());
        taken.add(new TestDevice(builder, app, promptButtons, null, null));
      }
      return taken;
    } finally {
      if (count > 1) {
        TAKING_SEVERAL.unlock();
      }
      if (taken.size() < count) {
        taken.forEach(TestSimulators::quietly);
      }
    }
  }

  /** A name for a file of one test, which goes with the run at the latest. */
  Path scratchFile(String extension) {
    return scratch.path().resolve(Digests.random(8) + extension);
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

  static void quietly(AutoCloseable cleanUp) {
    try {
      cleanUp.close();
    } catch (Exception e) {
      LOG.warn("A clean-up after the tests failed: {}", e.toString());
    }
  }
}
