package dev.truetap.webdriver.internal;

import com.sun.net.httpserver.HttpServer;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.grid.GridClient;
import dev.truetap.internal.io.Json;
import dev.truetap.webdriver.internal.command.ActionChains;
import dev.truetap.webdriver.internal.command.AlertCommands;
import dev.truetap.webdriver.internal.command.CommandRoutes;
import dev.truetap.webdriver.internal.command.ElementRoutes;
import dev.truetap.webdriver.internal.command.FindCommands;
import dev.truetap.webdriver.internal.command.MobileCommands;
import dev.truetap.webdriver.internal.command.ScreenCommands;
import dev.truetap.webdriver.internal.command.SessionCommands;
import dev.truetap.webdriver.internal.http.AccessGuard;
import dev.truetap.webdriver.internal.http.Router;
import dev.truetap.webdriver.internal.session.DriverSessions;
import dev.truetap.webdriver.internal.session.ServedSimulator;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A W3C WebDriver server for Appium's XCUITest clients, over a pool of simulators. */
public final class WebDriverServer implements AutoCloseable {
  private static final long EXPIRY_CHECK_MILLIS = 250;

  /** The JDK's server takes its settings from system properties, when it is first used. */
  private static final Map<String, String> JDK_SETTINGS =
      Map.of(
          // Without this, each reply waits 40 ms.
          "sun.net.httpserver.nodelay", "true",
          // A connection that is closed under a client's next click would look like a lost reply.
          "sun.net.httpserver.idleInterval", "3600",
          "sun.net.httpserver.maxIdleConnections", "1000",
          "jdk.httpserver.maxConnections", "1000",
          "sun.net.httpserver.maxReqTime", "600");

  private final HttpServer http;
  private final DriverSessions sessions;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ScheduledExecutorService expiry = Executors.newSingleThreadScheduledExecutor();

  private WebDriverServer(HttpServer http, DriverSessions sessions) {
    this.http = http;
    this.sessions = sessions;
  }

  /** Starts to listen. No runner starts before the first session. */
  public static WebDriverServer start(ServerOptions options) throws IOException {
    return start(options, null);
  }

  /**
   * The same behind a Grid's node. A node holds the slot of a client or hub that has died until its
   * own timeout, which must outlast the longest command. So it is told when a session expires.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The check ends with its executor.
  public static WebDriverServer start(ServerOptions options, @Nullable String nodeUrl)
      throws IOException {
    GridClient node = nodeUrl == null ? null : new GridClient(nodeUrl, null, null);
    JDK_SETTINGS.forEach(System.getProperties()::putIfAbsent);
    DriverSessions sessions = new DriverSessions(options);
    Router router = new Router(new AccessGuard(options.token(), options.hostNames()));
    addRoutes(router, sessions, options);
    WebDriverServer server = new WebDriverServer(listen(options.address()), sessions);
    server.http.createContext("/", router);
    server.http.setExecutor(server.threads);
    server.http.start();
    server.expiry.scheduleWithFixedDelay(
        () -> sessions.expireIdle(id -> server.freeSlot(node, id)),
        EXPIRY_CHECK_MILLIS,
        EXPIRY_CHECK_MILLIS,
        TimeUnit.MILLISECONDS);
    if (node != null) {
      // Until then, a client that repeats a request still hears from this server what it did.
      server.expiry.schedule(
          () -> server.freeEarlierSlots(node, options),
          options.idleLimit().toMillis(),
          TimeUnit.MILLISECONDS);
    }
    return server;
  }

  /** A client that quit while no server was up has left its slot taken. */
  private void freeEarlierSlots(GridClient node, ServerOptions options) {
    List<String> udids = options.simulators().stream().map(ServedSimulator::id).toList();
    threads.execute(
        () -> {
          try {
            node.sessionsOn(udids).stream()
                .filter(id -> !sessions.isOpen(id))
                .forEach(node::endSession);
          } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
          }
        });
  }

  private void freeSlot(@Nullable GridClient node, String session) {
    if (node != null) {
      threads.execute(() -> node.endSession(session));
    }
  }

  private static void addRoutes(Router router, DriverSessions sessions, ServerOptions options) {
    // A relay node takes any other status than 200 for a Mac that is down, so a full one says 200.
    router.add("GET", "/status", request -> status(sessions, options));
    router.add("POST", "/session", sessions::create);
    router.add(
        "DELETE",
        "/session/:session",
        request -> {
          sessions.delete(sessions.of(request));
          return null;
        });
    CommandRoutes routes = new CommandRoutes(router, sessions);
    SessionCommands.addTo(routes);
    FindCommands.addTo(routes);
    ElementRoutes.addTo(routes);
    ScreenCommands.addTo(routes);
    AlertCommands.addTo(routes);
    ActionChains.addTo(routes);
    new MobileCommands(options.appFolders()).addTo(routes);
    router.add(
        "POST", "/session/:session/truetap/:route", request -> sessions.of(request).hop(request));
    // Last, since it takes every path of a session that is left.
    SessionCommands.refuseTheRest(routes);
  }

  private static Object status(DriverSessions sessions, ServerOptions options) {
    int free = sessions.free();
    return Json.object()
        .put("ready", free > 0)
        .put("message", free + " of " + options.simulators().size() + " simulators are free.");
  }

  private static HttpServer listen(InetSocketAddress address) throws IOException {
    try {
      return HttpServer.create(address, 0);
    } catch (BindException e) {
      throw Failure.badInput(
          "The server cannot listen on port " + address.getPort() + ": " + e.getMessage() + ".");
    }
  }

  /** Such as {@code http://127.0.0.1:4723}. */
  public URI url() {
    InetSocketAddress bound = http.getAddress();
    try {
      return new URI(
          "http", null, bound.getAddress().getHostAddress(), bound.getPort(), null, null, null);
    } catch (URISyntaxException e) {
      throw new IllegalStateException("An address makes a URL", e);
    }
  }

  /** Stops listening, and frees the simulators. */
  @Override
  public void close() {
    expiry.shutdownNow();
    http.stop(0);
    threads.shutdownNow();
    sessions.close();
  }
}
