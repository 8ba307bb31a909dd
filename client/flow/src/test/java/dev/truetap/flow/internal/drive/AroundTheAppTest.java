package dev.truetap.flow.internal.drive;

import static dev.truetap.flow.internal.Bench.OPEN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubFault;
import dev.truetap.flow.internal.Bench;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.report.internal.HtmlReport;
import dev.truetap.report.internal.Status;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Pictures, prompts, other apps and the simulator's settings, on the stub. */
@ExtendWith(Bench.Shared.class)
class AroundTheAppTest {
  private static final String QUIET =
      "- launchApp: {stopApp: false, permissions: {notifications: deny}}\n";

  private static final String ASKING = "“Shop” Would Like to Send You Notifications";

  private Bench bench;

  @BeforeEach
  void take(Bench shared) {
    bench = shared;
  }

  private FlowReport passes(String commands) {
    FlowReport flow = bench.run(commands);
    assertThat(flow.status()).as(flow.summary()).isEqualTo(Status.PASSED);
    return flow;
  }

  private long snapshots(String commands) {
    int before = bench.stub().arrivals().size();
    passes(commands);
    return bench.stub().arrivals().stream()
        .skip(before)
        .filter(a -> "snapshot".equals(a.command()))
        .count();
  }

  private List<String> texts(String... kinds) {
    return bench.effects().stream()
        .filter(e -> List.of(kinds).contains(e.kind()))
        .map(e -> e.kind() + " " + e.text())
        .toList();
  }

  @Test
  void aTapAndTheAssertionAfterItTakeTwoSnapshots() {
    String pair = "- tapOn: Help\n- assertVisible: Terms\n";

    assertThat(snapshots(OPEN + pair.repeat(4)) - snapshots(OPEN + pair)).isEqualTo(3 * 2);
  }

  @Test
  void aMissListsTheNearestLabels() {
    assertThat(bench.run(OPEN + "- tapOn: {text: Continue as gest, timeout: 1}").message())
        .startsWith(
            "Nothing matches \"Continue as gest\" (timeout 1 ms). Nearest: Button \"Continue as guest\" id=guest;");
  }

  @Test
  void aSwipeStartsAtAPointOfItsElementAndTraitsChoose() throws IOException {
    passes(
        OPEN
            + "- swipe: {from: {id: help, point: '10%,20%'}, direction: RIGHT}\n- assertVisible: {id: help, traits: text}\n"
            + "- assertNotVisible: {id: help, traits: square}\n- assertNotVisible: {traits: long-text}");

    List<String> effects = Files.readAllLines(bench.stub().folder().resolve("effects.jsonl"));
    assertThat(effects.get(effects.size() - 1)).containsPattern("\"x\":55(\\.0)?,\"y\":480");
  }

  @Test
  void screenshotsAreCroppedAndComparedAndTheReportShowsTheDifference() throws IOException {
    RunReport run =
        bench.run(
            List.of(bench.lane()),
            bench.flow(
                OPEN
                    + """
                    - takeScreenshot: {path: shots/help, cropOn: {id: help}}
                    - takeScreenshot: whole
                    - assertScreenshot: {path: shots/help.png, cropOn: {id: help}, thresholdPercentage: 100}
                    - assertScreenshot: {path: shots/help, optional: true}
                    - tapOn: {id: guest}
                    - assertScreenshot: whole
                    """));

    FlowReport flow = run.flows().get(0);
    BufferedImage help = Pictures.read(flow.folder().screenshots().resolve("shots-help.png"));
    assertThat(List.of(help.getWidth(), help.getHeight())).containsExactly(350, 50);
    assertThat(flow.steps().get(3).word()).isEqualTo("passed");
    assertThat(flow.steps().get(4).notes().get(0))
        .contains("350 by 50 pixels, and the screenshot 390 by 844");
    assertThat(flow.message())
        .matches("Only \\d+\\.\\d\\d% of the pixels agree with the reference, and 95% must.*");
    assertThat(new String(HtmlReport.of(run), UTF_8))
        .contains("alt=\"expected\"", "alt=\"difference\"");
  }

