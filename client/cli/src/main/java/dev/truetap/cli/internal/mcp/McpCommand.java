package dev.truetap.cli.internal.mcp;

import dev.truetap.cli.internal.Action;
import dev.truetap.cli.internal.Cli;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Result;
import dev.truetap.cli.internal.Verb;
import dev.truetap.mcp.internal.Server;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import picocli.CommandLine.Command;

/** Every start loads this class, so it must name no class of the SDK. */
@Command(
    header = "Serve the simulator to an agent: an MCP server on stdin and stdout.",
    description = "The first tool call starts the runner. Closing stdin ends it, and the server.",
    footer = {
      "%nExamples:",
      "  truetap --stub mcp",
      "  truetap --device booted --app com.example.shop mcp"
    })
public final class McpCommand implements Action {
  public static final List<Verb> VERBS = List.of(new Verb("mcp", McpCommand.class));

  McpCommand() {}

  @Override
  public Result run(Invocation in) throws IOException, InterruptedException {
    // Below this level the SDK logs whole requests, and with them the text to type.
    System.setProperty("org.slf4j.simpleLogger.log.io.modelcontextprotocol", "error");
    PrintStream stdout = System.out;
    System.setOut(in.terminal().err()); // A library's stray line would break the protocol.
    try {
      Server.serve(
          new Server.Host(Cli.version(), in.home(), () -> in.builder(in.target()), in::progress),
          in.terminal().in(),
          in.terminal().out());
    } finally {
      System.setOut(stdout);
    }
    return Result.SILENT;
  }
}
