package dev.truetap.cli.internal.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.cli.CliProcess;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.ledger.Entry;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.time.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server's two pipes, for what no well-behaved client would send, and for its end. */
class StdioTest {
  private static final Duration LONG = Duration.ofMinutes(2);

  @TempDir Path home;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
  private Process server;
  private Thread reader;

  private void launch(String... args) throws Exception {
    server =
        new CliProcess(home).process(args).redirectError(home.resolve("stderr").toFile()).start();
    reader = new Thread(() -> server.inputReader(UTF_8).lines().forEach(lines::add));
    reader.start();
  }

  private void start(String... args) throws Exception {
    launch(args);
    shakeHands("2025-06-18");
  }

  private void shakeHands(String revision) throws Exception {
    send(
        "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'"
            + revision
            + "',"
            + "'capabilities':{},'clientInfo':{'name':'test','version':'1'}}}");
    assertThat(next().at("/result/protocolVersion").asText()).isEqualTo(revision);
    send("{'jsonrpc':'2.0','method':'notifications/initialized'}");
  }

  @AfterEach
  void end() throws InterruptedException {
    if (server != null) {
      server.destroy();
      server.waitFor(1, TimeUnit.MINUTES);
    }
    new CliProcess(home).close();
  }

  private void send(String line) throws IOException {
    server.getOutputStream().write((line.replace('\'', '"') + "\n").getBytes(UTF_8));
    server.getOutputStream().flush();
  }

  private void tap(int id, String arguments) throws IOException {
    call(id, "tap", arguments);
  }

  private int errorCode(String line) throws Exception {
    send(line);
    JsonNode error = next().get("error");
    assertThat(error.toString()).doesNotContain("java", "jackson", "Exception", "hunter2");
    return error.get("code").asInt();
  }

  private void call(int id, String tool, String arguments) throws IOException {
    send(
        "{'jsonrpc':'2.0','id':%s,'method':'tools/call','params':{'name':'%s','arguments':%s}}"
            .formatted(id, tool, arguments));
  }

  private void cancel(int id) throws IOException {
    send("{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" + id + "}}");
  }

  private JsonNode next() throws Exception {
    String line = lines.poll(LONG.toSeconds(), TimeUnit.SECONDS);
    assertThat(line).as("stderr: %s", Files.readString(home.resolve("stderr"))).isNotNull();
    JsonNode message = Json.tree(line.getBytes(UTF_8));
    assertThat(message.path("jsonrpc").asText()).isEqualTo("2.0");
    return message;
  }

  private JsonNode result(int id) throws Exception {
    JsonNode reply = next();
    assertThat(reply.path("id").asInt()).as("%s", reply).isEqualTo(id);
    return reply.at("/result/structuredContent");
  }

  private void closeStdin() throws Exception {
    server.getOutputStream().close();
    assertThat(server.waitFor(LONG.toSeconds(), TimeUnit.SECONDS)).isTrue();
    assertThat(server.exitValue()).isZero();
    reader.join();
  }

  private Optional<Entry.State> state(String key) {
    return new Ledger(Ledger.folderIn(home), Clock.SYSTEM).peek(key).map(Entry::state);
  }

  @Test
  void cancellingAndClosingLeaveATrueLedgerAndNoProcess() throws Exception {
    StubSimulator stub = new CliProcess(home).stub();
    start("--stub", "mcp");

    // One call waits for its element, and another waits behind it.
    tap(1, "{'selector':'id=absent','key':'waiting'}");
    tap(2, "{'selector':'id=help','key':'queued'}");
    await().atMost(LONG).until(() -> stub.arrivals().toString().contains("snapshot"));
    cancel(2);
    cancel(1);
    call(20, "read_alert", "{}");
    assertThat(result(20).get("cancelled").findValuesAsText("dispatched"))
        .containsExactly("no", "no");

    // The app has acted, and neither a reply nor a line in the log comes.
    stub.inject(
        StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "hang").with("log", false).times(2));
    tap(3, "{'selector':'id=help','key':'cancelled'}");
    await().atMost(LONG).until(() -> stub.strikes().size() == 1);
    cancel(3);
    tap(4, "{'selector':'id=help','key':'cancelled'}");
    assertThat(result(4).toString())
        .contains("\"dispatched\":\"yes\",\"steps\":1,\"replayed\":true");
    assertThat(state("waiting")).isIn(Optional.empty(), Optional.of(Entry.State.NO));
    assertThat(state("queued")).isEmpty();
    assertThat(stub.count("tap")).isEqualTo(1);

    tap(5, "{'selector':'id=help','key':'closing'}");
    tap(6, "{'selector':'id=help'}");
    tap(7, "{'selector':'id=help','key':'cancelled'}");
    await().atMost(LONG).until(() -> stub.strikes().size() == 2);
    List<ProcessHandle> processes = new ArrayList<>();
    for (String file : List.of("runner.pid", "xcodebuild.pid")) {
      long pid = Long.parseLong(Files.readString(stub.folder().resolve(file)).strip());
      processes.add(ProcessHandle.of(pid).orElseThrow());
    }
    closeStdin();

