package dev.truetap.cli.internal.mcp;

import dev.truetap.Secret;
import dev.truetap.cli.internal.Cli;
import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.TextSource;
import dev.truetap.cli.internal.Verb;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.mcp.internal.Server;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Every start loads this class, so it must name no class of the SDK. */
@Command(
    header = "Serve the simulator to an agent: an MCP server on stdin and stdout.",
    description = "The first tool call starts the runner. Closing stdin ends it, and the server.",
    footer = {
      "%nExamples:",
      "  truetap --stub mcp",
      "  truetap --device booted --app com.example.shop mcp --secret PASSWORD"
    })
public final class McpCommand implements CommandAction {
  public static final List<Verb> VERBS =
      List.of(new Verb("mcp", McpCommand.class), new Verb("export", ExportCommand.class));

  @Option(
      names = "--secret",
      paramLabel = "NAME",
      description = "Let the agent type this environment variable by its name, without seeing it.")
  private List<String> secretNames = new ArrayList<>();

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      description = "How long a call without timeoutMs waits for an element. Default: 5s.")
  private Duration patience = Duration.ofSeconds(5);

  McpCommand() {}

  @Override
  public CommandResult run(Invocation in) throws IOException {
    // Below this level the SDK logs whole requests, and with them the text to type.
    System.setProperty("org.slf4j.simpleLogger.log.io.modelcontextprotocol", "error");
    Server.Host host =
        new Server.Host(
            Cli.version(),
            in.home(),
            in.grid().isPresent()
                ? new GridSimulators(in, in.grid().get())
                : new LocalSimulators(in),
            secrets(in),
            Checks.timeout("--wait", patience),
            in::progress);
    PrintStream stdout = System.out;
    System.setOut(in.terminal().err()); // A library's stray line would break the protocol.
    try {
      Server.serve(host, in.terminal().in(), in.terminal().out());
    } finally {
      System.setOut(stdout);
    }
    return CommandResult.SILENT;
  }

  private Map<String, Secret> secrets(Invocation in) {
    Map<String, Secret> secrets = new LinkedHashMap<>();
    for (String name : secretNames) {
      if (!name.matches("[A-Za-z_]\\w{0,99}")) {
        throw Failure.badInput(
            "--secret takes the name of an environment variable, not its value.");
      }
      String value = TextSource.fromVariable(name, in);
      if (value.isEmpty()) {
        throw Failure.badInput("The variable " + name + " is empty.");
      }
      secrets.put(name, Secret.of(value));
    }
    return secrets;
  }
}
