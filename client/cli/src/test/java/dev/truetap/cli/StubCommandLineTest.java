package dev.truetap.cli;

import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands against one runner of the stub, which is remembered from the first. */
class StubCommandLineTest {
  @TempDir static Path folder;
  private static CliProcess cli;
  private static StubSimulator stub;

  @BeforeAll
  static void start() {
    cli = new CliProcess(folder.resolve("a home"));
    cli.call("--stub", "uptime").ok();
    stub = cli.stub();
  }

  @AfterAll
  static void closeEndsTheRunner() throws IOException {
    long pid =
        Long.parseLong(Files.readAllLines(stub.folder().resolve("runner.pid")).get(0).strip());
    assertThat(cli.call("close").ok().out()).isEqualTo("closed\n");
    assertThat(ProcessHandle.of(pid).flatMap(process -> process.info().command())).isEmpty();
  }

  @BeforeEach
  void reset() {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
    cli.call("activate").ok();
  }

  private static List<StubSimulator.Effect> effectsOf(Runnable commands) {
    int before = stub.effects().size();
    commands.run();
    List<StubSimulator.Effect> all = stub.effects();
    return all.subList(before, all.size());
  }

  @Test
  void aFallbackIsAWarningAndAnAnswerNamesItsButton() {
    stub.inject(StubFault.of("fallback").times(2));
    assertThat(cli.call("tap", "id=help").ok().out()).startsWith("ok\nwarning: ");
    assertThat(cli.call("tap", "id=help", "--json").ok().out())
        .contains("\"warnings\":[\"The runner");
    stub.inject(StubFault.of("prompt").with("title", "Allow it?").with("message", "Why."));
    assertThat(cli.call("alert").ok().out()).startsWith("Allow it? / Why. [");
    assertThat(cli.call("alert", "accept").ok().out()).isEqualTo("ok, pressed \"Allow\"\n");
  }

  private static void exits(int status, int taps, String... words) {
    assertThat(effectsOf(() -> cli.call(words).exits(status))).hasSize(taps);
  }

  @Test
  void theExitStatusTellsWhatWasDispatched() {
    String[] tap = {"tap", "195", "495", "--json"};
    exits(0, 1, tap);
    stub.inject(StubFault.on("tap", BEFORE_ACCEPT, "error").with("code", "RUNNER_BUSY"));
    exits(3, 0, tap);
    stub.inject(StubFault.on("tap", AFTER_EFFECT, "close").with("journal", "noReply"));
    exits(4, 1, tap);
    stub.inject(StubFault.on("tap", AFTER_EFFECT, "error").with("code", "MAIN_THREAD_TIMEOUT"));
    exits(5, 1, tap);
  }

  @Test
  void aPostconditionLetsAnyMutationGoOnAfterUnknown() {
    stub.inject(StubFault.on("type", AFTER_EFFECT, "error").with("code", "MAIN_THREAD_TIMEOUT"));
    JsonNode receipt =
        cli.call("type", "ada", "--at", "195,220", "--postcondition", "value=ada", "--json").data();
    assertThat(receipt.get("dispatched").asText()).isEqualTo("unknown");
    assertThat(receipt.get("postcondition").asBoolean()).isTrue();
  }

  @Test
  void aKeyInDoubtIsNeverToldAsNoUntilAPersonResolvesIt() {
    String[] tap = {"--key", "order 17", "tap", "195", "495", "--timeout", "5s"};
    stub.inject(StubFault.on("tap", BEFORE_ACCEPT, "error").with("code", "MAIN_THREAD_TIMEOUT"));
    exits(5, 0, tap);
    exits(5, 0, "tap", "195", "oops", "--key=order 17");
    exits(5, 0, "tpa", "--key", "order 17", "--json");
    assertThat(cli.call("ledger", "--unsettled", "--json").data().findValuesAsText("key"))
        .containsExactly("order 17");

    cli.call("ledger", "resolve", "order 17", "no").ok();
    exits(0, 1, tap);
    exits(0, 0, tap);
    exits(4, 0, "tap", "195", "496", "--key", "order 17");
    assertThat(cli.call("ledger").ok().out()).containsPattern("succeeded +tap +order 17");
    assertThat(cli.call("ledger", "prune", "--json").data().get("pruned").asInt()).isZero();
  }

