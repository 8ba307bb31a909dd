package dev.truetap.junit.internal;

import dev.truetap.Device;
import dev.truetap.Truetap;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.Folders;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.internal.session.OwnedSession;
import dev.truetap.internal.time.Deadline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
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
final class Pool implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private static final Logger LOG = LoggerFactory.getLogger(Pool.class);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);
  private static final Duration KNOCK = Duration.ofMillis(100);

  private final Settings settings;
  private final Path scratch;
  private final Path home;
  private final BlockingDeque<Seat> free = new LinkedBlockingDeque<>();
  private final Set<Seat> used = ConcurrentHashMap.newKeySet();
  private final Set<Device> lent = ConcurrentHashMap.newKeySet();
  private final Runnable onExit = this::close;
  private volatile boolean closed;

  private Pool(Settings settings, Path scratch) {
    this.settings = settings;
    this.scratch = scratch;
    // The stub's app is forgotten with the run, and so must its keys be.
    this.home =
        settings
            .home()
            .orElse(settings.onStub() ? scratch.resolve("home") : settings.environment().home());
  }

  /** A pool of the seats that the function makes, given a folder that lasts as long as the pool. */
  static Pool open(Settings settings, Function<Path, List<Seat>> seats) {
    settings.onStub(); // Refuses a bad target before there is a folder to clean up.
    Pool pool = new Pool(settings, Failure.guard(() -> Files.createTempDirectory("truetap-")));
    try {
      pool.free.addAll(seats.apply(pool.scratch));
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
    ExitHooks.add(pool.onExit);
    return pool;
  }

  /** Waits for a simulator that no other test or process is using. */
  Lease lease(@Nullable String app) throws InterruptedException {
    Deadline deadline = Deadline.after(LONGEST_WAIT);
    while (!closed && !deadline.expired()) {
      Seat seat = free.pollFirst(KNOCK.toMillis(), TimeUnit.MILLISECONDS);
      Optional<Lease> lease = seat == null ? Optional.empty() : claim(seat, app);
      if (lease.isPresent()) {
        return lease.get();
      }
    }
    throw closed
        ? Failure.of(Row.CLOSED, "The test run is over.")
        : Failure.of(
            Row.SESSION_BUSY,
            "No simulator came free in " + LONGEST_WAIT.toMinutes() + " minutes.");
  }

  private Optional<Lease> claim(Seat seat, @Nullable String app) throws InterruptedException {
    Device device = null;
    boolean claimed = false;
    try {
      Trace trace = new Trace();
      Truetap builder = builder(seat).listener(trace);
      device = (app == null ? builder : builder.app(app)).open();
      ExecutorDevice.local(device).engine().session().claim(Deadline.after(KNOCK));
      claimed = true;
      used.add(seat);
      lent.add(device);
      return Optional.of(new Lease(seat, device, trace));
    } catch (Failure failure) {
      if (!failure.is(Row.SESSION_BUSY)) {
        throw failure;
      }
      return Optional.empty();
    } finally {
      if (!claimed) {
        free.addLast(seat);
        if (device != null) {
          device.close();
        }
      }
    }
  }

  /** The seat goes to the front, so that tests in a row need one runner only. */
  void release(Lease lease) {
    try {
      lease.device().close();
    } finally {
      lent.remove(lease.device());
      free.addFirst(lease.seat());
    }
  }

  private Truetap builder(Seat seat) {
    return Truetap.builder()
        .target(seat.target())
        .home(home)
        .timeout(settings.timeout())
        .keepRunning(true);
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    lent.forEach(device -> quietly(device));
    used.forEach(seat -> quietly(() -> endRunner(seat)));
    quietly(() -> Folders.delete(scratch));
    ExitHooks.remove(onExit);
  }

  private void endRunner(Seat seat) throws InterruptedException {
    try (Device device = builder(seat).open()) {
      if (ExecutorDevice.local(device).engine().session() instanceof OwnedSession session) {
        session.claim(Deadline.after(KNOCK));
        session.end(Deadline.after(settings.timeout()));
      }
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
