package dev.truetap.cli.internal.webdriver;

import dev.truetap.Secret;
import dev.truetap.Target;
import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Verb;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.stub.StubFolder;
import dev.truetap.webdriver.internal.WebDriverServer;
import dev.truetap.webdriver.internal.session.AppFolders;
import dev.truetap.webdriver.internal.session.ServedSimulator;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Every start loads this class, so no field or signature of it may name a class of the server. */
@Command(
    header = "Serve simulators to Appium clients and Selenium Grid, over W3C WebDriver.",
    description =
        "Repeat --device to serve several; --stub serves all of the stub's. If TRUETAP_SERVE_TOKEN"
            + " is set, every request must bear it. It runs until Ctrl-C.",
    footer = {
      "%nExamples:",
      "  truetap --stub serve",
      "  truetap --device booted serve --app-folder build"
    })
public final class ServeCommand implements CommandAction {
  public static final List<Verb> VERBS =
      List.of(
          new Verb("serve", ServeCommand.class), new Verb("grid config", GridConfigCommand.class));

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port, or 0 for a free one. Default: 4723.")
  private int port = 4723;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on. Any but loopback needs a token. Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description = "A host name under which clients reach this server. May be repeated.")
  private List<String> hostNames = new ArrayList<>();

  @Option(
      names = "--app-folder",
      paramLabel = "DIR",
      description = "A folder from which clients may install apps. May be repeated.")
  private List<Path> appFolders = new ArrayList<>();

  @Option(
      names = "--idle",
      paramLabel = "DURATION",
      description = "When an idle session ends, unless it sets newCommandTimeout. Default: 60s.")
  private @Nullable Duration idle;

  @Option(
      names = "--session-wait",
      paramLabel = "DURATION",
      description = "How long a new session waits for a free simulator. Default: 60s.")
  private @Nullable Duration sessionWait;

  @Option(
      names = "--node",
      paramLabel = "URL",
      description =
          "The Grid node in front of this server, which is told when an idle session ends.")
  private @Nullable String node;

  ServeCommand() {}

  @Override
  public CommandResult run(Invocation in) throws IOException, InterruptedException {
    if (port < 0 || port > 65_535) {
      throw Failure.badInput("--port must be from 0 to 65535, not " + port + ".");
    }
    for (Path folder : appFolders) {
      if (!Files.isDirectory(folder)) {
        throw Failure.badInput(
            "--app-folder " + Printable.of(folder.toString()) + " is no folder.");
      }
    }
    List<ServedSimulator> simulators = new ArrayList<>();
    for (Target target : targets(in)) {
      String name = target instanceof Target.Simulator simulator ? simulator.device() : "";
      simulators.add(ServedSimulator.of(name, in.builder(target)));
    }
    List<String> names = new ArrayList<>(hostNames);
    names.add(host);
    WebDriverServer server =
        WebDriverServer.start(
            new ServerOptions(
                simulators,
                new InetSocketAddress(host, port),
                in.environment().get(ServerOptions.TOKEN_VARIABLE).map(Secret::of).orElse(null),
                names,
                new AppFolders(appFolders),
                idle == null ? ServerOptions.IDLE_LIMIT : Checks.timeout("--idle", idle),
                sessionWait == null ? ServerOptions.SESSION_WAIT : sessionWait),
            node);
    try (server) {
      announce(in, server.url().toString(), simulators.stream().map(Object::toString).toList());
      if (!in.terminal().out().checkError()) {
        new CountDownLatch(1).await();
      }
    }
    return CommandResult.SILENT;
  }

  static List<Target> targets(Invocation in) {
    if (in.targets().size() > 1) {
      return in.targets();
    }
    if (!(in.target() instanceof Target.Stub stub)) {
      return List.of(in.target());
    }
    return IntStream.range(0, StubFolder.of(stub, in.home()).udids().size())
        .<Target>mapToObj(index -> new Target.Stub(stub.folder(), index))
        .toList();
  }

  private static void announce(Invocation in, String url, List<String> simulators) {
    PrintStream out = in.terminal().out();
    if (in.json()) {
      Map<String, Object> data = Map.of("url", url, "simulators", simulators);
      out.println(Json.text(Json.object().put("ok", true).putPOJO("data", data)));
    } else {
      out.println("Serving " + String.join(", ", simulators) + " at " + url + " until Ctrl-C.");
    }
    out.flush();
  }
}
