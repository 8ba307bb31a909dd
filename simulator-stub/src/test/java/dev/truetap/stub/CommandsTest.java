package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  private static final String CHAT = "`x`:285,`y`:220";
  private static final String STEP = "{`kind`:`tap`,`x`:285,`y`:120}";

  private Stub stub;

  @BeforeEach
  void share() throws Exception {
    stub = Stub.shared();
  }

  @Test
  void aSelectorMatchesAWholeStringInAnyCaseAndOnlyOnce() throws IOException {
    stub.tap("ADD").data();
    assertThat(stub.tap("ad").code()).isEqualTo("ELEMENT_NOT_FOUND");
    // A button and the text inside it have one label, as in UIKit.
    assertThat(stub.call("tap", "`selectorKey`:`label`,`selectorValue`:`Add`").code())
        .isEqualTo("AMBIGUOUS_MATCH");
    JsonNode found = stub.data("querySelector", "`selectorKey`:`text`,`selectorValue`:`count 1`");
    assertThat(found.at("/nodes/0/identifier").asText()).isEqualTo("count");
    assertThat(stub.data("findText", "`text`:`unt 1`").get("found").asBoolean()).isTrue();
    assertThat(stub.data("findText", "`text`:`unt 2`").get("found").asBoolean()).isFalse();
  }

  @Test
  void aTapAtAPointSaysOkWhateverItHits() throws IOException {
    stub.data("tap", "`x`:5000,`y`:5000");
    stub.tap("submit").data();
    stub.tap("delete").data();
    stub.post(Stub.add(Stub.newId())).data();
    assertThat(stub.did()).isEmpty();
  }

  @Test
  void theKeyboardCoversWhatASnapshotStillCallsHittable() throws IOException {
    stub.tap("name").data();
    assertThat(stub.data("snapshot", "").at("/keyboard/frame/y").asInt()).isEqualTo(508);
    assertThat(stub.node("footer").get("hittable").asBoolean()).isTrue();
    assertThat(stub.tap("footer").code()).isEqualTo("ELEMENT_NOT_FOUND");
    assertThat(stub.data("drag", "`x`:9,`y`:800,`x2`:9,`y2`:700").get("y").asInt()).isEqualTo(541);
    stub.data("tap", "`x`:195,`y`:780");
    assertThat(stub.did()).isEmpty();

    stub.data("keyboardDismiss", "");
    stub.tap("footer").data();
    assertThat(stub.did()).containsExactly("footer");
  }

  @Test
  void aSecureFieldsTextReachesNoFile() throws IOException {
    stub.data("type", "`x`:285,`y`:170,`text`:`swordfish`");
    assertThat(stub.node("secret").get("value").asText()).isEqualTo("•".repeat(9));
    try (Stream<Path> files = Files.walk(stub.root)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(StandardCharsets.ISO_8859_1)
                      .doesNotContain("swordfish"));
    }
  }

  @Test
  void theReturnKeyRunsTheFieldsStepsOrEndsEditing() throws IOException {
    stub.data("type", CHAT + ",`text`:`hi`");
    assertThat(stub.data("keyboardReturn", "").get("visible").asBoolean()).isTrue();
    assertThat(stub.did()).containsExactly("sent hi");
    stub.tap("name").data();
    assertThat(stub.data("keyboardReturn", "").get("visible").asBoolean()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aSequenceThatFailsMidwayIsOkCompletedAndLoggedSo(int step) throws IOException {
    String id = Stub.newId();
    stub.fault("`action`:`failStep`,`step`:" + step);
    JsonNode data = stub.post(Stub.request("sequence", id, steps(3))).data();
    assertThat(data.get("completedSteps").asInt()).isEqualTo(step);
    assertThat(data.get("failedStepIndex").asInt()).isEqualTo(step);
    assertThat(data.get("sequenceResults")).hasSize(step + 1);
    assertThat(stub.did()).hasSize(step);
    assertThat(stub.state(id)).isEqualTo("completed");
    Stub.soon().until(() -> stub.log().contains(id + " ok=1"));
  }

  @Test
  void aSequenceTakesOneToTwentySteps() throws IOException {
    assertThat(stub.call("sequence", steps(0)).code()).isEqualTo("INVALID_ARGS");
    assertThat(stub.call("sequence", steps(21)).code()).isEqualTo("INVALID_ARGS");
    assertThat(stub.data("sequence", steps(20)).get("completedSteps").asInt()).isEqualTo(20);
    assertThat(stub.did()).hasSize(20);
  }

  @Test
  void aDoubleTapOrALongPressFallsBackToTapsOnAPlainButton() throws IOException {
    stub.data(
        "sequence",
        "`steps`:[{`kind`:`doubleTap`,`x`:99,`y`:370},{`kind`:`doubleTap`,`x`:285,`y`:120}]");
    stub.data("longPress", "`x`:99,`y`:370,`durationMs`:1");
    stub.data("longPress", "`x`:285,`y`:120,`durationMs`:1");
    assertThat(stub.did()).containsExactly("zoomed", "added", "added", "held", "added");
  }

  @Test
  void aListMovesWithScrollDragAndGestureAndFoldsWhatIsOutOfSight() throws IOException {
    stub.tap("browse").data();
    assertThat(stub.node("item-40").isMissingNode()).isTrue();
    assertThat(stub.data("snapshot", "`raw`:true").toString()).contains("item-200");
    assertThat(stub.node("items").has("hiddenContentAbove")).isFalse();

    stub.data("scroll", "`direction`:`down`,`pixels`:200");
    stub.data("drag", "`x`:99,`y`:500,`x2`:99,`y2`:450");
    stub.data(
        "gesture",
        "`gesturePlan`:{`topology`:`single`,`intent`:`pan`,`executionProfile`:`timed-pan`,`durationMs`:99,`viewport`:{`x`:0,`y`:0,`width`:390,`height`:844},"
            + "`pointers`:[{`pointerId`:0,`samples`:[{`offsetMs`:0,`point`:{`x`:99,`y`:500}},{`offsetMs`:99,`point`:{`x`:99,`y`:400}}]}]}");
    stub.data("tap", "`x`:99,`y`:120");

    assertThat(stub.did()).containsExactly("picked Item 8");
    assertThat(stub.node("items").get("hiddenContentAbove").asBoolean()).isTrue();
    stub.data("backInApp", "");
    assertThat(stub.node("title").get("label").asText()).isEqualTo("Controls");
    assertThat(stub.call("backInApp", "").code()).isEmpty();
  }

  @Test
  void aSnapshotIsFlatAndCanBeNarrowed() throws IOException {
    JsonNode nodes = stub.data("snapshot", "").get("nodes");
    assertThat(nodes.get(0).has("parentIndex")).isFalse();
    for (int i = 1; i < nodes.size(); i++) {
      assertThat(nodes.get(i).get("index").asInt()).isEqualTo(i);
      assertThat(nodes.get(nodes.get(i).get("parentIndex").asInt()).get("depth").asInt())
          .isEqualTo(nodes.get(i).get("depth").asInt() - 1);
    }
    assertThat(stub.data("snapshot", "`depth`:1,`raw`:true").findValuesAsText("type"))
        .containsExactly("Application", "Window");
    assertThat(stub.data("snapshot", "`scope`:`browse`").get("nodes").findValuesAsText("type"))
        .containsExactly("Button", "StaticText");
    assertThat(stub.data("snapshot", "`interactiveOnly`:true").get("nodes")).isEqualTo(nodes);
  }

  @Test
  void elementsFollowConditionsAndTime() throws IOException {
    assertThat(stub.node("submit").get("enabled").asBoolean()).isFalse();
    stub.tap("agree").data();
    stub.tap("submit").data();
    assertThat(stub.did()).containsExactly("submitted");

    long before = System.currentTimeMillis();
    stub.tap("load").data();
    Stub.soon().until(() -> !stub.node("loaded").isMissingNode());
    assertThat(System.currentTimeMillis() - before).isGreaterThanOrEqualTo(300);
    assertThat(stub.node("spinner").isMissingNode()).isTrue();
  }

  @Test
  void aReadForegroundsButOnlyAnInteractionLaunches() throws IOException {
    stub.data("home", "");
    stub.call("alert", "");
    stub.data("screenshot", "");
    assertThat(stub.call("snapshot", "`observeOnly`:true").code())
        .isEqualTo("OBSERVATION_UNAVAILABLE");
    assertThat(appState()).isEqualTo("runningBackground");
    assertThat(stub.data("snapshot", "").has("targetActivation")).isTrue();
    assertThat(appState()).isEqualTo("runningForeground");

    stub.tap("add").data();
    stub.tap("agree").data();
    stub.tap("crash").data();
    assertThat(stub.call("snapshot", "").code()).isEqualTo("APP_NOT_RUNNING");
    stub.tap("add").data();
    assertThat(stub.node("count").get("label").asText()).as("stored data").isEqualTo("Count 2");
    assertThat(stub.node("agree").get("value").asText()).as("memory").isEqualTo("0");

    stub.data("terminate", "");
    assertThat(appState()).isEqualTo("notRunning");
    stub.data("activate", "");
    assertThat(appState()).isEqualTo("runningForeground");
  }

  @Test
  void withoutABundleIdTheRunnersOwnAppComesToTheFront() throws IOException {
    JsonNode data = stub.post(Stub.json("{`command`:`snapshot`}")).data();
    assertThat(data.at("/nodes/0/label").asText()).isEqualTo("AgentDeviceRunner");
    assertThat(appState()).isEqualTo("runningBackground");
  }

  @Test
  void theViewportGivesASizeInItsSecondPointAndFollowsRotation() throws IOException {
    stub.data("rotate", "`orientation`:`landscape-left`");
    JsonNode viewport = stub.data("gestureViewport", "");
    assertThat(Stream.of("x", "y", "x2", "y2").map(name -> viewport.get(name).asInt()))
        .containsExactly(0, 0, 844, 390);
    assertThat(stub.call("rotate", "`orientation`:`left`").code()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "backSystem|",
        "appSwitcher|",
        "actionButton|",
        "targetReset|",
        "recordStop|",
        "pasteboardWrite|`text`:`x`",
        "recordStart|`outPath`:`a.mp4`"
      })
  void theOtherMutationsAreOnRecord(String command, String fields) throws IOException {
    stub.data(command, fields == null ? "" : fields);
    assertThat(stub.column("effects", "kind")).containsExactly(command);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"swipe", "remotePress", "mouseClick", "desktopScroll", "volumeUp", "volumeDown"})
  void commandsOfOtherPlatformsFailAndDoNothing(String command) throws IOException {
    assertThat(stub.call(command, "`x`:285,`y`:120,`direction`:`up`").code())
        .isIn("", "UNSUPPORTED_OPERATION");
    assertThat(stub.records("effects")).isEmpty();
  }

  @Test
  void aScreenshotIsAPngOfTheScreenAsItIsNow() throws IOException {
    BufferedImage before = screenshot();
    stub.tap("agree").data();
    BufferedImage after = screenshot();

    assertThat(List.of(before.getWidth(), before.getHeight())).containsExactly(390, 844);
    assertThat(before.getRGB(210, 270) & 0xffffff).as("a disabled button").isEqualTo(0xd1d1d6);
    assertThat(after.getRGB(210, 270) & 0xffffff).as("an enabled button").isEqualTo(0x0a66d8);
    assertThat(Arrays.stream(before.getRGB(20, 100, 170, 40, null, 0, 170)).distinct())
        .as("a label")
        .hasSizeGreaterThan(1);
    JsonNode onDisk = stub.data("screenshot", "");
    assertThat(onDisk.has("imageBase64")).isFalse();
    Path file = stub.device.resolve(onDisk.get("message").asText());
    assertThat(ImageIO.read(file.toFile()).getWidth()).isEqualTo(390);
  }

  private BufferedImage screenshot() throws IOException {
    byte[] png =
        stub.data("screenshot", "`inlineScreenshot`:true").get("imageBase64").binaryValue();
    assertThat(png).startsWith(0x89, 'P', 'N', 'G');
    return ImageIO.read(new ByteArrayInputStream(png));
  }

  private String appState() throws IOException {
    return stub.data("appState", "").get("applicationState").asText();
  }

  private static String steps(int count) {
    return "`steps`:[" + String.join(",", Collections.nCopies(count, STEP)) + "]";
  }
}
