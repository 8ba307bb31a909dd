package dev.truetap.stub;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.stub.internal.capture.Capture;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.tool.FileCheck;
import dev.truetap.stub.internal.tool.Installer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CapturesTest {
  private static final String FULL = " x='0' y='0' width='402' height='874'";
  private static final String RECT = "`rect`:{`x`:0,`y`:0,`width`:402,`height`:874}";

  private static final String XML =
      """
      <XCUIElementTypeApplication name="Café" label="Café" x="0" y="0" width="402" height="874">
        <XCUIElementTypeWindow visible="true" x="0" y="0" width="402" height="874">
          <XCUIElementTypeButton name="order" label="Tea &amp; {{cake}}" enabled="false"
              visible="true" x="20" y="100" width="200" height="44">
            <XCUIElementTypeStaticText name="Tea" label="Tea" value="Tea" visible="true"
                x="30" y="110" width="40" height="20"/>
          </XCUIElementTypeButton>
          <XCUIElementTypeSwitch value="1" visible="false" x="20" y="900" width="51" height="31"/>
        </XCUIElementTypeWindow>
      </XCUIElementTypeApplication>
      """;

  private static final String JSON =
      """
      {"type": "Application", "name": "Café", "label": "Café", "rawIdentifier": null,
       "rect": {"x": 0, "y": 0, "width": 402, "height": 874}, "children": [
        {"type": "Window", "isVisible": "1", "rect": {"x": 0, "y": 0, "width": 402, "height": 874},
         "children": [
          {"type": "Button", "rawIdentifier": "order", "label": "Tea & {{cake}}", "isEnabled": "0",
           "isVisible": true, "rect": {"x": 20, "y": 100, "width": 200, "height": 44}, "children": [
            {"type": "XCUIElementTypeStaticText", "name": "Tea", "label": "Tea", "value": "Tea",
             "isVisible": 1, "rect": {"x": 30, "y": 110, "width": 40, "height": 20}}]},
          {"type": "Switch", "value": true, "isVisible": "0", "traits": "Button",
           "rect": {"x": 20, "y": 900, "width": 51, "height": 31}}]}]}
      """;

  @TempDir Path folder;

  private static JsonNode appFile(byte[] capture) throws IOException {
    return Stub.JSON.readTree(Capture.read(capture).orElseThrow().toAppFile());
  }

  private static String application(String inside) {
    return "<XCUIElementTypeApplication" + FULL + ">\n" + inside + "</XCUIElementTypeApplication>";
  }

  private static String nested(int levels) {
    return application(
        ("<XCUIElementTypeOther" + FULL + ">\n").repeat(levels - 1)
            + "</XCUIElementTypeOther>".repeat(levels - 1));
  }

  @Test
  void aPageSourceKeepsItsTextsFramesAndStates() throws IOException {
    JsonNode app = appFile(XML.getBytes(UTF_8));
    assertThat(app.get("name").asText()).isEqualTo("Café");
    assertThat(app.get("display")).hasToString("[402,874]");
    JsonNode button = app.at("/screens/main/windows/0/children/0");
    assertThat(button.get("id").asText()).isEqualTo("order");
    assertThat(button.get("label").asText()).isEqualTo("Tea & {{cake}}");
    assertThat(button.get("rect")).hasToString("[20,100,200,44]");
    assertThat(button.get("enabled").asBoolean()).isFalse();
    assertThat(button.at("/children/0").fieldNames()).toIterable().doesNotContain("id", "value");
    assertThat(app.at("/screens/main/windows/0/children/1/visible").asText()).isEqualTo("false");
  }

  @Test
  void everyWrappingAndEncodingGivesTheSameScreen() throws IOException {
    JsonNode expected = appFile(XML.getBytes(UTF_8));
    String appium = "<?xml version='1.0' encoding='UTF-8'?><AppiumAUT>" + XML + "</AppiumAUT>";
    for (String form :
        new String[] {
          appium,
          "\uFEFF" + appium.replace("\n", "\r\n"),
          JSON,
          "{\"sessionId\": null, \"value\": " + JSON + "}",
          "{\"value\": " + Stub.JSON.writeValueAsString(appium) + "}"
        }) {
      assertThat(appFile(form.getBytes(UTF_8))).as(form).isEqualTo(expected);
    }
    assertThat(appFile(XML.getBytes(UTF_16))).isEqualTo(expected);
    assertThat(appFile(JSON.getBytes(UTF_16))).isEqualTo(expected);
  }

  @Test
  void aTouchIsRecordedByTheElementThatItHit() throws Exception {
    try (Stub stub = new Stub(Files.writeString(folder.resolve("café.xml"), XML)).start()) {
      stub.post(
              Stub.json(
                  "{`command`:`tap`,`commandId`:`1`,`appBundleId`:`dev.truetap.capture`,"
                      + "`x`:40,`y`:120}"))
          .data();
      JsonNode hit = stub.records("effects").get(0).get("element");
      assertThat(hit.get("path").asText()).isEqualTo("0.0.0");
      assertThat(hit.get("label").asText()).isEqualTo("Tea");
    }
  }

  @Test
  void aRawSnapshotLosesTheLabelsThatTheRunnerLentIt() throws IOException {
    String nodes =
        """
        {`ok`:true,`data`:{`nodes`:[
        {`index`:0,`parentIndex`:-1,`type`:`Application`,`label`:`Café`,%1$s},
        {`index`:1,`parentIndex`:0,`type`:`Window`,`label`:`Tea`,%1$s},
        {`index`:2,`parentIndex`:1,`type`:`Button`,`label`:`Tea`,%1$s},
        {`index`:3,`parentIndex`:2,`type`:`StaticText`,`label`:`Tea`,%1$s},
        {`index`:4,`parentIndex`:1,`type`:`TextField`,`label`:`two`,`value`:`two`,%1$s},
        {`index`:5,`parentIndex`:0,`type`:`Element(7)`,`label`:`Sure?`,%1$s},
        {`index`:6,`parentIndex`:5,`type`:`StaticText`,`label`:`Sure?`,%1$s}]}}
        """;
    JsonNode windows =
        appFile(Stub.json(nodes.formatted(RECT)).getBytes(UTF_8)).at("/screens/main/windows");
    assertThat(windows.findValuesAsText("label")).containsExactly("Tea", "Tea", "Sure?", "Sure?");
    assertThat(windows.at("/0/children/1/value").asText()).isEqualTo("two");
  }

  @Test
  void aSnapshotOfASystemPromptGetsAnApplicationAroundIt() throws IOException {
    String prompt =
        Stub.json("{`nodes`:[{`index`:0,`type`:`Alert`,`label`:`Allow?`," + RECT + "}]}");
    assertThat(FileCheck.describe(Files.writeString(folder.resolve("prompt.json"), prompt)))
        .startsWith("a captured screen of 3 elements, 402 by 874 points");
  }

  static Stream<Arguments> refusals() {
    String other = "<XCUIElementTypeOther" + FULL + "/>\n";
    String chain =
        IntStream.range(0, 201)
            .mapToObj(i -> "{`index`:" + i + ",`parentIndex`:" + (i - 1) + "}")
            .collect(Collectors.joining(","));
    String level = "{`type`:`Other`," + RECT + ",`children`:[";
    return Stream.of(
        Arguments.of(XML.substring(0, 200), "line 3, column"),
        Arguments.of(XML.replace("&amp;", "&"), "line 3, column"),
        Arguments.of(
            XML.replace("y=\"900\"", "y=\"NaN\""), "line 8, column 93: y must be a number"),
        Arguments.of(XML.replace("y=\"900\"", ""), "y is required"),
        Arguments.of(XML.replace("\"false\"", "\"nope\""), "enabled must be true or false"),
        Arguments.of(XML.replace("Switch", "Lever"), "\"XCUIElementTypeLever\" is no type"),
        Arguments.of(XML.replace("402", "0"), "sides must be 100 to 2000"),
        Arguments.of("<hierarchy/>", "<hierarchy> is no element of a WebDriverAgent"),
        Arguments.of("<AppiumAUT/>", "holds no application"),
        Arguments.of("<AppiumAUT>" + XML + XML + "</AppiumAUT>", "only one application"),
        Arguments.of(other, "capture the whole application"),
        Arguments.of(nested(100_000), "line 201, column 60: elements may nest 200 levels"),
        Arguments.of(application(other.repeat(50_000)), "line 50001, column 61: a screen may have"),
        Arguments.of(XML + " ".repeat(16 << 20), "is larger than 16 MiB"),
        Arguments.of(JSON.replace("900", "\"far\""), "$.children[0].children[1].rect.y: must be"),
        Arguments.of(level.repeat(201) + "]}".repeat(201), "elements may nest 200 levels"),
        Arguments.of(level.repeat(5000) + "]}".repeat(5000), "nesting depth"),
        Arguments.of("{`value`:{`error`:`no such session`}}", "WebDriver's error no such session"),
        Arguments.of("{`value`:`<AppiumAUT>`}", "$.value: line 1"),
        Arguments.of("{`ok`:false}", "$.ok: is false"),
        Arguments.of("{`ok`:true,`data`:{`text`:``}}", "$.data.nodes: is missing"),
        Arguments.of(
            "{`nodes`:[{`index`:0,`parentIndex`:0}]}", "[0].parentIndex: names no earlier"),
        Arguments.of("{`nodes`:[{`index`:0},{`index`:0}]}", "$.nodes[1].index: is also"),
        Arguments.of("{`nodes`:[" + chain + "]}", "$.nodes[200]: elements may nest"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("refusals")
  void badInputIsRefusedWithItsPlaceAndInstallsNothing(String content, String message)
      throws IOException {
    Path file = Files.writeString(folder.resolve("screen"), Stub.json(content));
    assertThatThrownBy(() -> Installer.install(folder.resolve("stub"), file, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(message);
    assertThat(folder.resolve("stub")).doesNotExist();
  }

  @Test
  void theDeepestScreenThatIsAllowedIsTaken() throws IOException {
    assertThat(FileCheck.describe(Files.writeString(folder.resolve("deep.xml"), nested(200))))
        .contains("200 elements");
  }

  @Test
  void noEntityIsRead() throws IOException {
    Path secret = Files.writeString(folder.resolve("private.txt"), "not for the stub");
    String xml =
        "<!DOCTYPE a [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>\n" + application("&e;");
    assertThatThrownBy(() -> Capture.read(xml.getBytes(UTF_8)))
        .hasMessageMatching("line 1, column \\d+: a page source may not have a DOCTYPE");
  }
}
