package dev.truetap.webdriver.internal.session;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.grid.HopHandler;
import dev.truetap.internal.pool.Lease;
import dev.truetap.internal.time.Deadline;
import dev.truetap.webdriver.internal.http.DriverRequest;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.RepeatGuard;
import dev.truetap.webdriver.internal.http.Router;
import dev.truetap.webdriver.internal.http.WebDriverException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One client's use of one simulator. Its requests take turns, in the order of their arrival. */
public final class DriverSession {
  private final String id;
  private final Lease<ServedSimulator> lease;
  private final ExecutorDevice device;
  private final AppSetup setup;
  private final Capabilities capabilities;
  private final Duration idleLimit;
  private final HopHandler hops;
  private final ElementIds elements = new ElementIds();
  private final RepeatGuard repeats = new RepeatGuard();
  private final ReentrantLock turn = new ReentrantLock(true);

  // Guarded by turn.
  private Deadline idle;
  private @Nullable String endedBecause;
  private @Nullable String otherApp;
  private Duration implicitWait = Duration.ZERO;

  DriverSession(
      String id,
      Lease<ServedSimulator> lease,
      ExecutorDevice device,
      AppSetup setup,
      Capabilities capabilities,
      Duration idleLimit) {
    this.id = id;
    this.lease = lease;
    this.device = device;
    this.hops = new HopHandler(id, device);
    this.setup = setup;
    this.capabilities = capabilities;
    this.idleLimit = idleLimit;
    this.idle = Deadline.after(idleLimit);
  }

  /** Handles a request in its turn, unless it is a copy of one that has been handled. */
  public @Nullable Object handle(DriverRequest request, boolean mutating, Router.Handler handler) {
    return repeats.run(request, mutating, first -> inTurn(first, handler));
  }

  /** Handles a request of Truetap's own client, which numbers its mutations itself. */
  public @Nullable Object hop(DriverRequest request) throws IOException, InterruptedException {
    return inTurn(request, hop -> hops.handle(hop.parameter("route"), hop.json()));
  }

  private @Nullable Object inTurn(DriverRequest request, Router.Handler handler)
      throws IOException, InterruptedException {
    turn.lock();
    try {
      if (endedBecause != null) {
        throw new WebDriverException(
            ErrorName.INVALID_SESSION_ID,
            Failure.of(Row.CLOSED, "The session has ended: " + endedBecause + "."));
      }
      return handler.handle(request);
    } finally {
      idle = Deadline.after(idleLimit);
      turn.unlock();
    }
  }

  /** Ends the session if no request has come for too long. It never waits for one in flight. */
  boolean expire() {
    if (!turn.tryLock()) {
      return false;
    }
    try {
      return idle.expired()
          && !turn.hasQueuedThreads()
          && end("it was idle for " + idleLimit.toSeconds() + " s (newCommandTimeout)");
    } finally {
      turn.unlock();
    }
  }

  /**
   * Frees the simulator, after the request in flight. What the end does to the app is no command of
   * the client's, so a failure of it is only logged.
   *
   * @return false if the session had ended already
   */
  boolean end(String because) {
    turn.lock();
    try (hops;
        lease) {
      if (endedBecause != null) {
        return false;
      }
      endedBecause = because;
      if (device.options().app() != null) {
        setup.end().forEach(device::run);
      }
    } catch (Failure failure) {
      LoggerFactory.getLogger(DriverSession.class)
          .warn("At the end of a session: {}", failure.what());
    } catch (IOException e) {
      LoggerFactory.getLogger(DriverSession.class)
          .warn("A session's files remain: {}", e.toString());
    } finally {
      turn.unlock();
    }
    return true;
  }

  public String id() {
    return id;
  }

  public ServedSimulator simulator() {
    return lease.simulator();
  }

  /** The device, acting on the app that the client last brought to the front. */
  public ExecutorDevice device() {
    return otherApp == null ? device : device.withApp(otherApp);
  }

  /** The device, acting on the app of the capabilities. */
  public ExecutorDevice mainDevice() {
    return device;
  }

  /** Makes later commands act on this app or, for null, on that of the capabilities. */
  public void switchTo(@Nullable String app) {
    otherApp = app;
  }

  public AppSetup setup() {
    return setup;
  }

  public Capabilities capabilities() {
    return capabilities;
  }

  public Optional<Boolean> answerToAlerts() {
    return capabilities.answerToAlerts();
  }

  public ElementIds elements() {
    return elements;
  }

  public Duration idleLimit() {
    return idleLimit;
  }

  public Duration implicitWait() {
    return implicitWait;
  }

  public void implicitWait(Duration wait) {
    implicitWait = wait;
  }
}
