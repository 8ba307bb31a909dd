package dev.truetap.flow.internal.drive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.flow.internal.Bench;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.report.internal.Status;
import dev.truetap.report.internal.StepReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Flows on screens where a touch can land on the wrong thing, judged by what the app did. */
class AimingOnTheStubTest {
  private static Bench bench;

  @BeforeAll
  static void install() throws IOException {
    bench = Bench.withApp(appFile());
  }

  private static Path appFile() {
    return Flows.fixture("apps/obstacles.json");
  }

  @AfterAll
  static void close() throws IOException {
    bench.close();
  }

  @BeforeEach
  void reset() {
    bench.reset();
  }

  /** A flow of the steps, which are written with semicolons between them. */
  private static String flow(String steps) {
    return "appId: com.example.obstacles\n---\n" + Bench.OPEN + "- " + steps.replace("; ", "\n- ");
  }

  private static FlowReport run(String steps) {
    return bench.run(flow(steps));
  }

  private static FlowReport passes(String steps) {
    FlowReport report = run(steps);
    assertThat(report.status()).as(report.summary()).isEqualTo(Status.PASSED);
    return report;
  }

  private static List<String> did() {
    return bench.effects().stream()
        .filter(effect -> "did".equals(effect.name()))
        .map(StubSimulator.Effect::text)
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a row under the tab bar is scrolled clear | tapOn: Tabs; scrollUntilVisible: {element: Song 12}; tapOn: Song 12 | Song 12
          the last row clears the tab bar           | tapOn: Tabs; scrollUntilVisible: {element: Song 40}; tapOn: Song 40 | Song 40
          a row clears the navigation bar           | tapOn: Tabs; scroll; scrollUntilVisible: {element: Song 6, direction: UP}; tapOn: Song 6 | Song 6
          the alert's button wins                   | tapOn: Discard; tapOn: Discard | asked, discarded
          an index counts within the alert          | tapOn: Discard; tapOn: {text: Discard, index: -1} | asked, discarded
          a carousel near the top                   | tapOn: Shelves; scrollUntilVisible: {element: Album 9, direction: RIGHT}; tapOn: Album 9 | Album 9
          the second of two carousels               | tapOn: Shelves; scrollUntilVisible: {element: Artist 8, direction: RIGHT}; tapOn: Artist 8 | Artist 8
          a carousel, and back                      | tapOn: Shelves; scrollUntilVisible: {element: Album 7, direction: RIGHT}; scrollUntilVisible: {element: Album 1, direction: LEFT}; tapOn: Album 1 | Album 1
          spaces and accents as they are typed      | tapOn: Texts; tapOn: 9:15 AM; tapOn: Tip .* €; tapOn: Café (new) | time, tip, cafe
          a row and its control are one match       | tapOn: Rows; tapOn: General; tapOn: Wi-Fi; tapOn: Sound; tapOn: {text: Wi-Fi, index: 1} | general, wifi, sound, second wifi
          a system prompt is read and tapped        | tapOn: Locate; assertVisible: For the map.; tapOn: Allow Once; tapOn: Print | allowed, printed
          a link's prompt is answered               | openLink: obstacles://texts; tapOn: 9:15 AM | link, time
          """)
  void touchesWhatTheFlowMeans(String habit, String steps, String effects) {
    passes(steps);

    assertThat(String.join(", ", did())).isEqualTo(effects);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tapOn: Tabs; tapOn: {text: Song 12, timeout: 0} | Song 12
          tapOn: Tabs; tapOn: {text: Song 12, point: "50%,90%", timeout: 0} | Song 12
          tapOn: Discard; tapOn: {text: Print, timeout: 0}                      | Alert
          tapOn: Discard; longPressOn: {text: Print, timeout: 0}                | Alert
          tapOn: Discard; swipe: {from: Print, direction: UP, timeout: 0}       | Alert
          tapOn: Rows; scroll; tapOn: {text: General, timeout: 0}               | Nothing matches
          tapOn: Locate; swipe: {direction: UP, timeout: 0}                     | system
          tapOn: Locate; doubleTapOn: {text: Allow Once, timeout: 0}            | system
          """)
  void doesNotTouchWhatIsCoveredOrGone(String steps, String cause) {
    FlowReport report = run(steps);

    assertThat(report.status()).isEqualTo(Status.FAILED);
    assertThat(report.culprit()).isEqualTo(report.steps().get(report.steps().size() - 1));
    assertThat(report.culprit().dispatched()).isEqualTo(Dispatched.NO);
    assertThat(report.message()).contains(cause);
    assertThat(did()).isSubsetOf("asked");
  }

