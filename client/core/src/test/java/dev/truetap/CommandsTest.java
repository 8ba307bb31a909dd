package dev.truetap;

import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.rig.StubRig.tap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.rig.OtherProcess;
import dev.truetap.rig.StubRig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every typed command, judged by what the stub's shop did. */
class CommandsTest {
  @RegisterExtension static final StubRig RIG = StubRig.sharingARunner();

  private Device device;

  @BeforeEach
  void open() {
    device = RIG.open();
  }

  private static List<String> names(String kind) {
    return RIG.effects(kind).stream().map(StubSimulator.Effect::name).toList();
  }

  private static List<String> texts(String kind) {
    return RIG.effects(kind).stream().map(StubSimulator.Effect::text).toList();
  }

  private Node node(String id) {
    return device.query(SelectorKey.ID, id).orElseThrow();
  }

  private double topOf(String id) {
    return device.snapshot().nodes().stream()
        .filter(node -> id.equals(node.identifier()))
        .findFirst()
        .orElseThrow()
        .rect()
        .y();
  }

  @Test
  void readsDescribeTheScreenAndChangeNothing() {
    int before = RIG.stub().effects().size();
    assertThat(device.snapshot().nodes()).extracting(Node::identifier).contains("email", "help");
    assertThat(node("help").rect()).isEqualTo(new Rect(20, 470, 350, 50));
    assertThat(device.query(SelectorKey.LABEL, "No such label")).isEmpty();
    assertThat(device.hasText("Continue as guest")).isTrue();
    assertThat(device.hasText("No such text")).isFalse();
    assertThat(device.readText(195, 495)).isEqualTo("Help");
    assertThat(device.screenshot()).startsWith(0x89, 'P', 'N', 'G');
    assertThat(device.viewport()).isEqualTo(new Rect(0, 0, 390, 844));
    assertThat(device.appState()).isEqualTo(AppState.RUNNING_FOREGROUND);
    assertThat(device.alert(Duration.ZERO)).isEmpty();
    assertThat(device.uptime()).isPositive();
    assertThat(RIG.stub().effects()).hasSize(before);
  }

  @Test
  void snapshotOptionsNarrowTheTree() {
    int all = device.snapshot().nodes().size();
    assertThat(device.snapshot(SnapshotOptions.ALL.withDepth(1)).nodes())
        .hasSizeBetween(1, all - 1);
    assertThat(device.snapshot(SnapshotOptions.ALL.withInteractiveOnly()).nodes())
        .hasSizeBetween(1, all - 1);
    assertThat(device.snapshot(SnapshotOptions.ALL.withScope("help")).nodes())
        .extracting(Node::identifier)
        .contains("help")
        .doesNotContain("email");
    assertThat(device.snapshot(SnapshotOptions.ALL.withRaw()).nodes())
        .hasSizeGreaterThanOrEqualTo(all);

    device.press(Control.HOME);
    assertThatThrownBy(() -> device.snapshot(SnapshotOptions.ALL.withObserveOnly()))
        .hasMessageContaining("[dispatched: no]");
    assertThat(device.appState()).isNotEqualTo(AppState.RUNNING_FOREGROUND);
  }

  @Test
  void aTapThatChangesNothingIsSentOnce() {
    Receipt receipt = tap(device);
    assertThat(receipt.dispatched()).isEqualTo(Dispatched.YES);
    assertThat(names("tap")).containsExactly("help");
    assertThat(RIG.arrivals("tap")).hasSize(1);
    assertThat(device.status(RIG.effects("tap").get(0).commandId()))
        .isEqualTo(CommandState.COMPLETED);
    assertThat(device.status("never-sent")).isEqualTo(CommandState.NOT_ACCEPTED);
  }

  @Test
  void eachTouchReachesItsElement() {
    device.tap(SelectorKey.ID, "hELP");
    device.doubleTap(195, 495);
    device.longPress(195, 495, Duration.ofMillis(10));
    assertThat(List.of(names("tap"), names("doubleTap"), names("longPress")))
        .containsOnly(List.of("help"));
  }

