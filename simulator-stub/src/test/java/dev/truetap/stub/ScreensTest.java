package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What snapshots hold and what touches reach, on an app whose parts cover each other. */
class ScreensTest {
  private static final String APP = "dev.truetap.layers";

  private static Stub stub;

  @BeforeAll
  static void start() throws Exception {
    stub = new Stub(Stub.CHECKOUT.resolve("fixtures/apps/layers.json")).start();
  }

  @AfterAll
  static void stop() {
    stub.close();
  }

  @BeforeEach
  void reset() throws IOException {
    stub.afresh();
  }

  @Test
  void wrappersBearLabelsOfWhatHasScrolledAwayAndFramesAreClipped() throws IOException {
    drag(195, 700, 195, 180);
    JsonNode data = data("snapshot", "");
    JsonNode list = node(data, "list");
    assertThat(list.get("label").asText()).isEqualTo("Vegan");
    assertThat(list.get("hiddenContentAbove").asBoolean()).isTrue();
    assertThat(list.get("hiddenContentBelow").asBoolean()).isTrue();
    assertThat(node(data, "vegan").isMissingNode()).isTrue();
    assertThat(node(data, "recipe-5").at("/rect/height").asInt()).isEqualTo(30);
    assertThat(data.at("/snapshotQualityNotes/0/clippedNodeCount").asInt()).isPositive();
    assertThat(data.at("/snapshotQuality/state").asText()).isEqualTo("healthy");
    assertThat(data.at("/nodes/0/hittable").asBoolean(true)).isFalse();

    JsonNode raw = data("snapshot", "`raw`:true");
    assertThat(node(raw, "recipe-5").at("/rect/y").asInt()).isEqualTo(-20);
    assertThat(node(raw, "vegan").get("hittable").asBoolean()).isFalse();
    assertThat(data("findText", "`text`:`vegan`").get("found").asBoolean()).isTrue();
  }

  @Test
  void interactiveOnlyChangesNothingAndAScopeAddsTheWholeTree() throws IOException {
    JsonNode all = data("snapshot", "").get("nodes");
    assertThat(data("snapshot", "`interactiveOnly`:true").get("nodes")).isEqualTo(all);
    JsonNode scoped = data("snapshot", "`scope`:`NEARBY`");
    assertThat(described(scoped)).containsExactly("Button Nearby", "StaticText Nearby");
    assertThat(scoped.at("/qualityPayload/nodes")).isEqualTo(all);
    assertThat(data("snapshot", "`scope`:`nowhere`").get("nodes")).isEmpty();
  }

  @Test
  void aDepthThatLeavesOnlyContainersMakesTheRunnerSweepForControls() throws IOException {
    JsonNode swept = data("snapshot", "`depth`:1");
    assertThat(swept.at("/snapshotQuality/backend").asText()).isEqualTo("queries");
    assertThat(swept.at("/snapshotQuality/state").asText()).isEqualTo("recovered");
    assertThat(node(swept, "recipe-1").get("depth").asInt()).isOne();
    JsonNode bare = data("snapshot", "`depth`:0");
    assertThat(bare.at("/snapshotQuality/state").asText()).isEqualTo("sparse");
    assertThat(bare.get("truncated").asBoolean()).isTrue();
  }

  @Test
  void barsTakeTheTouchesOfTheRowsUnderThem() throws IOException {
    assertThat(node(data("snapshot", ""), "recipe-11").get("hittable").asBoolean()).isTrue();
    assertThat(query("id", "recipe-11").data().get("found").asBoolean()).isFalse();
    // The top of this row is clear of the bar, and its centre is not.
    assertThat(query("id", "recipe-10").data().get("found").asBoolean()).isTrue();
    drag(195, 800, 195, 300);
    assertThat(node(data("snapshot", ""), "recipe-1").at("/rect/y").asInt()).isEqualTo(300);

    drag(195, 700, 195, 300);
    tap(195, 75);
    tap(195, 20);
    assertThat(stub.did()).isEmpty();
    drag(195, 750, 195, 100);
    tap(195, 755);
    assertThat(stub.did()).containsExactly("open Recipe 30");
  }

