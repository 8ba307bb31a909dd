package dev.truetap.conformance.screens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.truetap.Device;
import dev.truetap.Selector;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.screens.ScreenJudge.Kind;
import dev.truetap.conformance.screens.ScreenJudge.Thing;
import dev.truetap.conformance.screens.ScreensCheck.Findings;
import dev.truetap.conformance.screens.ScreensCheck.Tap;
import java.awt.geom.Point2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScreensTest {
  private static final String LIBRARY =
      app(
          shown("NavigationBar", "", "0 47 390 44"),
          shown(
              "Table",
              "",
              "0 0 390 700",
              shown("Cell", "Under the bar", "0 60 390 44"),
              shown("Cell", "Loans", "0 200 390 44", shown("StaticText", "Loans", "16 210 60 20")),
              shown("Cell", "Cut off", "0 680 390 44"),
              hidden("Cell", "Fines", "0 900 390 44")),
          shown("Button", "Add", "330 200 44 44"),
          hidden("Button", "Behind", "20 400 100 44"),
          shown("Button", "Renew", "20 720 100 44").replace("enabled='true'", "enabled='false'"),
          shown("Button", "Twice", "20 780 100 44"),
          shown("Button", "twice", "220 780 100 44"));

  @TempDir Path folder;

  private static String shown(String type, String label, String frame, String... children) {
    String[] sides = frame.split(" ");
    return ("<XCUIElementType%1$s visible='true' enabled='true' label='%2$s' x='%3$s' y='%4$s'"
            + " width='%5$s' height='%6$s'>%7$s</XCUIElementType%1$s>")
        .formatted(type, label, sides[0], sides[1], sides[2], sides[3], String.join("", children));
  }

  private static String hidden(String type, String label, String frame) {
    return shown(type, label, frame).replace("visible='true'", "visible='false'");
  }

  private static String app(String... elements) {
    return shown(
        "Application", "Books", "0 0 390 844", shown("Window", "", "0 0 390 844", elements));
  }

  private ScreenJudge judge() throws IOException {
    return new ScreenJudge(SourceElement.read(Files.writeString(folder.resolve("a.xml"), LIBRARY)));
  }

  @Test
  void aFieldThatTakesNoFocusIsTappedOnceAndAViewThatJoinsItsTextsIsReached() throws IOException {
    Path screen =
        Files.writeString(
            folder.resolve("form.xml"),
            app(
                shown(
                    "Other",
                    "Hello Sign up",
                    "0 0 390 500",
                    shown("StaticText", "Hello", "20 60 100 20"),
                    shown("StaticText", "Sign up", "20 90 100 20")),
                shown("TextField", "Birthday", "20 600 350 44")));
    StubSimulator stub = StubSimulator.in(folder.resolve("stub"), screen, 1).get(0);

    try (Device device = Truetap.builder().target(stub.target()).home(folder).open()) {
      device.activate();
      device.find("label=Birthday").tap();
      device.find(Selector.label("Hello Sign up")).tap();
    }

    assertThat(stub.effects())
        .filteredOn(effect -> effect.kind().equals("tap"))
        .extracting(effect -> effect.element().label())
        .containsExactly("Birthday", "Hello Sign up");
  }

  @Test
  void aLabelThatIsRepeatedInsideItsRowNamesOneThingAndOneThatIsRepeatedElsewhereDoesNot()
      throws IOException {
    assertThat(judge().things())
        .extracting(Thing::label)
        .containsExactly("Under the bar", "Loans", "Cut off", "Fines", "Add", "Behind", "Renew");
  }

  @ParameterizedTest
  @CsvSource({
    "Loans,         ok,    195 222,         RIGHT_TOUCH,     'touched 195,222'",
    "Loans,         ok,    195 300,         WRONG_TOUCH,     outside its visible frame",
    "Loans,         ok,    350 222,         WRONG_TOUCH,     Button \"Add\" lies over it",
    "Loans,         ok,    195 222 195 222, WRONG_TOUCH,     2 touches",
    "Loans,         ok,    '',              WRONG_TOUCH,     0 touches",
    "Loans,         error, 195 222,         WRONG_TOUCH,     reported error",
    "Loans,         error, '',              VISIBLE_REFUSED, error",
    "Under the bar, ok,    195 82,          WRONG_TOUCH,     NavigationBar lies over it",
    "Under the bar, ok,    195 98,          RIGHT_TOUCH,     touched",
    "Cut off,       ok,    195 702,         WRONG_TOUCH,     outside its visible frame",
    "Behind,        ok,    70 422,          WRONG_TOUCH,     not visible",
    "Behind,        error, '',              RIGHT_REFUSAL,   error",
    "Fines,         ok,    195 350,         WRONG_TOUCH,     not visible",
    "Renew,         error, '',              RIGHT_REFUSAL,   error"
  })
  void theJudgeGoesByFramesAndVisibility(
      String label, String said, String points, Kind kind, String why) throws IOException {
    ScreenJudge judge = judge();
    Thing thing = judge.things().stream().filter(t -> t.label().equals(label)).findAny().get();
    List<Point2D> touches = new ArrayList<>();
    String[] numbers = points.split(" ");
    for (int i = 1; i < numbers.length; i += 2) {
      touches.add(new Point2D.Double(Double.valueOf(numbers[i - 1]), Double.valueOf(numbers[i])));
    }
    ScreenJudge.Ruling ruling =
        judge.rule(thing, Optional.of(said).filter("error"::equals), touches);
    assertThat(ruling.kind()).isEqualTo(kind);
    assertThat(ruling.why()).contains(why);
  }

  private static Findings findings(int right, Kind other, int others) {
    List<Tap> taps =
        new ArrayList<>(
            Collections.nCopies(right, new Tap("a", "flow", "A", Kind.RIGHT_TOUCH, "")));
    taps.addAll(Collections.nCopies(others, new Tap("a", "flow", "B", other, "because")));
    return new Findings(taps, List.of());
  }

  @Test
  void oneWrongTouchOrTooManyRefusalsOrNoTryFailsTheCheck() {
    assertThat(findings(98, Kind.VISIBLE_REFUSED, 2).passed()).isTrue();
    assertThat(findings(97, Kind.VISIBLE_REFUSED, 2).passed()).isFalse();
    assertThat(findings(0, Kind.RIGHT_REFUSAL, 5).passed()).isFalse();
    assertThat(findings(1000, Kind.WRONG_TOUCH, 1).passed()).isFalse();
    assertThat(ScreensCheck.text(findings(1, Kind.WRONG_TOUCH, 1)))
        .contains("WRONG a, flow, \"B\": because");
  }

  @Test
  void eachScreenIsTappedBothWaysAndAFileThatCannotBeJudgedFailsTheCheck() throws Exception {
    Path screens = Files.createDirectory(folder.resolve("screens"));
    String odd = "Pay ${total} (now)?";
    Files.writeString(
        screens.resolve("a.xml"),
        app(shown("Button", odd, "20 100 100 44"), hidden("Button", "Gone", "20 900 100 44")));
    Files.writeString(screens.resolve("b.xml"), app().replace("visible='true'", ""));
    Files.writeString(
        screens.resolve("c.json"),
        """
        {"value": {"type": "Application", "isVisible": "1", "label": null,
          "rect": {"x": 0, "y": 0, "width": 402, "height": 874}, "children": [
            {"type": "Window", "isVisible": "1", "rect": {"x": 0, "y": 0, "width": 402, "height": 874},
             "children": [{"type": "Button", "label": "Next", "isVisible": "1",
                           "rect": {"x": 300, "y": 820, "width": 100, "height": 50}}]}]}}
        """);
    Context.Settings settings =
        new Context.Settings("quick", 1, Map.of("FOLDER", screens.toString()));

    Result result = new ScreensCheck().run(new Context("screens", settings, folder, line -> {}));

    assertThat(((Findings) result.data()).taps())
        .extracting(Tap::way, Tap::label, Tap::kind)
        .containsExactly(
            tuple("library", odd, Kind.RIGHT_TOUCH),
            tuple("library", "Gone", Kind.RIGHT_REFUSAL),
            tuple("flow", odd, Kind.RIGHT_TOUCH),
            tuple("flow", "Gone", Kind.RIGHT_REFUSAL),
            tuple("library", "Next", Kind.RIGHT_TOUCH),
            tuple("flow", "Next", Kind.RIGHT_TOUCH));
    assertThat(result.text()).contains("NOT TRIED b.xml", "says what is visible");
    assertThat(result.passed()).isFalse();
  }
}
