package dev.truetap.webdriver.internal.session;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.InOrder;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.pool.Lease;
import dev.truetap.internal.pool.Pool;
import dev.truetap.internal.time.Clock;
import dev.truetap.webdriver.internal.http.DriverRequest;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.http.RepeatGuard;
import dev.truetap.webdriver.internal.http.WebDriverException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sessions of one server: one at a time for each simulator of its pool. */
public final class DriverSessions implements AutoCloseable {
  /** The longest that a capability or an option can let a session be idle. */
  public static final Duration LONGEST_IDLE = Duration.ofHours(24);

  /** How many requests for a session may be starting or waiting for a simulator. */
  static final int MAX_WAITING = 100;

  /** How many sessions are remembered after their end, to tell a late request why it ended. */
  private static final int KEPT_ENDED = 100;

  private final ServerOptions options;
  private final Pool<ServedSimulator> pool;
  private final Map<String, DriverSession> open = new ConcurrentHashMap<>();
  private final Map<String, DriverSession> ended = new LinkedHashMap<>();
  private final Semaphore waiting = new Semaphore(MAX_WAITING);
  private final RepeatGuard repeats = new RepeatGuard();

  public DriverSessions(ServerOptions options) {
    this.options = options;
    this.pool = new Pool<>(options.simulators(), Device::close, Clock.SYSTEM);
  }

  /** Parallel tests ask for sessions in the same words, so only a key makes two requests one. */
  public @Nullable Object create(DriverRequest request) throws InterruptedException {
    return request.key() == null ? start(request) : repeats.run(request, true, this::start);
  }

  private Object start(DriverRequest request) throws InterruptedException {
    Capabilities capabilities = Capabilities.of(request.body());
    AppSetup setup = AppSetup.of(capabilities.fields(), options.appFolders());
    Duration idleLimit = capabilities.idleLimit(options.idleLimit(), LONGEST_IDLE);
    // Refused here, before a simulator is taken.
    capabilities.answerToAlerts();
    if (!waiting.tryAcquire()) {
      throw ErrorName.SESSION_NOT_CREATED.refusal(
          MAX_WAITING + " other requests are waiting for a simulator.");
    }
    Lease<ServedSimulator> lease = null;
    try {
      lease =
          pool.lease(
              wanted(capabilities.fields())::contains,
              options.sessionWait(),
              simulator -> Pool.claim(simulator.settings().open()));
      ExecutorDevice any = ExecutorDevice.of(lease.device());
      String app = setup.bundleId();
      ExecutorDevice device = app == null ? any : any.withApp(app);
      prepare(device, setup);
      DriverSession session =
          new DriverSession(
              UUID.randomUUID().toString(), lease, device, setup, capabilities, idleLimit);
      Object reply = Map.of("sessionId", session.id(), "capabilities", granted(session));
      open.put(session.id(), session);
      lease = null;
      return reply;
    } catch (Failure failure) {
      throw new WebDriverException(ErrorName.SESSION_NOT_CREATED, failure);
    } finally {
      waiting.release();
      if (lease != null) {
        lease.close();
      }
    }
  }

  /** A UDID must fit. Suites name a model that this Mac may lack, so a name is only preferred. */
  private List<ServedSimulator> wanted(JsonFields capabilities) {
    String udid = capabilities.optionalText("udid").orElse("auto");
    String name = capabilities.optionalText("deviceName").orElse("");
    List<ServedSimulator> fitting =
        options.simulators().stream()
            .filter(one -> udid.equals("auto") || udid.equalsIgnoreCase(one.id()))
            .toList();
    if (fitting.isEmpty()) {
      throw Failure.badInput(
          "This server has no simulator "
              + Printable.of(udid, 80)
              + ", only "
              + options.simulators()
              + ".");
    }
    List<ServedSimulator> named =
        fitting.stream().filter(one -> one.name().equalsIgnoreCase(name)).toList();
    return named.isEmpty() ? fitting : named;
  }

  private static void prepare(ExecutorDevice device, AppSetup setup) {
    String app = device.options().app();
    if (app == null && setup.capabilities().flag("autoLaunch", true)) {
      throw Failure.badInput("Name the app, with appium:app or appium:bundleId.");
    }
    boolean installed =
        setup.keepsInstalledApp() && device.run(new AppOperations.FindAppBundle()).isPresent();
    List<Operation.Mutation> steps =
        app == null ? List.of() : setup.start(app, installed, device.executor().hasSimctl());
    if (!steps.isEmpty()) {
      device.run(
          new InOrder("newSession", Secret.of(""), steps.stream().map(InOrder.Step::of).toList()));
    }
  }

  /** The capabilities as they were asked for, with those that the server has settled. */
  public static ObjectNode granted(DriverSession session) {
    ObjectNode granted = session.capabilities().given().deepCopy();
    // Clients log this reply, and the environment may hold secrets.
    granted.remove(List.of("appium:processArguments", "appium:options"));
    return granted
        .put("platformName", "iOS")
        .put("appium:automationName", "XCUITest")
        .put("appium:udid", session.simulator().id())
        .put("appium:bundleId", session.mainDevice().options().app());
  }

  /** The session that a request's path names. One that has ended says so when it is used. */
  public DriverSession of(DriverRequest request) {
    return of(request, false);
  }

  /** The same for a request that may be meant to change the app. */
  public DriverSession of(DriverRequest request, boolean mutating) {
    String id = request.parameter("session");
    DriverSession session = open.get(id);
    synchronized (ended) {
      session = session != null ? session : ended.get(id);
    }
    if (session == null) {
      throw new WebDriverException(ErrorName.INVALID_SESSION_ID, unknownSession(request, mutating));
    }
    return session;
  }

  /** Clients retry after a lost connection, so this may be a copy of what an earlier server did. */
  private Failure unknownSession(DriverRequest request, boolean mutating) {
    String what = "This server has no such session.";
    String key = request.key();
    if (!mutating || key == null) {
      return Failure.of(mutating ? Row.SESSION_UNKNOWN_TO_SERVER : Row.CLOSED, what);
    }
    try (ExecutorDevice any = ExecutorDevice.of(options.simulators().get(0).settings().open())) {
      return any.executor().refuse(Failure.of(Row.CLOSED, what), any.options().withKey(key));
    }
  }

  /** Ends a session at its client's request. Asking again does no harm. */
  public void delete(DriverSession session) {
    session.end("its client quit");
    retire(session);
  }

  /** Ends the sessions that have been idle for too long, and hands on the id of each. */
  public void expireIdle(Consumer<String> expired) {
    for (DriverSession session : open.values()) {
      if (session.expire()) {
        retire(session);
        expired.accept(session.id());
      }
    }
  }

  private void retire(DriverSession session) {
    synchronized (ended) {
      ended.put(session.id(), session);
      if (ended.size() > KEPT_ENDED) {
        ended.remove(ended.keySet().iterator().next());
      }
    }
    open.remove(session.id());
  }

  public boolean isOpen(String id) {
    return open.containsKey(id);
  }

  /** How many simulators no session holds. */
  public int free() {
    return options.simulators().size() - pool.leases().size();
  }

  /** Frees every simulator at once, and leaves the apps as they are. */
  @Override
  public void close() {
    pool.leases().forEach(Lease::close);
  }
}