  @Test
  void aDragMovesTheListThatHasRoomAlongItsAxis() throws IOException {
    drag(350, 150, 30, 150);
    assertThat(node(data("snapshot", ""), "issue-3").at("/rect/x").asInt()).isZero();
    drag(195, 190, 195, 140);
    JsonNode data = data("snapshot", "");
    assertThat(node(data, "shelf").at("/rect/y").asInt()).isEqualTo(50);
    assertThat(node(data, "issue-3").at("/rect/x").asInt()).isZero();
  }

  @Test
  void onlyTheSwitchOfASwitchRowTurns() throws IOException {
    tap(195, 225);
    tap(195, 275);
    assertThat(stub.did()).isEmpty();
    tap(345, 225);
    tap(345, 275);
    assertThat(stub.did()).containsExactly("vegan 1", "quick 1");
    assertThat(node(data("snapshot", ""), "quick").get("value").asText()).isEqualTo("1");
    assertThat(query("label", "Vegan").code()).isEqualTo("AMBIGUOUS_MATCH");
  }

  @Test
  void aSheetComesFirstUnderItsNumberAndATapBesideItCancels() throws IOException {
    tap(60, 800);
    JsonNode data = data("snapshot", "");
    assertThat(described(data)).containsSubsequence("Element(5) Share this list", "Cell Recipe 1");
    assertThat(described(data("snapshot", "`raw`:true")))
        .containsSubsequence("Cell Recipe 1", "Element(5) Share this list");
    assertThat(data.get("presentedSurface").asText()).isEqualTo("presented");
    tap(195, 325);
    assertThat(stub.did()).containsExactly("cancelled");
  }

  @Test
  void aSystemPromptIsAllThatASnapshotHolds() throws IOException {
    tap(195, 800);
    JsonNode data = data("snapshot", "");
    String title = "Allow “Layers” to use your location?";
    assertThat(described(data))
        .containsExactly(
            "Alert " + title,
            "Button Don’t Allow",
            "Button Allow",
            "StaticText " + title,
            "StaticText To find shops nearby.");
    assertThat(data.get("truncated").asBoolean()).isFalse();
    assertThat(query("id", "recipe-1").data().get("found").asBoolean()).isFalse();
    assertThat(query("label", "Allow").data().get("found").asBoolean()).isFalse();
    tap(195, 325);
    tapCentre(data.at("/nodes/1"));
    assertThat(stub.did()).containsExactly("refused");
  }

  @Test
  void aLinkIsFollowedOnlyOnceItsPromptIsAnswered() throws Exception {
    for (int button = 1; button <= 2; button++) {
      assertThat(stub.simctl("openurl", "layers://form").exit()).isZero();
      JsonNode data = data("snapshot", "");
      assertThat(described(data)).startsWith("Alert Open in “Layers”?", "Button Cancel");
      assertThat(stub.did()).isEmpty();
      tapCentre(data.get("nodes").get(button));
    }
    assertThat(stub.did()).containsExactly("opened");
  }

  @Test
  void aSystemSurfaceHidesTheAppFromAllButAnObserver() throws IOException {
    tap(320, 800);
    JsonNode data = data("snapshot", "");
    assertThat(data.at("/systemSurface/kind").asText()).isEqualTo("web-auth");
    assertThat(node(data, "list").isMissingNode()).isTrue();
    JsonNode observed = data("snapshot", "`observeOnly`:true");
    assertThat(observed.at("/observation/mode").asText()).isEqualTo("observe-only");
    assertThat(node(observed, "list").isMissingNode()).isFalse();
    tapCentre(node(data, "leave"));
    assertThat(data("snapshot", "").has("systemSurface")).isFalse();
  }

  @Test
  void aPresentedScreenLeavesTheOneBeneathInTheTreeAndOutOfReach() throws IOException {
    tap(345, 72);
    JsonNode data = data("snapshot", "");
    assertThat(described(data)).contains("TextField Dish", "Element(34) 1 of 2");
    tapCentre(node(data, "recipe-3"));
    assertThat(stub.did()).isEmpty();
    assertThat(query("id", "recipe-3").data().get("found").asBoolean()).isFalse();
  }

