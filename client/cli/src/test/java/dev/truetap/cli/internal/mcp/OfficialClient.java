package dev.truetap.cli.internal.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.cli.CliProcess;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The SDK's own client against {@code truetap --stub mcp} in a process. */
abstract class OfficialClient {
  static final List<String> STDERR = new CopyOnWriteArrayList<>();
  static final List<String> PROGRESS = new CopyOnWriteArrayList<>();

  @TempDir static Path home;
  static CliProcess cli;
  static StubSimulator stub;
  static McpSyncClient client;
  int effectsBefore;

  @BeforeAll
  static void connect() {
    cli = new CliProcess(home);
    StubSimulator.in(home.resolve("stub"), null, 2);
    stub = cli.stub();
    List<String> command =
        CliProcess.command("--stub", "mcp", "--secret", "PASSWORD", "--wait", "1s");
    StdioClientTransport transport =
        new StdioClientTransport(
            ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .addEnvVar("TRUETAP_HOME", home.toString())
                .addEnvVar("LC_ALL", "C")
                .addEnvVar("PASSWORD", "correct horse")
                .build(),
            new JacksonMcpJsonMapper(new ObjectMapper()));
    transport.setStdErrorHandler(STDERR::add);
    client =
        McpClient.sync(transport)
            .requestTimeout(Duration.ofMinutes(3))
            .initializationTimeout(Duration.ofMinutes(3))
            .enableCallToolSchemaCaching(true)
            .progressConsumer(note -> PROGRESS.add(note.message()))
            .build();
    client.initialize();
    client.listTools();
    client.callTool(McpSchema.CallToolRequest.builder("snapshot").progressToken("start").build());
  }

  @AfterAll
  static void disconnect() {
    client.closeGracefully();
    cli.close();
  }

  @BeforeEach
  void startAfresh() {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
    ok("app", "{'action':'activate','bundleId':'dev.truetap.shop'}");
    effectsBefore = stub.effects().size();
  }

  static CallToolResult call(String tool, String arguments) {
    Map<String, Object> parsed =
        Failure.guard(
            () ->
                Json.mapper().readerForMapOf(Object.class).readValue(arguments.replace('\'', '"')));
    return client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(parsed).build());
  }

  static JsonNode ok(String tool, String arguments) {
    CallToolResult result = call(tool, arguments);
    assertThat(result.isError()).as("%s", result).isFalse();
    return Json.mapper().valueToTree(result.structuredContent()).path("data");
  }

  /** Returns the text of an error, which like its structure must give the verdict and the hint. */
  static String fails(String dispatched, String tool, String arguments) {
    CallToolResult result = call(tool, arguments);
    JsonNode error = Json.mapper().valueToTree(result.structuredContent()).path("error");
    String text = ((McpSchema.TextContent) result.content().get(0)).text();
    assertThat(result.isError()).as(text).isTrue();
    assertThat(error.path("dispatched").asText()).as(text).isEqualTo(dispatched);
    assertThat(text).endsWith("dispatched: " + dispatched + ". " + error.get("hint").asText());
    return text;
  }

  static String text(CallToolResult result) {
    return result.content().stream()
        .filter(McpSchema.TextContent.class::isInstance)
        .map(block -> ((McpSchema.TextContent) block).text())
        .collect(Collectors.joining("\n"));
  }

  static String steps(String... steps) {
    return "{'steps':[" + String.join(",", steps) + "]}";
  }

  List<String> effects() {
    return stub.effects().stream().skip(effectsBefore).map(e -> e.kind() + " " + e.name()).toList();
  }

  static String ref(String label) {
    return ok("snapshot", "{'interactive':true}")
        .get("text")
        .asText()
        .lines()
        .filter(line -> line.contains(label))
        .map(line -> line.strip().split(" ")[0])
        .findFirst()
        .orElseThrow();
  }
}