  @Test
  void scrollsAndDragsMoveTheList() {
    device.tap(SelectorKey.ID, "guest");
    double top = topOf("product-10");
    device.scrollBy(Direction.DOWN, 100);
    assertThat(topOf("product-10")).isEqualTo(top - 100);
    device.drag(195, 600, 195, 550);
    assertThat(topOf("product-10")).isEqualTo(top - 150);
    device.scroll(Direction.UP);
    assertThat(topOf("product-10")).isEqualTo(top);
    device.scroll(Direction.DOWN, 0.25);
    assertThat(topOf("product-10")).isBetween(top - 213, top - 209);
  }

  @Test
  void typingAppendsOrReplaces() {
    device.type(Typing.of("ab").at(195, 222).withDelay(Duration.ofMillis(1)));
    device.type("c");
    device.type(Secret.of("d"));
    assertThat(node("email").value()).isEqualTo("abcd");
    assertThat(device.snapshot().keyboard()).isNotNull();
    device.type(Typing.of("z").replacing());
    assertThat(node("email").value()).isEqualTo("z");
    assertThat(texts("type")).containsExactly("ab", "c", "d", "z");
  }

  @Test
  void anAlertIsReadDismissedAndAccepted() {
    device.tap(SelectorKey.ID, "guest");
    device.tap(SelectorKey.ID, "cart");
    device.tap(SelectorKey.ID, "empty-cart");
    assertThat(device.alert(Duration.ZERO).orElseThrow().buttons()).containsExactly("Cancel", "OK");
    device.dismissAlert();
    device.tap(SelectorKey.ID, "empty-cart");
    device.acceptAlert();
    assertThat(texts("alert")).containsExactly("Cancel", "OK");
  }

  @ParameterizedTest
  @CsvSource({
    "HOME, home",
    "BACK_IN_APP, backInApp",
    "BACK_SYSTEM, backSystem",
    "APP_SWITCHER, appSwitcher",
    "KEYBOARD_DISMISS, keyboardDismiss",
    "KEYBOARD_RETURN, keyboardReturn",
    "ACTION_BUTTON, actionButton"
  })
  void eachControlIsPressedOnce(Control control, String effect) {
    device.tap(SelectorKey.ID, control == Control.BACK_IN_APP ? "terms" : "email");
    device.press(control);
    assertThat(RIG.effects(effect)).hasSize(1);
  }

  @Test
  void theDeviceTurnsEveryWay() {
    Arrays.stream(Orientation.values()).forEach(device::rotate);
    assertThat(texts("rotate"))
        .containsExactly("portrait", "portrait-upside-down", "landscape-left", "landscape-right");
  }

  @Test
  void theAppIsEndedActivatedAndLaunchedAfresh() {
    device.terminate();
    assertThat(device.appState()).isEqualTo(AppState.NOT_RUNNING);
    device.activate();
    device.tap(SelectorKey.ID, "terms");
    device.launch();
    assertThat(device.hasText("Continue as guest")).isTrue();
    assertThat(RIG.effects("launch")).hasSize(1);
    assertThat(RIG.effects("targetReset")).hasSize(1);
  }

  @Test
  void anInstalledAppCanBeDrivenAndAUrlOpensItsScreen() {
    device.install(Path.of(System.getProperty("truetap.checkout"), "fixtures/apps/counter.json"));
    Device counter = device.withApp("dev.truetap.counter");
    counter.tap(SelectorKey.ID, "increment");
    assertThat(counter.query(SelectorKey.ID, "count").orElseThrow().label()).isEqualTo("1");

    device.openUrl("shop://cart");
    assertThat(device.query(SelectorKey.LABEL, "Total (0) $0.00+")).isPresent();
    assertThat(device.query(SelectorKey.LABEL, "Total .*")).isEmpty();
  }

