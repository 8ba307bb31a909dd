package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.device.DeviceFolder;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.device.StubFolder;
import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.fault.FaultScript;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.JsonLines;
import java.io.File;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The runner of one device. It takes over its process, and ends with it. */
public final class Runner {
  private static final int MIN_TOKEN_BYTES = 32;
  private static final int WATCH_MS = 15;

  /** How long a refused request's body is awaited, only to put it on record. */
  private static final int REFUSED_BODY_MS = 200;

  private final DeviceFolder folder;
  private final StubFolder.Limits limits;
  private final String token;
  private final RunnerLog log;
  private final Lifetime lifetime;
  private final Listener listener;
  private final FaultScript script;
  private final CommandQueue queue;
  private final JsonLines requests;

  /** {@code starter} is the pid of the xcodebuild that waits for this runner, or empty. */
  public Runner(StubFolder stub, String udid, String token, String starter, RunnerLog log)
      throws IOException {
    this.folder = stub.device(udid);
    this.limits = stub.limits();
    this.token = token;
    this.log = log;
    Simulator device = new Simulator(folder, stub.bundleId());
    // Damaged state should fail the boot, not each command.
    device.change(
        "",
        () -> {
          // It was the last runner that had given up on XCTest's snapshots.
          device.degradeSnapshots(0);
          return device.screen();
        });
    this.lifetime = new Lifetime(folder, starter);
    this.listener = new Listener(folder, log, this::converse);
    this.script = new FaultScript(folder, device, listener, log::line);
    this.queue = new CommandQueue(new Commands(device, folder, log), lifetime, limits, log);
    this.requests = new JsonLines(folder.requests());
  }

  public static boolean isToken(String token) {
    return token.getBytes(StandardCharsets.UTF_8).length >= MIN_TOKEN_BYTES;
  }

  /** Begins to answer on this port, or on any free one for 0, and returns the port. */
  public int listen(int port) throws IOException {
    script.refresh();
    return listener.start(port);
  }

  /** Serves until the device is deleted (true), unless it cannot listen (false). */
  public boolean run(int port) {
    try {
      log.event("PORT=" + listen(port));
    } catch (IOException e) {
      log.event("LISTENER_FAILED=" + e.getMessage());
      return false;
    }
    log.event("LISTENER_READY");
    // No runner or tool ever writes this file, so nothing brings it back.
    File sentinel = folder.name().toFile();
    while (sentinel.exists()) {
      try {
        script.refresh();
      } catch (IOException | RuntimeException e) {
        log.line("TRUETAP_STUB_ERROR " + e);
      }
      listener.reopen();
      Pause.millis(WATCH_MS);
    }
    return true;
  }

  private void converse(Connection connection) {
    try {
      boolean open = connection.awaitRequest(0);
      while (open && serveRequest(connection)) {
        open = connection.awaitRequest(limits.idleMs());
      }
    } catch (IOException e) {
      // The peer has gone, and a request that is not whole never runs.
    }
  }

  private boolean serveRequest(Connection connection) throws IOException {
    connection.allow(limits.requestMs());
    RequestHead head;
    Command command;
    try {
      head = connection.readHead();
      if (head == null) {
        return refuse(
            connection,
            RequestHead.refusal(431, "the head exceeds " + RequestHead.MAX_BYTES + " bytes"));
      }
      Reply refusal = head.refusal(token);
      if (refusal != null) {
        recordRefused(connection, head, refusal);
        return refuse(connection, refusal);
      }
      command = Command.parse(connection.readBody(head.declaredLength()));
    } catch (SocketTimeoutException e) {
      return refuse(connection, RequestHead.refusal(408, "the request did not arrive in time"));
    }
    requests.append(arrival(command, head));
    if (lifetime.isFrozen()) {
      connection.ignore(-1);
      return false;
    }
    List<Fault> faults = script.forRequest(command.role(), command.isReadOnly(), command::canMeet);
    int clearings = script.clearings();
    FaultPlan plan =
        new FaultPlan(
            faults,
            fault -> announce(fault, command, connection),
            () -> script.clearings() != clearings);
    return new Exchange(connection, command, plan, queue, lifetime).run(head.keepsAlive());
  }

  private void announce(Fault fault, Command command, Connection connection) {
    if (fault.refuseAfter()) {
      listener.refuse(fault.millis(), connection);
    }
    script.markFired(fault, command.id());
    if (fault.exitAfterMs() >= 0) {
      lifetime.dieAfter(fault.exitAfterMs());
    }
  }

  private void recordRefused(Connection connection, RequestHead head, Reply refusal) {
    if (!head.hasUsableLength()) {
      return;
    }
    connection.allow(REFUSED_BODY_MS);
    try {
      Command command = Command.parse(connection.readBody(head.declaredLength()));
      requests.append(arrival(command, head).put("refused", refusal.status()));
    } catch (IOException e) {
      // Only whole requests are recorded.
    }
  }

  private boolean refuse(Connection connection, Reply refusal) throws IOException {
    if (lifetime.isFrozen()) {
      connection.ignore(-1);
    } else {
      log.event("REQUEST_REJECTED status=" + refusal.status());
      connection.refuse(refusal);
    }
    return false;
  }

  private static ObjectNode arrival(Command command, RequestHead head) {
    return Json.object()
        .put("command", command.role())
        .put("commandId", command.id())
        .put("route", head.route());
  }
}
