package dev.truetap.flow.internal.drive;

import static dev.truetap.flow.internal.Bench.OPEN;
import static dev.truetap.flow.internal.Bench.TO_CART;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.Secret;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.flow.internal.Bench;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each command, judged by what the stub's app did. */
@ExtendWith(Bench.Shared.class)
class CommandsOnTheStubTest {
  private Bench bench;

  @BeforeEach
  void takeBench(Bench shared) {
    bench = shared;
  }

  private FlowReport passes(String flow) {
    FlowReport report = bench.run(flow);
    assertThat(report.status()).as(report.summary()).isEqualTo(Status.PASSED);
    return report;
  }

  private List<String> texts(String kind) {
    return bench.effects().stream()
        .filter(e -> e.kind().equals(kind))
        .map(StubSimulator.Effect::text)
        .toList();
  }

  @Test
  void theShopsFlowStartsAfreshChargesOnceAndStoresNoSecret() throws IOException {
    passes(OPEN + "- tapOn: {id: guest}\n- tapOn: Latte");
    Flow checkout =
        Flows.flow(Flows.fixture("flows/checkout.yaml"), Map.of("PASSWORD", "hunter2 <&>"));

    RunReport run = bench.run(List.of(bench.lane()), checkout);

    assertThat(run.status()).as(run.flows().get(0).summary()).isEqualTo(Status.PASSED);
    assertThat(bench.done())
        .containsSubsequence(
            "terminate", "uninstall", "install", "privacy", "activate", "app signed-in");
    assertThat(texts("app")).endsWith("Espresso", "Croissant", "5.00");
    assertThat(bench.charges()).isOne();
    assertThat(run.flows().get(0).folder().keptApp("dev.truetap.shop")).doesNotExist();
    try (Stream<Path> files = Files.walk(run.folder())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file)).as("%s", file).doesNotContain("hunter2", "buyer@");
      }
    }
  }

  @Test
  void eachKindOfTouchLandsAsOftenAsWritten() {
    passes(
        OPEN
            + """
        - tapOn: {text: help, repeat: 3, delay: 1}
        - doubleTapOn: Help
        - tapOn: {point: "50%,59%"}
        - tapOn: {point: "30,480"}
        - longPressOn: {id: help}
        - back
        """);

    assertThat(bench.done())
        .containsExactly(
            "activate",
            "tap help",
            "tap help",
            "tap help",
            "doubleTap help",
            "tap help",
            "tap help",
            "longPress help");
  }

  @Test
  void typesErasesCopiesAndPastes() {
    String text = "O'Brien \"x\" $(id) \\ 日本語 🙂";
    Path file =
        Flows.file(
            bench.folder(),
            TO_CART
                + """
        - copyTextFrom: {id: total}
        - tapOn: Note
        - inputText: ${TEXT}
        - eraseText
        - inputText: 0071
        - pressKey: backspace
        - assertVisible: {id: note, text: "007", focused: true}
        - pasteText
        - pressKey: Enter
        - hideKeyboard
        """);

    RunReport run = bench.run(List.of(bench.lane()), Flows.flow(file, Map.of("TEXT", text)));

    assertThat(run.status()).as(run.flows().get(0).summary()).isEqualTo(Status.PASSED);
    assertThat(texts("type"))
        .containsExactly(text, "\b".repeat(50), "0071", "\b", "Total (0) $0.00+");
    assertThat(bench.done()).endsWith("keyboardReturn note");
  }

  @Test
  void scrollsAndSwipesMoveTheList() {
    passes(
        OPEN
            + """
        - tapOn: {id: guest}
        - assertNotVisible: Teapot
        - scrollUntilVisible: {element: Teapot, centerElement: true}
        - tapOn: Teapot
        - scrollUntilVisible: {element: Espresso, direction: UP}
        - scroll
        - assertNotVisible: Espresso
        - swipe: {direction: DOWN}
        - assertVisible: Espresso
        - swipe: {start: "50%,90%", end: "50%,30%", duration: 0}
        - assertNotVisible: Espresso
        - swipe: {from: Chai, direction: DOWN}
        - tapOn: Espresso
        """);

    assertThat(texts("app")).containsExactly("Teapot", "Espresso");
  }

  @Test
  void conditionsAndLoopsFollowTheScreen() {
    FlowReport report =
        passes(
            OPEN
                + """
        - runFlow: {when: {platform: Android}, commands: [tapOn: Help]}
        - runFlow: {when: {visible: Nowhere, timeout: 0}, commands: [tapOn: Help]}
        - runFlow: {when: {visible: Welcome}, commands: [tapOn: {id: guest}]}
        - extendedWaitUntil: {visible: Free shipping today, timeout: 30000}
        - repeat: {while: {notVisible: Cart (3), timeout: 0}, commands: [tapOn: Mocha]}
        - tapOn: {text: Nowhere, optional: true, timeout: 0}
        - waitForAnimationToEnd
        - takeScreenshot: ../../out/side.png
        """);

    assertThat(texts("app")).containsExactly("Mocha", "Mocha", "Mocha");
    assertThat(bench.done()).doesNotContain("tap help");
    assertThat(report.warnings()).isOne();
    assertThat(report.folder().screenshots().resolve("out-side.png")).isNotEmptyFile();
  }

  @Test
  void launchesWithArgumentsAndOpensLinks() throws IOException {
    passes(
        """
        - launchApp: {stopApp: false, arguments: {mode: a b}}
        - openLink: shop://cart
        - assertVisible: Pay
        - setOrientation: PORTRAIT
        - pressKey: Home
        - stopApp
        - stopApp
        - assertNotVisible: Pay
        """);

    assertThat(bench.done())
        .containsExactly("launch", "targetReset", "openurl", "rotate", "home", "terminate");
    assertThat(Files.readString(bench.stub().folder().resolve("effects.jsonl")))
        .contains("[\"-mode\",\"a b\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          - tapOn: {text: Nowhere, timeout: 0}                       | Nothing matches "Nowhere"
          - tapOn: {point: "5000,1"}                                 | outside the screen
          - assertNotVisible: {text: Help, timeout: 0}               | still visible
          - scrollUntilVisible: {element: Nowhere, timeout: 0}       | Scrolling did not show
          - launchApp: com.example.absent                            | is not installed
          - clearState: com.example.absent                           | is not installed
          - inputText: anything                                      | No field has the focus
          - pasteText                                                | no text has been copied
          - runCommand: no-such-program-here                         | no program no-such-program-here on PATH
          """)
  void aStepThatCannotWorkFailsWithNoAndSendsNothing(String step, String message) {
    FlowReport report = bench.run(OPEN + step + "\n- tapOn: Help");

    assertThat(report.status()).isEqualTo(Status.FAILED);
    assertThat(report.summary()).contains("flow.yaml:4").contains(message);
    assertThat(report.culprit().dispatched()).isEqualTo(Dispatched.NO);
    assertThat(bench.done()).containsExactly("activate");
  }

  @Test
  void anElementUnderTheKeyboardIsNotTappedAndTheTreeHidesWhatWasTyped() {
    FlowReport report =
        bench.run(
            OPEN + "- tapOn: Email\n- inputText: someone\n- tapOn: {text: Terms, timeout: 0}");

    assertThat(report.message()).contains("under the keyboard");
    assertThat(bench.done()).endsWith("type email");
    int attempt = report.culprit().attempt();
    assertThat(report.folder().screenshot(attempt)).isNotEmptyFile();
    assertThat(report.folder().tree(attempt))
        .content()
        .contains("Button \"Terms\"")
        .doesNotContain("someone");
  }

  @Test
  void aTouchDoesNotLaunchAnAppThatHasEnded() {
    FlowReport report = bench.run(OPEN + "- stopApp\n- tapOn: {point: \"50%,50%\", timeout: 0}");

    assertThat(report.message()).contains("not running");
    assertThat(bench.done()).containsExactly("activate", "terminate");
  }

  @ParameterizedTest
  @CsvSource({"AFTER_EFFECT, PASSED", "AFTER_ACCEPT, FAILED"})
  void hidingTheKeyboardNeverNeedsReview(StubFault.Phase phase, Status status) {
    bench
        .stub()
        .inject(
            StubFault.on("keyboardDismiss", phase, "error").with("code", "MAIN_THREAD_TIMEOUT"));

    FlowReport report = bench.run(OPEN + "- tapOn: Email\n- hideKeyboard");

    assertThat(report.status()).as(report.summary()).isEqualTo(status);
    assertThat(report.steps().get(2).dispatched()).isEqualTo(Dispatched.UNKNOWN);
  }

  @Test
  void aProgramsExitStatusIsTheVerdict() {
    FlowReport report =
        bench.run(
            """
        - runCommand: {label: count, command: [sh, -c, 'echo "$WORD" >> lines'], env: {WORD: a $(b)}}
        - runCommand:
            command: [sh, -c, 'echo not yet >&2; test $(wc -l < lines) -gt 9']
            readOnly: true
            onFail: {returnTo: count, attempts: 2}
        """);

    assertThat(report.status()).isEqualTo(Status.FAILED);
    assertThat(report.message()).isEqualTo("The program exited 1. not yet");
    assertThat(Path.of(report.entry().file()).resolveSibling("lines"))
        .hasContent("a $(b)\n".repeat(3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[sleep, '60'], timeout: 100", "[sh, -c, 'kill -9 $$']", "[sh, -c, exit 5]"})
  void aProgramThatIsCutShortOrSaysUnknownNeedsReview(String command) {
    FlowReport report = bench.run("- runCommand: {optional: true, command: " + command + "}");

    assertThat(report.awaitsFinding()).isTrue();
    assertThat(report.culprit().dispatched()).isEqualTo(Dispatched.UNKNOWN);
  }

  @ParameterizedTest
  @CsvSource({"#!/no/such/interpreter, NO", "#!/bin/sh, YES"})
  void onlyAProgramThatNeverRanIsNo(String firstLine, Dispatched dispatched) throws IOException {
    Flow flow = bench.flow("- runCommand: ./script");
    Path script =
        Files.writeString(
            flow.file().resolveSibling("script"), firstLine + "\nno-such-program-here\n");
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));

    FlowReport report = bench.run(List.of(bench.lane()), flow).flows().get(0);

    assertThat(report.status()).isEqualTo(Status.FAILED);
    assertThat(report.culprit().dispatched()).isEqualTo(dispatched);
  }

  @Test
  void whatAProgramPrintsHoldsNoTokenAndNoShortSecret() {
    Path file =
        Flows.file(
            bench.folder(),
            """
        - runCommand:
            command: [sh, -c, 'echo "$TRUETAP_RUNNER_TOKEN cvc=$0, order 17370" >&2; exit 1', '${CVC}']
            env: {TRUETAP_RUNNER_TOKEN: the-runners-token}
        """);

    RunReport run = bench.run(List.of(bench.lane()), Flows.flow(file, Map.of("CVC", "737")));

    assertThat(run.flows().get(0).message())
        .isEqualTo("The program exited 1. [hidden] cvc=${CVC}, order 17370");
  }

  @Test
  void aGivenValueIsHiddenThoughOnlyAProgramReadsIt() throws IOException {
    Path script = Files.createDirectories(bench.folder()).resolve("sign in.sh");
    Files.writeString(script, "echo 'hunter2 is wrong: true' >&2; exit 1");
    Path file = Flows.file(bench.folder(), "- runCommand: {command: [sh, '" + script + "']}");
    Map<String, String> given = Map.of("PASSWORD", "hunter2", "MAESTRO_CLI_NO_ANALYTICS", "true");

    RunReport run = bench.run(List.of(bench.lane()), Flows.flow(file, given));

    assertThat(run.flows().get(0).message())
        .isEqualTo("The program exited 1. ${PASSWORD} is wrong: true");
  }

  @Test
  void onlyASecretThatTheFlowReadsIsHidden() throws IOException {
    Path file =
        Flows.file(
            bench.folder(),
            OPEN + "- assertVisible: ${A}\n- assertVisible: ${B}\n- confirm: Done?");
    Flow flow =
        Flows.flow(file, Map.of("A", "Terms", "B", "Help", "UNREAD", "Welcome"))
            .withPublic(Set.of("B"));

    FlowReport asked = bench.run(List.of(bench.lane()), flow).flows().get(0);

    assertThat(Files.readString(asked.tree(asked.culprit())))
        .contains("${A}", "Help", "Welcome")
        .doesNotContain("Terms");
    bench.resolve(asked, true);
    assertThat(bench.resume(asked, Map.of("A", "Terms", "B", "other")).message())
        .startsWith("B changed");
    assertThat(bench.resume(asked, Map.of("A", "Terms")).status()).isEqualTo(Status.PASSED);
  }

  @Test
  void aRunnerWithoutSimctlRefusesTheStepsThatNeedIt() {
    Flow flow = bench.flow("name: no app\n---\n- launchApp\n- openLink: shop://cart\n- clearState");
    Target attached = Target.runner("http://127.0.0.1:1", Secret.of("t".repeat(32)));

    try (DeviceLane lane = new DeviceLane(bench.builder().target(attached))) {
      assertThat(lane.refusals(flow))
          .extracting(problem -> problem.where().line())
          .containsExactly(1, 4, 5);
    }
  }
}
