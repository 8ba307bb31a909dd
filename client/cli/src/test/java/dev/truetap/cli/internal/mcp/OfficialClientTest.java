package dev.truetap.cli.internal.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.internal.io.Json;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an agent sees of the tools. */
class OfficialClientTest extends OfficialClient {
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

    ok("app", "{'action':'terminate','bundleId':'dev.truetap.shop'}");
    assertThat(ok("snapshot", "{}").get("text").asText()).contains("General");
  }

  @Test
  void aScreenshotIsAnImage() {
    McpSchema.ImageContent image =
        (McpSchema.ImageContent) call("screenshot", "{}").content().get(0);
    assertThat(text(call("screenshot", "{}"))).containsPattern("pixels. Scale [123]: divide");
    assertThat(image.mimeType()).isEqualTo("image/png");
    assertThat(Base64.getDecoder().decode(image.data())).startsWith(0x89, 'P', 'N', 'G');
  }

  @Test
  void theStartOfTheRunnerIsProgress() {
    await().until(() -> PROGRESS.contains("Starting the runner"));
  }

  @Test
  void onlyToolsThatChangeTheAppAreDestructiveAndHaveAKey() {
    List<String> reads = List.of("snapshot", "screenshot", "wait_for", "read_alert", "inspect");
    List<String> housekeeping = List.of("simulators", "settle", "export");
    assertThat(client.listTools().tools())
        .hasSize(20)
        .allSatisfy(
            tool -> {
              boolean read = reads.contains(tool.name());
              boolean acts = !read && !housekeeping.contains(tool.name());
              JsonNode input = Json.mapper().valueToTree(tool.inputSchema());
              assertThat(tool.annotations().readOnlyHint()).isEqualTo(read);
              assertThat(tool.annotations().destructiveHint()).isEqualTo(acts);
              assertThat(input.path("properties").has("key"))
                  .isEqualTo(
                      tool.name().equals("settle") || (acts && !tool.name().equals("run_flow")));
            });
  }

  @Test
  void anActionReturnsTheDifferenceOrTheWholeScreenWhicheverIsShorter() {
    ok("snapshot", "{}");
    assertThat(text(call("tap", "{'selector':'id=help'}")))
        .endsWith("Changes on the screen:\n(no change)");
    assertThat(text(call("tap", "{'selector':'id=help','screen':'none'}")))
        .isEqualTo("ok\ndispatched: yes");
    assertThat(text(call("tap", "{'selector':'id=guest'}")))
        .contains("The screen:\n", "Espresso")
        .doesNotContain("- @e");
  }

  @Test
  void aDiffIsFromTheLastViewInTheSameMode() {
    ok("snapshot", "{}");
    ok("fill", "{'selector':'id=email','text':'ada','screen':'none'}");
    ok("snapshot", "{'interactive':true}");

    assertThat(ok("snapshot", "{'diff':true}").get("text").asText())
        .contains("value=\"ada\"")
        .doesNotContain("Welcome");
  }

  @Test
  void theScreenAfterHomeDoesNotBringTheAppBack() {
    ok("press", "{'control':'home'}");
    assertThat(text(call("screenshot", "{}"))).contains("not in front");
  }

  @Test
  void longTextCanBeReadWhole() {
    String address = "long.".repeat(60) + "end";
    assertThat(text(call("fill", "{'selector':'id=email','text':'" + address + "'}")))
        .doesNotContain(address);
    assertThat(ok("snapshot", "{'selector':'id=email'}").get("text").asText()).contains(address);
  }

  @Test
  void aMissingElementIsGivenUpOnEarlyAndALongWaitSendsProgress() {
    int before = stub.arrivals().size();
    assertThat(text(call("tap", "{'selector':'id=absent'}"))).contains("dispatched: no", "screen");
    // A wait to the deadline would look more than a hundred times.
    assertThat(stub.arrivals().size() - before).isLessThan(30);

    client.callTool(
        McpSchema.CallToolRequest.builder("wait_for")
            .arguments(Map.of("selector", "id=absent", "timeoutMs", 4500))
            .progressToken("wait")
            .build());
    await().until(() -> PROGRESS.stream().anyMatch(note -> note.startsWith("Still working")));
  }

  @Test
  void aSecretIsTypedByItsNameAndNeverShown() {
    CallToolResult filled = call("fill", "{'selector':'id=email','secret':'PASSWORD'}");

    assertThat(stub.effects().get(effectsBefore).text()).isEqualTo("correct horse");
    assertThat(filled.toString()).contains("[secret PASSWORD]").doesNotContain("correct horse");
    assertThat(fails("no", "type", "{'secret':'PATH'}")).contains("It has PASSWORD.");
  }

  @Test
  void stepsStopAtTheFirstFailureAndGoOnThereUnderTheirKey() {
    String three =
        "{'key':'three','steps':[{'tool':'wait_for','selector':'id=title','text':'Welcome'},"
            + "{'tool':'tap','selector':'id=guest'},{'tool':'tap','selector':'label=Espresso'},"
            + "{'tool':'wait_for','selector':'id=cart','contains':'(1)'}]}";
    stub.inject(error(StubFault.Phase.BEFORE_ACCEPT, "RUNNER_BUSY").with("skip", 1));
    JsonNode stopped = Json.mapper().valueToTree(call("steps", three).structuredContent());

    assertThat(stopped.at("/error/dispatched").asText()).isEqualTo("yes");
    assertThat(stopped.at("/data/completed").asInt()).isEqualTo(2);
    assertThat(stopped.at("/data/performed").asInt()).isEqualTo(1);
    assertThat(stopped.at("/data/results/2/dispatched").asText()).isEqualTo("no");
    fails("yes", "steps", "{'key':'three','steps':[]}");

    assertThat(ok("steps", three).get("completed").asInt()).isEqualTo(4);
    assertThat(effects()).containsOnlyOnce("tap guest", "app add-to-cart");
  }

  @Test
  void aBadStepRefusesThoseBeforeItToo() {
    assertThat(
            fails(
                "no",
                "steps",
                steps("{'tool':'tap','selector':'id=help'}", "{'tool':'tap','selector':'id='}")))
        .startsWith("Step 2: ");
    assertThat(effects()).isEmpty();
  }

  @Test
  void aKeyInDoubtIsSettledByAFindingOnlyIfNothingProvesIt() {
    stub.inject(error(StubFault.Phase.AFTER_EFFECT, "XCTEST_RECORDED_FAILURE"));
    fails("unknown", "tap", "{'selector':'id=help','key':'doubt'}");
    fails("unknown", "settle", "{'key':'doubt'}");
    assertThat(ok("settle", "{'key':'doubt','happened':true}").get("dispatched").asText())
        .isEqualTo("yes");
    fails("yes", "tap", "{'selector':'id=help','key':'doubt'}");

    ok("tap", "{'selector':'id=help','key':'proven'}");
    assertThat(ok("settle", "{'key':'proven','happened':false}").get("dispatched").asText())
        .isEqualTo("yes");
    assertThat(ok("settle", "{'key':'unused'}").get("dispatched").asText()).isEqualTo("no");
    assertThat(effects()).containsExactly("tap help", "tap help");
  }

  @Test
  void aBuildIsInstalledCrashesAndIsInstalledAgain() throws IOException {
    Path bundle = Files.createDirectories(home.resolve("Bank.app"));
    Files.copy(
        Path.of(System.getProperty("truetap.checkout"), "fixtures/apps/bank.json"),
        bundle.resolve("app.json"));
    String install = "{'tool':'app','action':'install','path':'" + bundle + "'}";
    String launch = "{'tool':'app','action':'launch','bundleId':'dev.truetap.bank'}";
    ok(
        "steps",
        steps(
            install,
            launch,
            "{'tool':'fill','selector':'id=username','text':'ada'}",
            "{'tool':'fill','selector':'id=password','secret':'PASSWORD'}",
            "{'tool':'tap','selector':'id=sign-in'}",
            "{'tool':'tap','selector':'id=tab-settings'}",
            "{'tool':'configure','action':'dark'}",
            "{'tool':'wait_for','selector':'id=theme','text':'Theme: dark'}",
            "{'tool':'configure','action':'set-location','latitude':48.5,'longitude':2.25}",
            "{'tool':'wait_for','selector':'id=place','contains':'48.5'}"));
    assertThat(text(call("inspect", "{'what':'apps'}"))).contains("dev.truetap.bank");

    assertThat(text(call("tap", "{'selector':'id=export'}")))
        .contains("dispatched: yes", "The app is not running");
    assertThat(ok("inspect", "{'what':'crashes'}").get("lines")).hasSize(1);
    assertThat(ok("inspect", "{'what':'log'}").get("lines")).isNotEmpty();
    assertThat(ok("inspect", "{'what':'log','contains':'no such line'}").get("lines")).isEmpty();

    Path video = home.resolve("run.mp4");
    ok(
        "steps",
        steps(
            install,
            "{'tool':'configure','action':'grant','permission':'camera'}",
            launch,
            "{'tool':'configure','action':'start-video','path':'" + video + "'}",
            "{'tool':'configure','action':'push','payload':{'aps':{'alert':{'title':'Paid','body':'Rent'}}}}",
            "{'tool':'wait_for','selector':'id=notice','contains':'Rent'}",
            "{'tool':'tap','selector':'id=deposit'}",
            "{'tool':'configure','action':'stop-video'}",
            "{'tool':'app','action':'reset'}",
            launch,
            "{'tool':'wait_for','selector':'id=sign-in'}",
            "{'tool':'app','action':'uninstall'}"));
    assertThat(effects()).contains("app camera-opened");
    assertThat(video).isNotEmptyFile();
  }

  @Test
  void theExportedFlowBuysAgain() throws IOException {
    ok("export", "{'format':'junit','clear':true}");
    fails("no", "export", "{'format':'flow'}");
    ok("steps", steps("{'tool':'app','action':'reset'}", "{'tool':'app','action':'launch'}"));
    ok("fill", "{'selector':'" + ref("Email") + "','text':'ada${1}@example.com'}");
    ok("fill", "{'selector':'" + ref("Password") + "','secret':'PASSWORD'}");
    ok("tap", "{'selector':'" + ref("Sign in") + "'}");
    ok("tap", "{'selector':'" + ref("Espresso") + "'}");
    ok("tap", "{'selector':'" + ref("Cart (1)") + "'}");
    ok("tap", "{'selector':'label=Pay','key':'exported'}");
    ok("tap", "{'selector':'label=Pay','key':'exported'}");
    ok("wait_for", "{'selector':'id=receipt','text':'Payment received'}");

    JsonNode export = ok("export", "{'format':'flow'}");
    assertThat(export.get("warnings")).isEmpty();
    assertThat(export.get("text").asText())
        .contains("${PASSWORD}")
        .doesNotContain("correct horse")
        .doesNotContainPattern("@e\\d");
    Path flow = Files.writeString(home.resolve("buy.yaml"), export.get("text").asText());
    assertThat(ok("run_flow", "{'path':'" + flow + "'}").get("dispatched").asText())
        .isEqualTo("yes");

    assertThat(effects()).filteredOn("app charge"::equals).hasSize(2);
    assertThat(stub.effects().stream().skip(effectsBefore).map(StubSimulator.Effect::text))
        .filteredOn("ada${1}@example.com"::equals)
        .hasSizeGreaterThanOrEqualTo(2);
  }

  @Test
  void aFlowThatFailsSaysWhetherItChangedAnything() throws IOException {
    Path flow =
        Files.writeString(
            home.resolve("fails.yaml"),
            "appId: dev.truetap.shop\n---\n- tapOn: Help\n- assertTrue: ${false}\n");
    assertThat(fails("yes", "run_flow", "{'path':'" + flow + "'}")).contains("fails.yaml:4");
    assertThat(fails("no", "run_flow", "{'path':'" + home.resolve("absent.yaml") + "'}"))
        .contains("absent.yaml");
    assertThat(effects()).containsExactly("tap help");
  }

  @Test
  void aSecondSimulatorIsChosenByNameAndReleased() {
    JsonNode second = ok("simulators", "{'action':'list'}").get("simulators").get(1);
    assertThat(second.get("held").asBoolean()).isFalse();
    String device = "'device':'" + second.get("udid").asText() + "'";
    try {
      ok("app", "{'action':'launch'," + device + "}");
      ok("tap", "{'selector':'id=help'," + device + "}");
      assertThat(fails("no", "tap", "{'selector':'id=help'}")).contains("give device");
    } finally {
      ok("simulators", "{'action':'release'," + device + "}");
    }
    assertThat(effects()).isEmpty();
    ok("tap", "{'selector':'id=help'}");
    assertThat(effects()).containsExactly("tap help");
  }
}
