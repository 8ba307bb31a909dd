package dev.truetap;

import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the real runner does with taps, alerts, the keyboard and a busy main thread. */
class RunnerHabitsTest {
  @TempDir static Path folder;
  private static StubSimulator stub;
  private Device device;
  private int effectsBefore;
  private int arrivalsBefore;

  @BeforeAll
  static void install() throws Exception {
    Path app = Path.of(RunnerHabitsTest.class.getResource("habits.json").toURI());
    stub = StubSimulator.in(folder.resolve("stub"), app, 1).get(0);
  }

  private static Truetap builder() {
    return Truetap.builder().home(folder.resolve("home")).target(stub.target()).keepRunning(true);
  }

  @BeforeEach
  void open() {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
    device = builder().open();
    device.activate();
    effectsBefore = stub.effects().size();
    arrivalsBefore = stub.arrivals().size();
  }

  @AfterEach
  void close() {
    device.close();
  }

  @AfterAll
  static void endRunner() {
    try (Device last = builder().keepRunning(false).open()) {
      last.uptime();
    }
  }

  private List<String> effects(String kind) {
    return stub.effects().stream()
        .skip(effectsBefore)
        .filter(effect -> effect.kind().equals(kind))
        .map(effect -> effect.name() != null ? effect.name() : effect.text())
        .toList();
  }

  private long arrivals(String command) {
    return stub.arrivals().stream()
        .skip(arrivalsBefore)
        .filter(one -> command.equals(one.command()))
        .count();
  }

  private static TruetapException failure(ThrowingCallable call) {
    return catchThrowableOfType(TruetapException.class, call);
  }

  @Test
  void aTapIsSynthesizedSoXctestCannotSwallowIt() {
    stub.inject(StubFault.of("muted"));
    assertThat(device.tap(195, 420).warnings()).isEmpty();
    device.series(List.of(Touch.tap(195, 420)));
    assertThat(effects("app")).containsExactly("paid", "paid");
  }

  @Test
  void aFallbackIsAWarningThatItsKeyKeeps() {
    stub.inject(StubFault.of("fallback").with("landed", true));
    Receipt first = device.withKey("fell back").find("id=pay").tap();
    Receipt again = device.withKey("fell back").find("id=pay").tap();
    assertThat(first.warnings()).singleElement().asString().contains("may have received both");
    assertThat(again.warnings()).isEqualTo(first.warnings());
    assertThat(arrivals("tap")).isOne();
  }

  @Test
  void throughXctestAMutedIssueMakesOkUnknownForEveryUseOfTheKey() {
    device.close();
    device = builder().tapMode(TapMode.XCTEST).open();
    stub.inject(StubFault.of("muted"));
    for (int use = 0; use < 2; use++) {
      assertThat(failure(() -> device.withKey("muted").tap(195, 420)).dispatched())
          .isEqualTo(Dispatched.UNKNOWN);
    }
    assertThat(effects("app")).isEmpty();
    device.tap(195, 420);
    assertThat(effects("app")).containsExactly("paid");
  }

  @Test
  void aDragAlwaysGoesThroughXctest() {
    stub.inject(StubFault.of("muted").with("command", "drag"));
    assertThat(failure(() -> device.drag(195, 600, 195, 500)).row())
        .isEqualTo("ios-runner.log.muted-issue");
  }

  @Test
  void aBusyRunnerIsWaitedOutBeforeAReadAndBeforeATap() {
    StubFault busy = StubFault.of("busy").with("command", "snapshot").with("millis", 700);
    stub.inject(busy);
    device.snapshot();
    assertThat(device.hasText("Pay")).isTrue();
    stub.inject(busy);
    device.find("id=pay").tap();
    assertThat(effects("app")).containsExactly("paid");
    assertThat(arrivals("tap")).isOne();
  }