  @Test
  void aReferenceThatCannotBeUsedFailsItsStepAndSaysWhy() throws IOException {
    Path file =
        Flows.file(
            bench.folder(),
            "- assertScreenshot: {path: gone, optional: true}\n- assertScreenshot: a.heic");
    Files.writeString(file.resolveSibling("a.heic"), "no picture");

    FlowReport flow = bench.run(List.of(bench.lane()), Flows.flow(file, Map.of())).flows().get(0);

    assertThat(flow.steps().get(0).notes().get(0)).startsWith("There is no reference gone.png");
    assertThat(flow.message()).startsWith("The reference a.heic is not a PNG");
  }

  @Test
  void aPermissionPromptIsAnsweredWhenItIsInTheWay() {
    bench
        .stub()
        .inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "prompt").with("title", ASKING));

    FlowReport flow = passes(QUIET + "- tapOn: Help\n- tapOn: {id: guest}");

    assertThat(texts("prompt")).singleElement().asString().matches("prompt Don.t Allow");
    assertThat(bench.done()).endsWith("tap guest");
    assertThat(flow.steps().get(2).notes().get(0))
        .startsWith("The prompt for notifications was answered with Don");
  }

  @Test
  void aPromptIsLeftToAStepThatNamesItsButtonOrIfItAsksForSomethingElse() {
    bench.stub().inject(StubFault.of("prompt").with("title", ASKING));
    passes(QUIET + "- tapOn: Allow");
    bench.stub().inject(StubFault.of("prompt").with("title", "Erase all content?"));

    assertThat(bench.run(QUIET + "- tapOn: {text: Help, timeout: 1}").status())
        .isEqualTo(Status.FAILED);
    assertThat(texts("prompt")).containsExactly("prompt Allow");
  }

  @Test
  void anAnswerThatMayStillLandIsNotSentAgain() {
    int before = bench.stub().arrivals().size();
    bench
        .stub()
        .inject(
            StubFault.of("prompt").with("title", ASKING),
            StubFault.on("tap", StubFault.Phase.AFTER_ACCEPT, "error").always());

    FlowReport flow = bench.run(QUIET + "- tapOn: {text: Help, timeout: 1, optional: true}");
    bench.resume(flow);

    assertThat(flow.message()).contains("may have been answered");
    assertThat(bench.stub().arrivals().stream().skip(before))
        .filteredOn(a -> "tap".equals(a.command()))
        .hasSize(1);
  }

  @Test
  void stepsFollowTheFlowToSafariTheHomeScreenAndBack() {
    passes(
        OPEN
            + """
            - openLink: https://example.org/help
            - assertVisible: {id: TabBarItemTitle, text: example.org}
            - pressKey: Home
            - tapOn: Settings
            - assertVisible: General
            - pressKey: Home
            - tapOn: Shop
            - tapOn: Help
            """);

    assertThat(bench.done()).endsWith("tap help");
  }

  @Test
  void theSimulatorIsSetUpAndRecorded() throws IOException {
    Path file =
        Flows.file(
            bench.folder(),
            """
            - startRecording: videos/tour
            - toggleDarkMode
            - assertDarkMode
            - addMedia: [photo.png]
            - travel: {points: ['48.85, 2.35', '48.851, 2.35'], speed: 1000}
            - assertLightMode
            """);
    Files.write(
        file.resolveSibling("photo.png"),
        Pictures.png(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB)));

    FlowReport flow = bench.run(List.of(bench.lane()), Flows.flow(file, Map.of())).flows().get(0);

    assertThat(flow.summary()).endsWith("assertLightMode: The simulator is in dark mode.");
    assertThat(texts("ui", "addmedia", "location"))
        .hasSize(4)
        .startsWith("ui appearance dark")
        .endsWith("location set 48.851,2.35");
    assertThat(flow.folder().recordings().resolve("videos-tour.mp4")).isNotEmptyFile();
  }

  @Test
  void aProgramIsToldItsSimulatorAndCanSetAVariable() {
    FlowReport flow =
        passes(
            OPEN
                + """
                - runCommand: {command: [sh, -c, 'echo "$MAESTRO_DEVICE_UDID/$MAESTRO_SHARD_ID"'], output: SEEN}
                - tapOn: {id: email}
                - inputText: ${SEEN} ${MAESTRO_DEVICE_UDID} ${MAESTRO_SHARD_INDEX}
                """);

    assertThat(texts("type"))
        .containsExactly("type %s/1 %s 0".formatted(flow.device(), flow.device()));
  }
}
