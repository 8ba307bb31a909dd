package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static dev.truetap.Dispatched.UNKNOWN;
import static dev.truetap.Dispatched.YES;
import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Control;
import dev.truetap.SelectorKey;
import dev.truetap.StubFault;
import dev.truetap.TapMode;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Row;
import java.util.List;
import java.util.stream.Stream;

/** The rows about a reply that arrives and is a failure. */
final class ReplyDrivers {
  /** Refusals that the stub's shop has no reason to give, so they are scripted. */
  private static final List<String> SCRIPTED_REFUSALS =
      List.of(
          "RUNNER_BUSY",
          "ELEMENT_OFFSCREEN",
          "AMBIGUOUS_MATCH",
          "ALERT_BUTTON_NOT_FOUND",
          "TEXT_INPUT_PROBE_UNAVAILABLE",
          "SCROLL_KEYBOARD_OCCLUDES_SURFACE");

  private static final List<String> PROVING_NOTHING =
      List.of(
          "MAIN_THREAD_TIMEOUT",
          "UNSUPPORTED_OPERATION",
          "XCTEST_RECORDED_FAILURE",
          "TEXT_ENTRY_MISMATCH",
          "COMMAND_ALREADY_FINISHED",
          "APP_SCREEN_WINDOW_UNRESOLVED",
          "APP_SCREEN_UNRESOLVED",
          "APP_SCREEN_CAPTURE_UNRENDERABLE",
          "APP_SCREEN_OFF_LIT_PANEL",
          "SYNTHESIZED_GESTURE_OUTCOME_UNKNOWN",
          "SYNTHESIZED_GESTURE_NOT_DISPATCHED",
          "ALERT_UNRESOLVED",
          "KEYBOARD_DISMISS_UNAVAILABLE",
          "KEYBOARD_RETURN_UNAVAILABLE",
          "HARDWARE_CONTROL_UNAVAILABLE",
          "IN_APP_BACK_CONTROL_UNAVAILABLE");

  private static final String TYPED = "correct horse";

  /** A screen on which any swipe would start on a button. */
  private static final String ONE_BUTTON_AND_KEYS =
      """
      {"nodes": [
        {"type": "Application", "rect": {"x": 0, "y": 0, "width": 390, "height": 844}},
        {"parentIndex": 0, "type": "Button", "rect": {"x": 0, "y": 0, "width": 390, "height": 544}},
        {"parentIndex": 0, "type": "Keyboard", "rect": {"x": 0, "y": 544, "width": 390, "height": 300}}]}
      """;

  private ReplyDrivers() {}

  static List<Driver> all() {
    return Stream.of(
            refusals().stream(),
            SCRIPTED_REFUSALS.stream()
                .map(
                    code ->
                        refused(code, "tap")
                            .by(scene -> scene.inject(Faults.refusal("tap", code)).tap())),
            PROVING_NOTHING.stream().map(code -> afterActing(row(code), code)),
            others().stream(),
            flawedSuccesses().stream())
        .flatMap(drivers -> drivers)
        .toList();
  }

  private static Row row(String code) {
    return new Row("ios-runner.reply." + code);
  }

  private static Driver.Expectation refused(String code, String command) {
    return Driver.of(row(code), NO).sends(command, 1);
  }

  private static Driver afterActing(Row row, String code) {
    return Driver.of(row, UNKNOWN)
        .code(code)
        .sends("tap", 1)
        .effects(1)
        .by(scene -> scene.inject(Faults.errorAfterActing("tap", code)).tap());
  }