  @Test
  void aRunnerThatStaysBusyRefusesWithNo() {
    stub.inject(StubFault.of("busy").with("command", "snapshot").with("millis", 60_000));
    device.snapshot();
    TruetapException error = failure(() -> device.withTimeout(Duration.ofSeconds(3)).tap(195, 420));
    assertThat(error.code() + " " + error.dispatched()).isEqualTo("RUNNER_BUSY no");
  }

  @ParameterizedTest
  @ValueSource(strings = {"XCTEST_RECORDED_FAILURE", "IOS_AX_SNAPSHOT_FAILED"})
  void aFatalCodeIsFollowedByARestartRatherThanATapThatTheRunnersEndCutsShort(String code) {
    stub.inject(
        StubFault.on("snapshot", AFTER_EFFECT, "error")
            .with("code", code)
            .with("exitAfterMs", 5_000));
    assertThat(failure(device::snapshot).code()).isEqualTo(code);
    device.close();
    List<String> restarts = new ArrayList<>();
    device =
        builder()
            .listener(
                new DispatchListener() {
                  @Override
                  public void onRestart(String reason) {
                    restarts.add(reason);
                  }
                })
            .open();
    device.tap(195, 420);
    assertThat(restarts).containsExactly("runner_marked_for_restart");
    assertThat(effects("app")).containsExactly("paid");
  }

  @Test
  void anAlertIsReadWithItsMessageAndAnsweredByAButtonThatTheResultNames() {
    assertThat(device.alert(Duration.ZERO)).isEmpty();
    device.find("id=ask").tap();
    assertThat(device.alert(Duration.ZERO))
        .contains(
            new Alert(
                "Delete it?\nThis cannot be undone.", List.of("Not Now", "OK"), "Delete it?"));
    assertThat(device.dismissAlert().data()).contains("\"button\":\"Not Now\"");
    device.find("id=ask").tap();
    assertThat(device.acceptAlert().data()).contains("\"button\":\"OK\"");
    assertThat(effects("app")).containsExactly("deleted");
  }

  @Test
  void aPromptThatComesLateIsWaitedFor() {
    StubFault late =
        StubFault.on("alert", BEFORE_ACCEPT, "prompt")
            .with("title", "Allow it?")
            .with("message", "Why.")
            .with("skip", 2);
    stub.inject(late);
    assertThat(device.alert(Duration.ofSeconds(20)).map(Alert::message))
        .contains("Allow it?\nWhy.");
    device.dismissAlert();
    stub.inject(late);
    assertThat(device.acceptAlert().data()).contains("\"button\":\"Allow\"");
  }

  @Test
  void thePromptOfALinkIsAcceptedAndNoOtherIs() {
    device.terminate();
    assertThat(device.openUrl("habits://pay").steps()).isEqualTo(2);
    assertThat(effects("app")).containsExactly("linked");
    stub.inject(
        StubFault.on("alert", BEFORE_ACCEPT, "data")
            .with("body", "{\"message\":\"Track?\",\"items\":[\"Allow\"]}"));
    assertThat(device.openUrl("habits://pay").steps()).isOne();
    assertThat(effects("app")).containsExactly("linked");
  }

  @Test
  void replacingAimsAtTheFocusedField() {
    TruetapException none =
        failure(() -> device.withTimeout(Duration.ofSeconds(1)).type(Typing.of("x").replacing()));
    assertThat(none.dispatched()).isEqualTo(Dispatched.NO);
    device.find("id=name").fill("old");
    device.type(Typing.of("new").replacing());
    device.find("id=name").expect().toHaveValue("new");
  }

  @Test
  void aKeyboardWithoutADismissKeyIsSwipedAwayBesideTheButtonsAndNothingIsSubmitted() {
    device.find("id=name").tap();
    device.press(Control.KEYBOARD_DISMISS);
    assertThat(device.snapshot().keyboard()).isNull();
    assertThat(effects("app")).isEmpty();
    assertThat(effects("gesture")).hasSize(1).doesNotContain("pay");
    assertThat(arrivals("keyboardDismiss")).isZero();
  }

  private static String verdict(ThrowingCallable call) {
    TruetapException error = failure(call);
    return error.code() + " " + error.dispatched();
  }

