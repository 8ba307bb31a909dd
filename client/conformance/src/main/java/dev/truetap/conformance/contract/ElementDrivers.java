package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Direction;
import dev.truetap.Dispatched;
import dev.truetap.StubFault;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.LocalExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;

/** The rows about finding elements and acting on them. */
final class ElementDrivers {
  private ElementDrivers() {}

  static List<Driver> all() {
    return List.of(
        saying(Row.ELEMENT_NOT_FOUND, "Nearest: Button \"Help\"")
            .by(scene -> scene.hurried().find("label=Halp").tap()),
        saying(Row.ELEMENT_AMBIGUOUS, "4 elements match")
            .by(scene -> scene.device().find("type=Button").tap()),
        saying(Row.ELEMENT_DISABLED, "id=sign-in is disabled")
            .by(scene -> scene.hurried().find("id=sign-in").tap()),
        saying(Row.ELEMENT_OFFSCREEN, "out of view")
            .by(
                scene ->
                    scene
                        .inject(showing(false, "help", 900).always())
                        .hurried()
                        .find("id=help")
                        .tap()),
        Driver.of(Row.ELEMENT_SCROLLED_IN_VAIN, Dispatched.YES)
            .sends("scroll", 1)
            .effects(1)
            .then(
                (scene, error) ->
                    assertThat(error)
                        .hasMessageContaining("Nearest")
                        .hasMessageNotContaining("Do not repeat"))
            .by(ElementDrivers::scrollForNothing),
        saying(Row.ELEMENT_COVERED, "under the keyboard").by(ElementDrivers::tapUnderKeyboard),
        saying(Row.ELEMENT_APP_HIDDEN, "hides the app").by(ElementDrivers::expectUnderPrompt),
        saying(Row.ELEMENT_NOT_A_FIELD, "id=help is not a text field")
            .by(scene -> scene.device().find("id=help").fill("text")),
        saying(Row.ELEMENT_WRONG_CONTROL, "id=help is not a switch")
            .by(scene -> scene.device().find("id=help").check()),
        saying(Row.ELEMENT_MOVING, "not come to rest").by(ElementDrivers::tapWhileSliding),
        saying(Row.ELEMENT_STALE_REF, "is gone").by(ElementDrivers::tapRefOfEarlierScreen),
        saying(Row.ELEMENT_REFS_UNUSABLE, "cannot be written").by(ElementDrivers::blockRefs),
        saying(Row.ELEMENT_SNAPSHOT_TRUNCATED, "truncated")
            .by(
                scene ->
                    scene
                        .inject(showing(true, "help", 470).always())
                        .hurried()
                        .find("id=guest")
                        .expect()
                        .toBeHidden()),
        saying(Row.ELEMENT_EXPECTATION_FAILED, "reads \"Welcome\"")
            .by(scene -> scene.hurried().find("id=title").expect().toHaveText("Goodbye")));
  }

  private static Driver.Expectation saying(Row row, String words) {
    return Driver.of(row, NO).then((scene, error) -> assertThat(error).hasMessageContaining(words));
  }

  private static void scrollForNothing(Scene scene) {
    scene.device().find("id=guest").tap();
    scene.mark().device().find("id=product-99").scrollIntoView(Direction.UP);
  }

  private static void tapUnderKeyboard(Scene scene) {
    scene.device().find("id=email").tap();
    scene.mark().hurried().find("id=terms").tap();
  }

  private static void expectUnderPrompt(Scene scene) {
    String prompt =
        """
        {"truncated": false, "nodes": [{"index": 0, "type": "Alert", "label": "Allow?",
          "rect": {"x": 60, "y": 350, "width": 270, "height": 140}}]}
        """;
    scene.inject(
        StubFault.on("snapshot", StubFault.Phase.AFTER_EFFECT, "data")
            .with("body", prompt)
            .always());
    scene.hurried().find("id=guest").expect().toBeHidden();
  }

  private static void tapWhileSliding(Scene scene) {
    scene.inject(showing(false, "spinner", 0));
    for (int y = 100; y < 200; y++) {
      scene.inject(showing(false, "help", y));
    }
    scene.hurried().find("id=help").tap();
  }

  private static void tapRefOfEarlierScreen(Scene scene) {
    String line =
        scene
            .device()
            .outline()
            .text()
            .lines()
            .filter(it -> it.contains("id=help"))
            .findAny()
            .orElseThrow();
    scene.device().find("id=guest").tap();
    scene.mark().device().find(line.substring(0, line.indexOf(' '))).tap();
  }

  private static void blockRefs(Scene scene) throws IOException {
    Files.writeString(scene.folder().resolve("refs"), "A file where the folder belongs.");
    LocalExecutor local = ExecutorDevice.local(scene.device());
    new ExecutorDevice(
            new LocalExecutor(local.engine(), local.ledger(), scene.folder()),
            ExecutorDevice.of(scene.device()).options())
        .outline();
  }

  /** Answers a snapshot with a screen of one button. */
  private static StubFault showing(boolean truncated, String id, int y) {
    return StubFault.on("snapshot", StubFault.Phase.AFTER_EFFECT, "data")
        .with(
            "body",
            String.format(
                Locale.ROOT,
                """
      {"truncated": %b, "nodes": [
        {"index": 0, "type": "Application", "rect": {"x": 0, "y": 0, "width": 390, "height": 844}},
        {"index": 1, "parentIndex": 0, "type": "Button", "identifier": "%s",
         "rect": {"x": 20, "y": %d, "width": 350, "height": 50}}]}
      """,
                truncated,
                id,
                y));
  }
}
