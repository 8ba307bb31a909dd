package dev.truetap.cli.internal.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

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
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The SDK's own client against {@code truetap --stub mcp} in a process. */
class OfficialClientTest {
  private static final List<String> STDERR = new CopyOnWriteArrayList<>();
  private static final List<String> PROGRESS = new CopyOnWriteArrayList<>();

  @TempDir static Path home;
  private static CliProcess cli;
  private static StubSimulator stub;
  private static McpSyncClient client;
  private int effectsBefore;

  @BeforeAll
  static void connect() {
    cli = new CliProcess(home);
    stub = cli.stub();
    List<String> command = CliProcess.command("--stub", "mcp");
    StdioClientTransport transport =
        new StdioClientTransport(
            ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .addEnvVar("TRUETAP_HOME", home.toString())
                .addEnvVar("LC_ALL", "C")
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

  private static CallToolResult call(String tool, String arguments) {
    Map<String, Object> parsed =
        Failure.guard(
            () ->
                Json.mapper().readerForMapOf(Object.class).readValue(arguments.replace('\'', '"')));
    return client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(parsed).build());
  }

  private static JsonNode ok(String tool, String arguments) {
    CallToolResult result = call(tool, arguments);
    assertThat(result.isError()).as("%s", result).isFalse();
    return Json.mapper().valueToTree(result.structuredContent()).path("data");
  }

  /** Returns the text of an error, which like its structure must give the verdict and the hint. */
  private static String fails(String dispatched, String tool, String arguments) {
    CallToolResult result = call(tool, arguments);
    JsonNode error = Json.mapper().valueToTree(result.structuredContent()).path("error");
    String text = ((McpSchema.TextContent) result.content().get(0)).text();
    assertThat(result.isError()).as(text).isTrue();
    assertThat(error.path("dispatched").asText()).as(text).isEqualTo(dispatched);
    assertThat(text).endsWith("dispatched: " + dispatched + ". " + error.get("hint").asText());
    return text;
  }

  private List<String> effects() {
    return stub.effects().stream().skip(effectsBefore).map(e -> e.kind() + " " + e.name()).toList();
  }

  private static String ref(String label) {
    return ok("snapshot", "{'interactive':true}")
        .get("text")
        .asText()
        .lines()
        .filter(line -> line.contains(label))
        .map(line -> line.strip().split(" ")[0])
        .findFirst()
        .orElseThrow();
  }

  @Test
  void completesAPurchaseWithOneChargeThoughPayLosesItsReply() {
    ok("fill", "{'selector':'id=email','text':'ada@example.com'}");
    ok("fill", "{'selector':'id=password','text':'hunter2'}");
    ok("tap", "{'selector':'" + ref("Sign in") + "'}");
    ok("scroll", "{'selector':'label=Teapot'}");
    ok("tap", "{'selector':'label=Teapot'}");
    ok("tap", "{'selector':'id=cart'}");
    stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close"));
    String pay = "{'selector':'label=Pay','key':'order-1'}";
    assertThat(ok("tap", pay))
        .hasToString("{\"dispatched\":\"yes\",\"steps\":1,\"replayed\":false}");
    assertThat(ok("tap", pay).get("replayed").asBoolean()).isTrue();
    ok("wait_for", "{'selector':'id=receipt'}");
    assertThat(ok("read_alert", "{}").get("showing").asBoolean()).isFalse();
    ok("tap", "{'selector':'id=empty-cart'}");
    assertThat(ok("read_alert", "{}").get("buttons")).hasToString("[\"Cancel\",\"OK\"]");
    assertThat(ok("answer_alert", "{'action':'accept'}").get("button").asText()).isEqualTo("OK");

    assertThat(effects()).containsOnlyOnce("app signed-in", "app charge", "app cart-emptied");
    assertThat(STDERR).noneMatch(line -> line.contains("hunter2"));
  }

  @Test
  void isWarnedOfATapThatTheRunnerMadeAgain() {
    stub.inject(StubFault.of("fallback"));
    assertThat(ok("tap", "{'selector':'id=help'}").get("warning").asText())
        .contains("may have received both");
  }

  @Test
  void seesEachOfTheThreeWordsOnAFault() {
    String help = "{'selector':'id=help'}";
    stub.inject(error(StubFault.Phase.BEFORE_ACCEPT, "RUNNER_BUSY"));
    fails("no", "tap", help);
    assertThat(effects()).isEmpty();

    stub.inject(error(StubFault.Phase.AFTER_EFFECT, "XCTEST_RECORDED_FAILURE"));
    fails("unknown", "tap", help);

    stub.inject(
        StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close").with("journal", "noReply"));
    fails("yes", "tap", help);
    assertThat(effects()).containsExactly("tap help", "tap help");
  }

  private static StubFault error(StubFault.Phase phase, String code) {
    return StubFault.on("tap", phase, "error").with("code", code);
  }

  @Test
  void aPostconditionIsReportedBesideUnknown() {
    stub.inject(error(StubFault.Phase.AFTER_EFFECT, "XCTEST_RECORDED_FAILURE"));
    JsonNode data = ok("tap", "{'selector':'id=guest','postcondition':'id=cart'}");
    assertThat(data.get("dispatched").asText()).isEqualTo("unknown");
    assertThat(data.get("postcondition").asBoolean()).isTrue();
  }

  @Test
  void badArgumentsNeverSayNoForAKeyThatWasUsed() {
    ok("tap", "{'selector':'id=help','key':'41'}");
    stub.inject(error(StubFault.Phase.AFTER_EFFECT, "XCTEST_RECORDED_FAILURE"));
    fails("unknown", "tap", "{'selector':'id=help','key':'42'}");

    for (String bad :
        List.of(
            "'selector':'label='",
            "'selector':7",
            "'x':1",
            "'selector':'id=help','force':true",
            "'selector':'id=help','timeoutMs':-1",
            "'selector':'id=help','postcondition':'('")) {
      fails("yes", "tap", "{'key':'41'," + bad + "}");
      fails("unknown", "tap", "{'key':'42'," + bad + "}");
      fails("no", "tap", "{'key':'43'," + bad + "}");
    }
    fails("yes", "tap", "{'selector':'id=help','key':41}");
    fails("yes", "app", "{'action':'launch','bundleId':'a b','key':'41'}");
    assertThat(effects()).containsExactly("tap help", "tap help");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "tap    | {}                                   | selector is missing",
        "tap    | {'selector':'id=help','Key':'a'}     | no argument \"Key\"",
        "tap    | {'selector':'id=help','x':1,'y':2}   | not both",
        "tap    | {'x':1,'y':2,'double':true,'holdMs':1} | not both",
        "tap    | {'x':'1','y':2}                      | x must be a JSON number",
        "tap    | {'selector':'id=help bogus'}         | column 9",
        "swipe  | {'x':1,'y':2,'toX':3}                | toY is missing",
        "scroll | {'direction':'sideways'}             | one of up, down, left, right",
        "fill   | {'selector':'id=email','text':12345} | text must be a JSON string."
      })
  void badArgumentsAreRefusedBeforeAnythingIsSent(String tool, String arguments, String message) {
    int arrivals = stub.arrivals().size();
    assertThat(fails("no", tool, arguments)).contains(message);
    assertThat(stub.arrivals()).hasSize(arrivals);
  }

  @Test
  void eachGestureReachesTheApp() {
    ok("tap", "{'x':195,'y':495,'selector':null}");
    ok("tap", "{'selector':'id=help','double':true}");
    ok("tap", "{'x':195,'y':495,'holdMs':10}");
    ok("tap", "{'selector':'id=email'}");
    ok("type", "{'text':'\u00e9\\n'}");
    ok("open_url", "{'url':'shop://cart'}");
    ok("press", "{'control':'back-in-app'}");
    ok("swipe", "{'selector':'id=products','direction':'up'}");
    ok("swipe", "{'x':195,'y':300,'toX':195,'toY':600}");
    ok("scroll", "{'direction':'down'}");

    assertThat(effects().stream().map(effect -> effect.split(" ")[0]))
        .containsExactly(
            "tap",
            "doubleTap",
            "longPress",
            "tap",
            "type",
            "openurl",
            "backInApp",
            "drag",
            "drag",
            "scroll");
    assertThat(stub.effects().get(effectsBefore + 4).text()).isEqualTo("\u00e9\n");
  }

  @Test
  void laterCallsGoToTheAppThatWasLastNamedAndNotRefused() {
    ok("app", "{'action':'activate','bundleId':'com.apple.Preferences'}");
    fails("no", "app", "{'action':'open','bundleId':'dev.truetap.shop'}");
    assertThat(ok("snapshot", "{}").get("text").asText()).contains("General");
    assertThat(ok("snapshot", "{'diff':true}").get("text").asText()).doesNotContain("General");
  }

  @Test
  void aScreenshotIsAnImage() {
    McpSchema.ImageContent image =
        (McpSchema.ImageContent) call("screenshot", "{}").content().get(0);
    assertThat(image.mimeType()).isEqualTo("image/png");
    assertThat(Base64.getDecoder().decode(image.data())).startsWith(0x89, 'P', 'N', 'G');
  }

  @Test
  void theStartOfTheRunnerIsProgress() {
    await().until(() -> PROGRESS.contains("Starting the runner"));
  }

  @Test
  void onlyToolsThatChangeTheAppAreDestructiveAndHaveAKey() {
    List<String> reads = List.of("snapshot", "screenshot", "wait_for", "read_alert");
    assertThat(client.listTools().tools())
        .hasSize(13)
        .allSatisfy(
            tool -> {
              boolean read = reads.contains(tool.name());
              JsonNode input = Json.mapper().valueToTree(tool.inputSchema());
              assertThat(tool.annotations().readOnlyHint()).isEqualTo(read);
              assertThat(tool.annotations().destructiveHint()).isEqualTo(!read);
              assertThat(input.path("properties").has("key")).isEqualTo(!read);
            });
  }
}
