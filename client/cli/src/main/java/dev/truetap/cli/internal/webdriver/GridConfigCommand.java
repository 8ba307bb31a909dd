package dev.truetap.cli.internal.webdriver;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Target;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.session.Simulators;
import dev.truetap.internal.session.Toolchain;
import dev.truetap.internal.stub.StubFolder;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    header = "Print the TOML of a Selenium Grid node that relays to `truetap serve` on this Mac.",
    description =
        "Name the simulators as for serve. Each gets one slot. With the defaults, the hub and the"
            + " node are on loopback.",
    footer = {
      "%nExamples:",
      "  truetap --stub grid config > node.toml",
      "  truetap --device booted grid config --hub 10.0.0.1 --host 10.0.0.11 > node.toml"
    })
final class GridConfigCommand implements Reading {
  private static final String LOOPBACK = "127.0.0.1";

  @Option(names = "--hub", paramLabel = "HOST", description = "The hub's host. Default: 127.0.0.1.")
  private String hub = LOOPBACK;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description =
          "This Mac's address, on which the node listens for the hub. Default: 127.0.0.1.")
  private String host = LOOPBACK;

  @Option(names = "--port", paramLabel = "N", description = "The node's port. Default: 5555.")
  private int port = 5555;

  @Option(names = "--serve-port", paramLabel = "N", description = "That of serve. Default: 4723.")
  private int servePort = 4723;

  @Option(
      names = "--publish-port",
      paramLabel = "N",
      description = "Where the hub's event bus publishes. Default: 4442.")
  private int publishPort = 4442;

  @Option(
      names = "--subscribe-port",
      paramLabel = "N",
      description = "Where the hub's event bus subscribes. Default: 4443.")
  private int subscribePort = 4443;

  @Override
  public CommandResult run(Invocation in) {
    checkOptions();
    List<String> slots = ServeCommand.targets(in).stream().map(one -> slot(in, one)).toList();
    if (Set.copyOf(slots).size() < slots.size()) {
      throw Failure.badInput("A simulator is named twice.");
    }
    if (in.environment().get("TRUETAP_SERVE_TOKEN").isPresent()) {
      in.progress("warning: a node sends no token, so start serve without TRUETAP_SERVE_TOKEN.");
    }
    String toml =
        """
        # Start these on this Mac:
        #   truetap serve --port %3$s --node http://%1$s:%2$s    (with the same simulators)
        #   java -jar selenium-server.jar node --config THIS_FILE

        [server]
        host = "%1$s"
        port = %2$s

        [events]
        publish = "tcp://%4$s:%5$s"
        subscribe = "tcp://%4$s:%6$s"

        [node]
        detect-drivers = false
        override-max-sessions = true
        max-sessions = %7$s
        # Seconds. This ends an idle session, and also a command that takes longer.
        session-timeout = 300
        # Seconds. A hub that has started or restarted learns of the node by these.
        register-cycle = 2
        heartbeat-period = 10

        [relay]
        url = "http://127.0.0.1:%3$s"
        # No status-endpoint: a hub that sees this node go down and up again can keep its slots taken.
        protocol-version = "HTTP/1.1"
        configs = [
        %8$s
        ]\
        """
            .formatted(
                host,
                port,
                servePort,
                hub,
                publishPort,
                subscribePort,
                slots.size(),
                String.join(",\n", slots));
    return CommandResult.of("toml", toml, toml);
  }

  private void checkOptions() {
    checkHost("--hub", hub);
    checkHost("--host", host);
    checkPort("--port", port);
    checkPort("--serve-port", servePort);
    checkPort("--publish-port", publishPort);
    checkPort("--subscribe-port", subscribePort);
    if (isLoopback(host) && !isLoopback(hub)) {
      throw Failure.badInput(
          "A hub on "
              + hub
              + " cannot reach a node on loopback. Give this Mac's address as --host.");
    }
    if (port == servePort) {
      throw Failure.badInput("--port and --serve-port must differ.");
    }
    if (publishPort == subscribePort) {
      throw Failure.badInput("--publish-port and --subscribe-port must differ.");
    }
    boolean oneMachine = host.equalsIgnoreCase(hub) || isLoopback(hub);
    if (oneMachine
        && !Collections.disjoint(List.of(port, servePort), List.of(publishPort, subscribePort))) {
      throw Failure.badInput(
          "With the hub on this Mac, --port and --serve-port must differ from the ports of its"
              + " event bus.");
    }
  }

  private static boolean isLoopback(String name) {
    return name.equalsIgnoreCase("localhost") || name.startsWith("127.");
  }

  /** The node tells the hub this name, so it cannot be one that stands for every address. */
  private static void checkHost(String option, String name) {
    if (!name.matches("[A-Za-z0-9][A-Za-z0-9.-]{0,252}") || name.equals("0.0.0.0")) {
      throw Failure.badInput(
          option
              + " takes one host's name or IPv4 address, with no scheme or port, not \""
              + Printable.of(name, 80)
              + "\".");
    }
  }

  private static void checkPort(String option, int number) {
    if (number < 1 || number > 65_535) {
      throw Failure.badInput(option + " must be from 1 to 65535, not " + number + ".");
    }
  }

  /**
   * Grid matches a request's platformVersion only to a slot that states it. A deviceName is left
   * out, or a suite that names another model would wait in the queue.
   */
  private static String slot(Invocation in, Target target) {
    Toolchain tools;
    String device;
    if (target instanceof Target.Stub stub) {
      StubFolder folder = StubFolder.of(stub, in.home());
      tools = Toolchain.in(folder.tools());
      device = folder.udid(stub.index());
    } else if (target instanceof Target.Simulator simulator) {
      tools = Toolchain.onPath(in.environment());
      device = simulator.device();
    } else {
      throw Failure.badInput(
          "A slot is a simulator, so give --device or --stub, not a runner's URL.");
    }
    Simulators simulators = new Simulators(tools.xcrun(), in.timeout());
    String udid = simulators.resolve(device);
    String runtime =
        simulators.list().stream()
            .filter(one -> one.udid().equalsIgnoreCase(udid))
            .map(Simulators.Listed::runtime)
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.badInput(
                        "This Mac has no simulator " + udid + ". See `truetap devices`."));
    ObjectNode stereotype =
        Json.object()
            .put("platformName", "iOS")
            .put("appium:automationName", "XCUITest")
            .put("appium:platformVersion", runtime.replaceFirst("^iOS-", "").replace('-', '.'))
            .put("appium:udid", udid);
    return "  \"1\", '" + Json.text(stereotype) + "'";
  }
}