    assertThat(result(5).toString())
        .contains("\"dispatched\":\"yes\",\"steps\":1,\"replayed\":false");
    assertThat(result(6).at("/error/dispatched").asText()).isEqualTo("no");
    assertThat(result(7).at("/error/dispatched").asText()).isEqualTo("yes");
    assertThat(lines).isEmpty();
    assertThat(state("closing")).contains(Entry.State.SUCCEEDED);
    assertThat(stub.count("tap")).isEqualTo(2);
    await().until(() -> processes.stream().allMatch(one -> one.info().command().isEmpty()));
  }

  @Test
  void aBadLineOrAMissingTargetIsAnsweredAndTheServerGoesOn() throws Exception {
    start("mcp", "--json");
    send("{'text':'hunter2");
    assertThat(next().at("/error/code").asInt()).isEqualTo(-32700);
    send("");
    for (String line : List.of("[]", "null", "{'id':9,'text':'hunter2'}")) {
      send(line);
      assertThat(next().at("/error/code").asInt()).isEqualTo(-32600);
    }
    cancel(99);
    tap(1, "{'x':1,'y':2}");
    assertThat(result(1).at("/error/row").asText()).isEqualTo("client.no-target");
    closeStdin();

    assertThat(lines).isEmpty();
    assertThat(home.resolve("stderr")).isEmptyFile();
  }

  @Test
  void otherCommandsLoadNothingOfTheSdk() {
    ProcessBuilder help = new CliProcess(home).process("--help");
    help.command().add(1, "-verbose:class");
    assertThat(CliProcess.finish(help, "").ok().out())
        .contains("McpCommand ")
        .doesNotContain("] io.modelcontextprotocol", "] reactor.", "mcp.Server ");
  }

  @Test
  void aCancelledTapThatTheLogProvesIsToldAndExportedAsPerformed() throws Exception {
    StubSimulator stub = new CliProcess(home).stub();
    start("--stub", "mcp");
    stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "hang"));
    tap(1, "{'selector':'id=help','screen':'none'}");
    await().atMost(LONG).until(() -> stub.strikes().size() == 1);
    cancel(1);

    call(2, "export", "{'format':'flow'}");

    JsonNode exported = result(2);
    assertThat(exported.at("/cancelled/0/dispatched").asText()).isEqualTo("yes");
    assertThat(exported.at("/cancelled/0/outcome").asText()).doesNotContain("call was interrupted");
    assertThat(exported.at("/data/text").asText()).containsOnlyOnce("tapOn");
    assertThat(exported.at("/data/warnings")).isEmpty();
    assertThat(stub.count("tap")).isEqualTo(1);
  }

  @Test
  void aBlindRetryOfACancelledTapIsRefusedUntilTheAgentHasBeenTold() throws Exception {
    StubSimulator stub = new CliProcess(home).stub();
    start("--stub", "mcp");
    String help = "{'selector':'id=help','screen':'none'}";

    // Two retries are on their way before the first answer, and neither may be sent.
    stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "hang").with("log", false));
    tap(1, help);
    await().atMost(LONG).until(() -> stub.strikes().size() == 1);
    String retry =
        "{'jsonrpc':'2.0','id':%s,'method':'tools/call','params':{'name':'tap','arguments':"
            + help
            + "}}\n";
    send(
        retry.formatted(2)
            + retry.formatted(3)
            + "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':1}}");
    JsonNode refusal = result(2);
    assertThat(refusal.at("/cancelled/0/dispatched").asText()).isEqualTo("yes");
    assertThat(refusal.at("/error/row").asText()).isEqualTo("client.cancelled-call-unreported");
    assertThat(result(3).at("/error/message").asText()).contains("which was performed");
    assertThat(stub.count("tap")).isEqualTo(1);

    // The answer that told of it is lost as well.
    cancel(2);
    tap(4, help);
    assertThat(result(4).at("/cancelled/0/dispatched").asText()).isEqualTo("yes");
    tap(5, help);
    assertThat(result(5).at("/data/dispatched").asText()).isEqualTo("yes");
    assertThat(stub.count("tap")).isEqualTo(2);

    // A client that sends no cancellation just asks again.
    stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "hang").with("log", false));
    String impatient = "{'selector':'id=help','screen':'none','timeoutMs':60000}";
    tap(6, impatient);
    await().pollDelay(Duration.ofMillis(1100)).atMost(LONG).until(() -> stub.strikes().size() == 2);
    tap(7, impatient);
    assertThat(result(6).at("/data/dispatched").asText()).isEqualTo("yes");
    assertThat(result(7).at("/error/row").asText()).isEqualTo("client.cancelled-call-unreported");
    assertThat(stub.count("tap")).isEqualTo(3);
  }

  @Test
  void theNextServerKnowsTheAppOfAKeyAndWhatWasLeftUntold() throws Exception {
    StubSimulator stub = new CliProcess(home).stub();
    String general = "{'selector':'label=General','key':'general'}";
    start("--stub", "mcp");
    call(1, "app", "{'action':'launch','bundleId':'com.apple.Preferences'}");
    result(1);
    tap(2, general);
    assertThat(result(2).at("/data/dispatched").asText()).isEqualTo("yes");
    cancel(2);
    closeStdin();

    start("--stub", "mcp");
    tap(1, "{'x':195,'y':495}");
    assertThat(result(1).at("/cancelled/0/call").asText()).contains("label=General");
    tap(2, general);
    assertThat(result(2).at("/data/replayed").asBoolean()).isTrue();
    assertThat(stub.count("tap")).isEqualTo(1);
  }

  @Test
  void aCallBeforeTheHandshakeIsNeverPerformedAndBadParametersAreNamedPlainly() throws Exception {
    launch("--stub", "mcp");
    send("{'jsonrpc':'2.0','id':1,'method':'ping'}");
    assertThat(next().get("result")).hasToString("{}");
    String call = "{'jsonrpc':'2.0','id':2,'method':'tools/call','params':%s}";
    assertThat(errorCode(call.formatted("{'name':'tap','arguments':{'x':195,'y':495}}")))
        .isEqualTo(-32602);
    assertThat(
            errorCode(
                "{'jsonrpc':'2.0','id':3,'method':'initialize','params':{'protocolVersion':7}}"))
        .isEqualTo(-32602);

    shakeHands("2025-03-26");
    for (String params :
        List.of(
            "null",
            "['hunter2']",
            "{'name':7}",
            "{'name':'pay'}",
            "{'name':'tap','arguments':'hunter2'}",
            "{'name':'tap','_meta':{'progressToken':{}}}")) {
      assertThat(errorCode(call.formatted(params))).as(params).isEqualTo(-32602);
    }
    assertThat(errorCode("{'jsonrpc':'2.0','id':4,'method':'prompts/list'}")).isEqualTo(-32601);
    assertThat(errorCode("{'jsonrpc':'2.0','id':null,'method':'ping'}")).isEqualTo(-32600);
    send(
        "[{'jsonrpc':'2.0','id':5,'method':'ping'},{'jsonrpc':'2.0','method':'notifications/x'},{'jsonrpc':'2.0','id':6,'method':'ping'}]");
    assertThat(Json.tree(lines.take().getBytes(UTF_8)).findValuesAsText("id"))
        .containsExactly("5", "6");
    closeStdin();

    assertThat(lines).isEmpty();
    assertThat(home.resolve("stub")).doesNotExist();
  }

  @Test
  void theStatelessRevisionNeedsNoHandshakeAndDiffsOnlyFromANamedView() throws Exception {
    launch("--stub", "mcp");
    String request =
        "{'jsonrpc':'2.0','id':%s,'method':'%s','params':{%s'_meta':{'io.modelcontextprotocol/protocolVersion':'%s',"
            + "'io.modelcontextprotocol/clientCapabilities':{}}}}";
    String tap = "'name':'tap','arguments':{'selector':'id=help'%s},";
    send(request.formatted(1, "server/discover", "", "2026-07-28"));
    assertThat(next().at("/result/supportedVersions").toString()).contains("2026-07-28");
    assertThat(errorCode(request.formatted(2, "tools/call", tap.formatted(""), "1900-01-01")))
        .isEqualTo(-32022);
    assertThat(
            errorCode(
                request.formatted(
                    3, "tools/call", "'name':'tap','arguments':'hunter2',", "2026-07-28")))
        .isEqualTo(-32602);
    assertThat(
            errorCode(
                "{'jsonrpc':'2.0','id':3,'method':'tools/list','params':{'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':'hunter2'}}}"))
        .isEqualTo(-32602);
    send(request.formatted(4, "tools/list", "", "2026-07-28"));
    assertThat(next().get("result").toString())
        .contains("\"resultType\":\"complete\"", "ttlMs", "\"tap\"");

    send(request.formatted(5, "tools/call", tap.formatted(""), "2026-07-28"));
    String view = result(5).at("/screen/view").asText();
    send(request.formatted(6, "tools/call", tap.formatted(""), "2026-07-28"));
    assertThat(result(6).at("/screen/text").asText()).contains("Welcome");
    send(
        request.formatted(
            7, "tools/call", tap.formatted(",'screen':'" + view + "'"), "2026-07-28"));
    assertThat(result(7).at("/screen/text").asText()).isEqualTo("(no change)");
    assertThat(new CliProcess(home).stub().count("tap")).isEqualTo(3);
  }
}
