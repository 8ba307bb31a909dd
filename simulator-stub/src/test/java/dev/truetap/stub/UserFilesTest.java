package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.stub.internal.app.AppReader;
import dev.truetap.stub.internal.tool.FileCheck;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** App files and fault files, as people write them. */
class UserFilesTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      "version": 1,|"version": 3,|$.version: 3 is newer than this stub reads (2); upgrade Truetap
      "version": 1,|~~|$.version: is required
      "version": 1,|"version": 1|line 3, column 3: Unexpected character
      "version": 1,|"version": 1, // note|line 2, column 17: JSON has no comments
      "name": "Gallery"|"version": 1|line 4, column 15: "version" is given twice
      "start": "main",|~~|$.start: is required with several screens; give one of main, list
      dev.truetap.gallery|../up|$.bundleId: must be letters
      "type": "Switch"|"type": "switch"|$.screens.main.elements[6].type: "switch" is not one of Button
      "maxLength"|"maxlength"|$.screens.main.elements[4].maxlength: unknown field
      [20, 100, 170, 40]|[20, 100, 170]|$.screens.main.elements[0].rect: must be an array of 4 numbers
      [20, 100, 170, 40]|[20, 100, -1, 40]|$.screens.main.elements[0].rect: is [x, y, width, height]
      {"add": "count"}|{"add": "cuont"}|$.screens.main.elements[1].onTap[0].add: no variable "cuont"
      {"add": "count"}|{"add": "count", "by": "1,5"}|$.screens.main.elements[1].onTap[0].by: must be a number
      {"add": "count"}|{"plus": "count"}|$.screens.main.elements[1].onTap[0]: a step needs one of go
      [{"go": "list"}]|[{"go": "lst"}]|$.screens.main.elements[9].onTap[0].go: "lst" is not one of main, list
      "enabledIf": "agree"|"enabledIf": "agreed"|$.screens.main.elements[7].enabledIf: no variable "agreed"
      "title": "Items"|"onShow": [{"back": true}]|$.screens.list.onShow: may not change the screen
      "count": 200|"count": 1e9|$.screens.list.elements[0].rows[0].count: must be a whole number from 0 to 100000
      """)
  void aBadAppFileIsRefusedWithItsNamePlaceAndCause(String sound, String bad, String message)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("app.json"), Files.readString(Stub.GALLERY).replace(sound, bad));
    assertThatThrownBy(() -> FileCheck.describe(file))
        .hasMessageStartingWith(file + ": " + message);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {"version":2,"novelty":1}|$.version: 2 is newer
      {"command":"tap"}|$.action: is required
      {"action":"explode"}|$.action: "explode" is not one of close
      {"action":"close","command":"Tap"}|$.command: "Tap" is not one of
      {"action":"close","phase":"after"}|$.phase: "after" is not one of beforeAccept
      {"action":"close","times":"2"}|$.times: must be a number
      {"action":"delay"}|$.millis: is required
      {"action":"late","millis":1,"phase":"midReply"}|$.phase: late puts off accepting
      {"action":"failStep","command":"tap"}|$.command: "tap" is not one of sequence
      {"action":"muted","command":"scroll"}|$.command: "scroll" is not one of tap, drag, sequence
      {"action":"busy"}|$.millis: is required
      {"action":"prompt","buttons":[]}|$.buttons: must hold 1 to 8 labels
      {"action":"degrade","exitAfterMs":1}|$.exitAfterMs: is only for a fault that strikes a request
      {"action":"version","tool":"xcodebuild","body":"$(id)"}|$.body: must be a version
      {"action":"data","body":"{"}|$.body: line 1
      {"action":"close","tool":"simctl"}|$.action: "close" is not one of hang, delay, exit
      {"action":"exit","tool":"simctl","command":"tap"}|$.command: "tap" is not one of
      {"action":"close",|column 19: Unexpected end-of-input
      [{"action":"close"}]|$: must be an object (a fault is one JSON object on one line)
      """)
  void aBadFaultIsRefusedWithItsFileLineAndCause(String line, String message) throws IOException {
    Path file =
        Files.writeString(folder.resolve("faults.jsonl"), "{\"version\":1}\n\n" + line + "\n");
    assertThatThrownBy(() -> FileCheck.describe(file))
        .hasMessageStartingWith(file + " line 3: " + message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void anAppFileMayComeFromWindows(String charset) throws IOException {
    String text =
        "\uFEFF" + Files.readString(Stub.GALLERY).replace("\n", "\r\n").replace("Controls", "Café");
    assertThat(
            AppReader.read(text.getBytes(Charset.forName(charset)), "app")
                .screens()
                .get("main")
                .title())
        .isEqualTo("Café");
  }

  @Test
  void aLegacyEncodingIsNamedAsTheCause() throws IOException {
    byte[] app =
        Files.readString(Stub.GALLERY)
            .replace("Controls", "Café")
            .getBytes(StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> AppReader.read(app, "app"))
        .hasMessageContainingAll("line 11", "save the file as UTF-8");
  }
}