  @Test
  void aLabelThatHasScrolledAwayIsNotVisibleThroughItsList() {
    passes("tapOn: Rows; scroll; assertNotVisible: {text: General, timeout: 0}");
  }

  @Test
  void aRowThatTheListCutsOffIsNotFullyVisible() {
    passes("tapOn: Rows; assertVisible: Option 10; scrollUntilVisible: {element: Option 10}");

    assertThat(bench.done()).contains("gesture options");
  }

  @Test
  void aKeyboardWithNoKeyToHideItFailsPlainlyAndSubmitsNothing() {
    FlowReport failed = run("tapOn: Form; tapOn: Name; hideKeyboard");

    assertThat(failed.status()).isEqualTo(Status.FAILED);
    assertThat(failed.message()).containsIgnoringCase("keyboard");
    passes("hideKeyboard: {optional: true}");
    assertThat(did()).isEmpty();
  }

  @Test
  void aKeyboardWithNoKeyToHideItIsSwipedAwayWhereTheAppAllowsThat() throws IOException {
    String app =
        Files.readString(appFile())
            .replace("\"confirmLinks\": true", "\"keyboardHidesOn\": [\"swipe\"]");
    try (Bench other = Bench.withApp(Flows.write(bench.folder(), "app.json", app))) {
      FlowReport report =
          other.run(
              flow(
                  "tapOn: Form; tapOn: Name; hideKeyboard; assertNotVisible: {text: space, timeout: 0}"));

      assertThat(report.status()).as(report.summary()).isEqualTo(Status.PASSED);
      assertThat(other.done()).doesNotContain("app did");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tapOn: Locate; assertNotVisible: {text: Print, timeout: 0}",
        "tapOn: Sign in; assertNotVisible: {text: Print, timeout: 0}",
        "tapOn: Locate; runFlow: {when: {visible: Print, timeout: 0}, commands: [back]}",
        "tapOn: Locate; repeat: {while: {notVisible: Print, timeout: 0}, times: 1, commands: [back]}",
        "tapOn: {text: Locate, expect: {notVisible: Print, timeout: 0}}",
        "tapOn: Locate; scrollUntilVisible: {element: Print, timeout: 0}"
      })
  void nothingOfTheAppIsAbsentBehindASystemView(String steps) {
    FlowReport report = run(steps);

    assertThat(report.status()).isEqualTo(Status.FAILED);
    assertThat(report.message()).contains("system");
    assertThat(bench.done()).noneMatch(effect -> effect.startsWith("gesture"));
  }

  @Test
  void anOptionalTapIsNotLeftOutBehindASystemPrompt() {
    FlowReport stopped = run("tapOn: Locate; tapOn: {text: Print, optional: true, timeout: 0}");

    assertThat(stopped.status()).isEqualTo(Status.STOPPED);
    passes("tapOn: Never");
    assertThat(bench.resume(stopped).status()).isEqualTo(Status.PASSED);
    assertThat(did()).containsExactly("printed");
  }

  @Test
  void aSystemPromptVouchesForNoPostcondition() {
    bench
        .stub()
        .inject(
            StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "error")
                .with("code", "UNSUPPORTED_OPERATION"));

    FlowReport report = run("tapOn: {text: Locate, expect: {notVisible: Print, timeout: 0}}");

    assertThat(report.awaitsFinding()).isTrue();
  }

  /** The last look before the touch asks for a restart, which then comes before the touch. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tapOn: Print                                          | tap
          tapOn: {text: Print, repeat: 2}                       | sequence
          swipe: {from: Print, direction: UP}                   | gesture
          scroll                                                | gesture
          """)
  void looksAgainAfterARestart(String step, String command) {
    passes(step);
    List<String> plain = commandsSinceLaunch();
    long looks =
        plain.subList(0, plain.indexOf(command)).stream().filter("snapshot"::equals).count();
    bench.reset();
    bench.stub().inject(StubFault.of("fatal").with("command", "snapshot").with("skip", looks - 1));

    FlowReport report = passes(step);

    assertThat(report.steps()).extracting(StepReport::restarts).containsExactly(0, 1);
    List<String> sent = commandsSinceLaunch();
    assertThat(sent).containsOnlyOnce(command);
    assertThat(sent.subList(sent.lastIndexOf("uptime"), sent.indexOf(command)))
        .contains("snapshot");
  }

  private static List<String> commandsSinceLaunch() {
    List<String> all =
        bench.stub().arrivals().stream().map(StubSimulator.Arrival::command).toList();
    return all.subList(all.lastIndexOf("activate"), all.size());
  }
}