  private List<String> verdictsOfTheKeys() {
    return List.of(
        verdict(() -> device.type("abc")),
        verdict(() -> device.press(Control.KEYBOARD_RETURN)),
        verdict(() -> device.press(Control.KEYBOARD_DISMISS)));
  }

  @Test
  void noKeyIsSentUnderASystemPrompt() {
    device.find("id=name").tap();
    stub.inject(StubFault.of("prompt"));

    assertThat(verdictsOfTheKeys()).containsOnly("APP_HIDDEN no");
    assertThat(verdict(() -> device.type(Typing.of("abc").at(195, 140))))
        .isEqualTo("APP_HIDDEN no");
    assertThat(arrivals("type") + arrivals("keyboardReturn")).isZero();
    assertThat(device.alert(Duration.ZERO)).isPresent();
  }

  @Test
  void noKeyIsSentUnderAnAlertOfTheApp() {
    device.find("id=name").tap();
    device.find("id=ask").tap();

    assertThat(verdictsOfTheKeys()).containsOnly("ELEMENT_COVERED no");
    assertThat(arrivals("type") + arrivals("keyboardReturn") + arrivals("keyboardDismiss"))
        .isZero();
  }

  @Test
  void typingWithNothingFocusedIsRefusedButTheReturnKeyFindsTheOnlyField() {
    assertThat(verdict(() -> device.type("abc"))).isEqualTo("ELEMENT_NOT_FOUND no");
    assertThat(arrivals("type")).isZero();

    device.press(Control.KEYBOARD_RETURN);
    assertThat(effects("app")).containsExactly("submitted");
  }

  @Test
  void aLookThatFailsOrIsIncompleteDoesNotStopTyping() {
    device.find("id=name").tap();
    stub.inject(StubFault.on("snapshot", AFTER_EFFECT, "error").with("code", "APP_NOT_RUNNING"));
    device.type("a");
    stub.inject(
        StubFault.on("snapshot", AFTER_EFFECT, "data")
            .with(
                "body",
                """
                {"truncated": true, "nodes": [
                  {"type": "Application", "rect": {"x": 0, "y": 0, "width": 390, "height": 844}}]}
                """));
    device.type("b");

    device.find("id=name").expect().toHaveValue("ab");
  }

  @Test
  void aKeyboardThatNoSwipeWasSentForSaysSoAndLeavesTheAdviceToTheHint() {
    stub.inject(
        StubFault.on("snapshot", AFTER_EFFECT, "data")
            .with(
                "body",
                """
                {"nodes": [
                  {"type": "Application", "rect": {"x": 0, "y": 0, "width": 390, "height": 844}},
                  {"parentIndex": 0, "type": "Button", "rect": {"x": 0, "y": 0, "width": 390, "height": 544}},
                  {"parentIndex": 0, "type": "Keyboard", "rect": {"x": 0, "y": 544, "width": 390, "height": 300}}]}
                """));

    TruetapException error = failure(() -> device.press(Control.KEYBOARD_DISMISS));

    assertThat(error.getMessage()).contains("no swipe could be made");
    assertThat(error.hint()).containsOnlyOnce("Tap outside");
    assertThat(error.getMessage().replace(error.hint(), "")).doesNotContain("Tap outside");
  }

  @Test
  void aCallThatCloseCutsShortRestartsNoRunner() {
    device.close();
    List<String> restarts = new ArrayList<>();
    DispatchListener listener =
        new DispatchListener() {
          @Override
          public void onAttempt(Attempt attempt) {
            if (attempt.command().equals("tap")) {
              device.close();
            }
          }

          @Override
          public void onRestart(String reason) {
            restarts.add(reason);
          }
        };
    device = builder().keepRunning(false).listener(listener).open();
    stub.inject(StubFault.on("tap", BEFORE_ACCEPT, "close"));

    assertThat(failure(() -> device.tap(195, 420)).dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(restarts).isEmpty();
  }
}