  private static List<Driver> refusals() {
    return List.of(
        refused("INVALID_ARGS", "levitate").by(scene -> scene.device().raw("levitate", "{}")),
        refused("UNAUTHORIZED", "tap").by(scene -> Scene.tap(scene.attached("another-token"))),
        refused("RUNNER_WEDGED", "tap")
            .spoilsRunner()
            .by(scene -> scene.inject(Faults.refusal("tap", "RUNNER_WEDGED")).tap()),
        refused("APP_NOT_RUNNING", "snapshot")
            .by(
                scene -> {
                  scene.device().terminate();
                  scene.mark().device().snapshot();
                }),
        refused("ELEMENT_NOT_FOUND", "tap")
            .overTheWire()
            .by(scene -> scene.device().tap(SelectorKey.LABEL, "No such button")),
        refused("ALERT_NOT_FOUND", "alert")
            .by(
                scene ->
                    scene.device().raw("alert", "{\"action\":\"accept\",\"timeoutMs\":10000}")),
        refused("NO_TEXT_INPUT_AT_POINT", "type")
            .by(
                scene ->
                    scene
                        .inject(StubFault.of("degrade"))
                        .device()
                        .type(Typing.of(TYPED).replacing().at(Scene.HELP.x(), Scene.HELP.y()))));
  }

  private static List<Driver> others() {
    return List.of(
        afterActing(Row.REPLY_UNLISTED_CODE, "FROM_A_LATER_RELEASE"),
        Driver.of(Row.LOG_MUTED_ISSUE, UNKNOWN)
            .sends("tap", 1)
            .by(
                scene ->
                    Scene.tap(
                        scene
                            .inject(StubFault.of("muted"))
                            .reopen(settings -> settings.tapMode(TapMode.XCTEST)))),
        Driver.of(Row.KEYBOARD_STILL_SHOWING, NO)
            .sends("keyboardDismiss", 0)
            .by(
                scene ->
                    scene
                        .inject(
                            StubFault.on("snapshot", AFTER_EFFECT, "data")
                                .with("body", ONE_BUTTON_AND_KEYS))
                        .device()
                        .press(Control.KEYBOARD_DISMISS)),
        Driver.of(Row.REPLY_READ_ONLY_FAILED, NO)
            .code("MAIN_THREAD_TIMEOUT")
            .sends("snapshot", 1)
            .by(
                scene ->
                    scene
                        .inject(Faults.errorAfterActing("snapshot", "MAIN_THREAD_TIMEOUT"))
                        .device()
                        .snapshot()));
  }

  private static List<Driver> flawedSuccesses() {
    return List.of(
        Driver.of(Row.REPLY_UNUSABLE_DATA, YES)
            .sends("tap", 1)
            .effects(1)
            .overTheWire()
            .by(
                scene ->
                    scene
                        .inject(StubFault.on("tap", AFTER_EFFECT, "data").with("body", "[7]"))
                        .tap()),
        Driver.of(Row.REPLY_READ_ONLY_UNUSABLE_DATA, NO)
            .sends("snapshot", 1)
            .by(
                scene ->
                    scene
                        .inject(
                            StubFault.on("snapshot", AFTER_EFFECT, "data")
                                .with("body", "{\"nodes\":7}"))
                        .device()
                        .snapshot()),
        Driver.of(Row.REPLY_TEXT_UNCONFIRMED, YES)
            .sends("type", 1)
            .effects(1)
            .overTheWire()
            .then((scene, error) -> assertThat(error + " " + error.details()).doesNotContain(TYPED))
            .by(
                scene ->
                    scene
                        .inject(StubFault.on("type", AFTER_EFFECT, "unconfirmed"))
                        .device()
                        .type(Typing.of(TYPED).at(195, 222))),
        Driver.of(Row.SERIES_FAILED_MIDWAY, YES)
            .sends("sequence", 1)
            .effects(2)
            .overTheWire()
            .then((scene, error) -> assertThat(error.details().completedSteps()).isEqualTo(2))
            .by(scene -> failAtStep(scene, 2)),
        Driver.of(Row.SERIES_FAILED_AT_FIRST_STEP, UNKNOWN)
            .sends("sequence", 1)
            .by(scene -> failAtStep(scene, 0)));
  }

  /** Two chunks, of which the second must never be sent. */
  private static void failAtStep(Scene scene, int index) {
    scene
        .inject(StubFault.of("failStep").with("step", index))
        .device()
        .series(ClientDrivers.taps(25));
  }
}