  @Test
  void keysTypeAndTheKeyboardCoversMoreThanItsFrame() throws IOException {
    tap(345, 72);
    tap(195, 170);
    JsonNode data = data("snapshot", "");
    assertThat(data.at("/keyboard/frame/y").asInt()).isEqualTo(508);
    assertThat(data.at("/keyboard/frame/height").asInt()).isEqualTo(278);
    assertThat(data("gestureViewport", "").get("y2").asInt()).isEqualTo(553);
    assertThat(call("keyboardDismiss", "").code()).isEqualTo("UNSUPPORTED_OPERATION");
    tapCentre(node(data, "discard"));
    for (String label : List.of("p", "i", "x", "delete", "e", "return")) {
      JsonNode key = data.get("nodes").get(labels(data).lastIndexOf(label));
      assertThat(key.get("keyboardOwned").asBoolean()).isTrue();
      tapCentre(key);
    }
    assertThat(stub.did()).containsExactly("saved pie");
  }

  @Test
  void anAppMayLowerItsKeyboardOnASwipeOrATapOutside() throws IOException {
    tap(345, 72);
    tap(195, 170);
    tap(195, 520);
    assertThat(keyboard()).isEqualTo("visible");
    tap(195, 400);
    assertThat(keyboard()).isEqualTo("absent");
    tap(195, 170);
    assertThat(keyboard()).isEqualTo("visible");
    drag(195, 422, 195, 397);
    assertThat(keyboard()).isEqualTo("absent");
  }

  @Test
  void thePrivateBackendInheritsNoLabelsAndSaysNothingOfTheKeyboard() throws IOException {
    JsonNode data = data("snapshot", "`preferredBackend`:`private-ax`");
    assertThat(data.at("/snapshotQuality/backend").asText()).isEqualTo("private-ax");
    assertThat(node(data, "list").has("label")).isFalse();
    assertThat(data.has("keyboard")).isFalse();
  }

  @Test
  void readTextTakesTheSmallestFrameEvenIfItIsCovered() throws IOException {
    assertThat(data("readText", "`x`:195,`y`:825").get("text").asText()).isEqualTo("Recipe 11");
  }

  private static Wire.Answer call(String command, String fields) throws IOException {
    return stub.post(Stub.request(command, Stub.newId(), fields).replace(Stub.APP, APP));
  }

  private static JsonNode data(String command, String fields) throws IOException {
    return call(command, fields).data();
  }

  private static Wire.Answer query(String key, String value) throws IOException {
    return call("querySelector", "`selectorKey`:`" + key + "`,`selectorValue`:`" + value + "`");
  }

  private static void tap(double x, double y) throws IOException {
    data("tap", "`synthesized`:true,`x`:" + x + ",`y`:" + y);
  }

  private static void tapCentre(JsonNode node) throws IOException {
    JsonNode rect = node.get("rect");
    tap(
        rect.get("x").asDouble() + rect.get("width").asDouble() / 2,
        rect.get("y").asDouble() + rect.get("height").asDouble() / 2);
  }

  private static void drag(int x, int y, int x2, int y2) throws IOException {
    data("drag", "`x`:" + x + ",`y`:" + y + ",`x2`:" + x2 + ",`y2`:" + y2);
  }

  private static String keyboard() throws IOException {
    return data("snapshot", "").at("/keyboard/kind").asText();
  }

  private static List<JsonNode> nodes(JsonNode data) {
    return StreamSupport.stream(data.get("nodes").spliterator(), false).toList();
  }

  private static JsonNode node(JsonNode data, String id) {
    return nodes(data).stream()
        .filter(node -> node.path("identifier").asText().equals(id))
        .findFirst()
        .orElse(data.path(-1));
  }

  private static List<String> labels(JsonNode data) {
    return nodes(data).stream().map(node -> node.path("label").asText()).toList();
  }

  private static List<String> described(JsonNode data) {
    return nodes(data).stream()
        .map(node -> node.get("type").asText() + " " + node.path("label").asText())
        .toList();
  }
}