  @Test
  void aRawCommandCoversGesturesAndRecording() {
    device.raw("recordStart", "{\"outPath\":\"run.mp4\",\"fps\":30}");
    device.raw(
        "gesture",
        """
        {"gesturePlan":{"topology":"single","executionProfile":"timed-pan","intent":"pan","durationMs":50,
          "viewport":{"x":0,"y":0,"width":390,"height":844},
          "pointers":[{"pointerId":0,"samples":[{"offsetMs":0,"point":{"x":9,"y":400}},
                                                {"offsetMs":50,"point":{"x":9,"y":300}}]}]}}""");
    assertThat(device.raw("recordStop", "{}").data()).contains("recording stopped");
    assertThat(RIG.effects("gesture")).hasSize(1);
  }

  @Test
  void aLongSeriesGoesInChunksOfTwenty() {
    Receipt receipt = device.series(Collections.nCopies(45, Touch.tap(195, 495)));
    assertThat(receipt.steps()).isEqualTo(45);
    assertThat(RIG.arrivals("sequence"))
        .extracting(
            chunk ->
                RIG.effects("tap").stream()
                    .filter(tap -> tap.commandId().equals(chunk.commandId()))
                    .count())
        .containsExactly(20L, 20L, 5L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "curl"})
  void awkwardTextArrivesUnchangedOnEitherRoute(String route) {
    if (route.equals("curl")) {
      RIG.blockDirect();
    }
    List<String> sent =
        List.of(
            OtherProcess.AWKWARD + "\r\0", OtherProcess.AWKWARD.repeat(2000), "@".repeat(100_000));
    sent.forEach(device::copyToPasteboard);
    assertThat(texts("pasteboardWrite").equals(sent)).as("the texts are the same").isTrue();
    assertThat(RIG.arrivals("pasteboardWrite"))
        .extracting(StubSimulator.Arrival::route)
        .containsOnly(route);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lone \ud83d half", "bell\u0007", "no\u00a0break"})
  void anOddLabelSurvivesASnapshotAndCanBeSelected(String odd) {
    device.type(Typing.of(odd).at(195, 222));
    assertThat(device.snapshot().nodes()).extracting(Node::value).contains(odd);

    RIG.inject(StubFault.on("querySelector", AFTER_EFFECT, "close"));
    assertThat(device.query(SelectorKey.VALUE, odd).orElseThrow().value())
        .as("from the journal")
        .isEqualTo(odd);
    device.raw(
        "tap",
        "{\"selectorKey\":\"value\",\"selectorValue\":\""
            + odd.replace("\u0007", "\\u0007")
            + "\"}");
    assertThat(names("tap")).containsExactly("email");
  }

  @Test
  void fieldsOfALaterReleaseAreIgnored() {
    RIG.inject(
        StubFault.on("snapshot", AFTER_EFFECT, "data")
            .with(
                "body",
                """
                {"novel":{"nodes":[1]},"nodes":[{"type":"Hologram","glow":[{"type":2}],
                  "rect":{"x":1,"y":2,"z":{},"width":3,"height":4}}]}"""));
    assertThat(device.snapshot().nodes())
        .singleElement()
        .extracting(Node::type, Node::rect)
        .containsExactly("Hologram", new Rect(1, 2, 3, 4));
  }

  @Test
  void callsFromManyThreadsEachHappenOnce() throws Exception {
    List<Callable<Receipt>> taps = Collections.nCopies(40, () -> tap(device));
    ExecutorService threads = Executors.newFixedThreadPool(8);
    RIG.closing(threads::shutdownNow);
    List<String> ids = new ArrayList<>();
    for (Future<Receipt> done : threads.invokeAll(taps)) {
      done.get().attempts().stream()
          .filter(sent -> sent.command().equals("tap"))
          .forEach(sent -> ids.add(sent.commandId()));
    }
    assertThat(RIG.effects("tap"))
        .extracting(StubSimulator.Effect::commandId)
        .hasSize(40)
        .containsExactlyInAnyOrderElementsOf(ids);
  }
}
