package dev.truetap.internal.grid;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.Catalogue;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One simulator of a Grid, held by a WebDriver session. If that session is lost, as when the hub
 * restarts, it asks for the same simulator again, and never for another.
 */
final class GridLease implements AutoCloseable {
  /** The Mac frees the simulator if it hears nothing for this long. */
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(20);

  private static final Duration HEARTBEAT = Duration.ofSeconds(5);

  /** A longer wait in the queue is announced, since a mistyped UDID looks the same. */
  private static final Duration SILENT_WAIT = Duration.ofSeconds(2);

  private static final Duration PAUSE = Duration.ofMillis(200);

  private final GridClient client;
  private final ScheduledExecutorService heartbeat =
      Executors.newSingleThreadScheduledExecutor(GridClient.DAEMONS);
  private volatile Held held;
  private volatile boolean closed;

  /** A session, with its simulator and the app that the Mac names for it. */
  record Held(String session, String udid, @Nullable String app, Hop.Greeting mac) {}

  /** Waits in the Grid's queue for that simulator, or without a UDID for any. */
  @SuppressWarnings("FutureReturnValueIgnored") // The heartbeat ends with its executor.
  GridLease(GridClient client, @Nullable String udid, Duration wait, Consumer<String> progress)
      throws InterruptedException {
    this.client = client;
    String waiting = "Waiting for a free " + simulator(udid) + " at " + client;
    Future<?> notice =
        heartbeat.schedule(
            () -> progress.accept(waiting), SILENT_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    try {
      this.held = open(client, udid, wait);
    } catch (InterruptedException | RuntimeException e) {
      heartbeat.shutdownNow();
      throw e;
    }
    notice.cancel(false);
    heartbeat.scheduleWithFixedDelay(
        this::beat, HEARTBEAT.toMillis(), HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static Held open(GridClient client, @Nullable String udid, Duration wait)
      throws InterruptedException {
    ObjectNode body = Json.object();
    ObjectNode wanted =
        body.putObject("capabilities")
            .putObject("alwaysMatch")
            .put("platformName", "iOS")
            .put("appium:automationName", "XCUITest")
            .put("appium:autoLaunch", false)
            .put("appium:noReset", true)
            .put("appium:newCommandTimeout", IDLE_LIMIT.toSeconds());
    if (udid != null) {
      wanted.put("appium:udid", udid);
    }
    JsonNode granted =
        require(client, client.send("POST", "session", body, wait), "gave no " + simulator(udid));
    String session = granted.path("sessionId").asText();
    GridClient.Reply hello =
        client.send("POST", path(session, "hello"), Json.object(), GridClient.BRIEF);
    String got = granted.at("/capabilities/appium:udid").asText();
    if (hello instanceof GridClient.Value value
        && value.json().path("protocol").asInt() == Hop.PROTOCOL
        && (udid == null || udid.equalsIgnoreCase(got))) {
      return new Held(
          session,
          got,
          granted.at("/capabilities/appium:bundleId").textValue(),
          Catalogue.mapper().convertValue(value.json(), Hop.Greeting.class));
    }
    client.endSession(session);
    throw Failure.of(
        Row.GRID_UNREACHABLE,
        "The Grid at "
            + client
            + " gave a session, but not of the wanted simulator under a `truetap serve` that speaks"
            + " protocol "
            + Hop.PROTOCOL
            + ".");
  }

  private static String simulator(@Nullable String udid) {
    return udid == null ? "simulator" : "simulator with the UDID " + Printable.of(udid, 80);
  }

  private static JsonNode require(GridClient client, GridClient.Reply reply, String what) {
    if (reply instanceof GridClient.NoValue none) {
      throw Failure.of(
          Row.GRID_UNREACHABLE, "The Grid at " + client + " " + what + ": " + none.why() + ".");
    }
    return ((GridClient.Value) reply).json();
  }

  private static String path(String session, String route) {
    return "session/" + session + "/truetap/" + route;
  }

  Held held() {
    return held;
  }

  /** One try. */
  GridClient.Reply send(String route, Object body, Duration limit) throws InterruptedException {
    return client.send("POST", path(held.session(), route), body, limit);
  }

  /**
   * Repeats a request that is harmless to repeat, until the Mac answers or the deadline passes.
   *
   * @param allowance how much longer the Mac may take over a request that has reached it
   */
  JsonNode insist(String route, Object body, Deadline deadline, Duration allowance)
      throws InterruptedException {
    while (true) {
      GridClient.Reply reply = send(route, body, deadline.remaining().plus(allowance));
      if (!(reply instanceof GridClient.NoValue none)
          || deadline.expired()
          || closed
          || none.error().equals("invalid argument")) {
        return require(client, reply, "did not answer for simulator " + held.udid());
      }
      if (none.error().equals("invalid session id")) {
        reopen(deadline);
      } else {
        deadline.sleep(PAUSE);
      }
    }
  }

  private void reopen(Deadline deadline) throws InterruptedException {
    // A node that has outlived its server still holds the simulator's slot for the lost session.
    client.endSession(held.session());
    try {
      held = open(client, held.udid(), deadline.remaining());
    } catch (Failure notYet) {
      deadline.sleep(PAUSE);
    }
  }

  private void beat() {
    try {
      send("hello", Json.object(), GridClient.BRIEF);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  /** If the Mac does not hear of this, it frees the simulator after the idle limit. */
  @Override
  public void close() {
    closed = true;
    heartbeat.shutdownNow();
    client.endSession(held.session());
    client.close();
  }
}