  @Test
  void jsonEscapesWhatCouldSteerATerminalAndKeepsItsValue() {
    String text = "a\u009b\u202e\u2066b";
    cli.call("type", "--at", "195,220", text).ok();

    CliProcess.Ran read = cli.call("--json", "snapshot").ok();

    assertThat(read.out()).doesNotContain("\u009b", "\u202e", "\u2066");
    assertThat(read.data().findValuesAsText("value")).contains(text);
  }

  @Test
  void textArrivesAsItWasGivenAndIsNotEchoed() {
    String text = "@file O'Brien \"x\" $(id) ${HOME} %s \\ ; \uD83D\uDE00";
    List<CliProcess.Ran> runs = new ArrayList<>();
    List<StubSimulator.Effect> effects =
        effectsOf(
            () -> {
              runs.add(cli.call("type", "--json", "--verbose", "--at", "195,220", text).ok());
              runs.add(cli.call("type", "--", "--json").ok());
              runs.add(cli.feeding(text + "\n").call("type", "--stdin", "--json").ok());
              runs.add(cli.with("PW", text).call("type", "--from-env", "PW").ok());
            });
    assertThat(effects)
        .filteredOn(effect -> effect.kind().equals("type"))
        .extracting(StubSimulator.Effect::text)
        .containsExactly(text, "--json", text, text);
    assertThat(runs.toString()).doesNotContain("Brien");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "scroll down --amount 0.5 | scroll",
        "scroll up --points 100 | scroll",
        "drag 195 600 195 300 | drag",
        "series 195,495 --times 21 | sequence",
        "press home | home",
        "pasteboard SAVE10 | pasteboardWrite",
        "rotate portrait | rotate",
        "terminate | terminate",
        "launch | targetReset",
        "raw tap {\"x\":195,\"y\":495} | tap",
        "has-text Welcome | findText",
        "read-text 195 495 | readText",
        "query id guest | querySelector",
        "viewport | gestureViewport",
        "app-state | appState",
        "status some-id | status",
      })
  void eachCommandReachesTheRunner(String words, String command) {
    assertThat(cli.call(("--json " + words).split(" ")).data()).isNotEmpty();
    List<StubSimulator.Arrival> arrivals = stub.arrivals();
    assertThat(arrivals.get(arrivals.size() - 1).command()).isEqualTo(command);
  }

  @Test
  void aDeepLinkAndAnAlert() {
    assertThat(cli.call("alert").ok().out()).isEqualTo("no alert\n");
    cli.call("open-url", "shop://cart").ok();
    cli.call("tap", "195", "495").ok();
    assertThat(cli.call("alert").ok().out()).contains("Empty the cart?");
    assertThat(effectsOf(() -> cli.call("alert", "dismiss").ok()).toString())
        .doesNotContain("cart-emptied");
    cli.call("tap", "195", "495").ok();
    assertThat(effectsOf(() -> cli.call("alert", "--json", "accept").ok()).toString())
        .contains("cart-emptied");
  }

  @Test
  void aScreenshotIsSavedAsPng() throws IOException {
    Path file = folder.resolve("a shot.png");
    cli.call("screenshot", file.toString()).ok();
    assertThat(ImageIO.read(file.toFile()).getWidth()).isPositive();
  }

  @Test
  void theAppIsRememberedUntilAnotherIsNamed() {
    cli.call("--app", "com.apple.Preferences", "activate").ok();
    try {
      assertThat(cli.call("has-text", "General").ok().out()).isEqualTo("true\n");
    } finally {
      cli.call("--app", "dev.truetap.shop", "activate").ok();
    }
    assertThat(cli.call("has-text", "General").ok().out()).isEqualTo("false\n");
  }
}
