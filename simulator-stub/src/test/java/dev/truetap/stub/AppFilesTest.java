package dev.truetap.stub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.stub.internal.app.AppReader;
import dev.truetap.stub.internal.app.RunningApp;
import dev.truetap.stub.internal.app.Screen;
import dev.truetap.stub.internal.app.Snapshot;
import dev.truetap.stub.internal.device.DeviceFolder;
import dev.truetap.stub.internal.device.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Still screens, the defaults of each version, and the limits of the fields for layout. */
class AppFilesTest {
  @TempDir static Path devices;

  private static final Snapshot REGULAR = new Snapshot(false, Integer.MAX_VALUE, "", false);
  private static final Snapshot RAW = new Snapshot(true, Integer.MAX_VALUE, "", false);

  @ParameterizedTest
  @CsvSource({
    "200, 80, 0.0, NavigationBar",
    "40, 220, 0.1.1, Cell",
    "350, 220, 0.1.1.0, Switch",
    "40, 310, 0.1, Table",
    "200, 450, 0.2, PickerWheel"
  })
  void aTouchOnAStillScreenNamesWhatItHit(int x, int y, String path, String type)
      throws IOException {
    Screen screen = screen(launch(sample("still")));
    JsonNode element = screen.identify(screen.hit(x, y)).get("element");
    assertThat(element.get("path").asText()).isEqualTo(path);
    assertThat(element.get("type").asText()).isEqualTo(type);
  }

  @Test
  void aStillScreenIsLiteralAndNeverChanges() throws IOException {
    RunningApp app = launch(sample("still"));
    JsonNode before = REGULAR.of(screen(app));
    assertThat(before.at("/nodes/0/rect/width").asInt()).isEqualTo(402);
    assertThat(before.findValuesAsText("label"))
        .contains("Total {{n}}")
        .doesNotContain("Far below");
    assertThat(before.findValuesAsText("type"))
        .contains("Element(39)")
        .doesNotContain("StaticText");
    app.tap(screen(app).hit(350, 220));
    assertThat(REGULAR.of(screen(app))).isEqualTo(before);
    Screen screen = screen(app);
    assertThat(screen.isReachable(screen.select("label", "Hidden").get(0))).isFalse();
  }

  @Test
  void aTwinIsDroppedExceptFromARawSnapshot() throws IOException {
    Screen screen = screen(launch(sample("still")));
    assertThat(REGULAR.of(screen).findValuesAsText("type")).containsOnlyOnce("Link");
    assertThat(RAW.of(screen).findValuesAsText("type")).containsSequence("Link", "Link");
  }

  @ParameterizedTest
  @CsvSource({"1, true", "2, false"})
  void onlyVersionOneHasADismissKeyByDefault(int version, boolean hasKey) throws IOException {
    RunningApp app = launch(sample("gallery").replace("\"version\": 1", "\"version\": " + version));
    app.tap(screen(app).select("id", "name").get(0));
    assertThat(screen(app).keyboard()).isNotNull();
    assertThat(screen(app).dismissKey() != null).isEqualTo(hasKey);
  }

  @Test
  void aTreeTooLargeForARawSnapshotIsCutShortByThePrivateBackend() throws IOException {
    String list = sample("layers").replace("\"count\": 30", "\"count\": 100000");
    assertThat(RAW.of(screen(launch(list))).get("truncated").asBoolean()).isFalse();
    JsonNode data =
        RAW.of(screen(launch(list.replace("\"inset\"", "\"keepOffscreen\": true, \"inset\""))));
    assertThat(data.get("nodes")).hasSize(5_000);
    assertThat(data.get("truncated").asBoolean()).isTrue();
    assertThat(data.at("/snapshotQuality/backend").asText()).isEqualTo("private-ax");
  }

  @ParameterizedTest(name = "{3}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      still|[402, 874],|[402, 8740],|$.display: is [width, height] in points, each from 100 to 2000
      still|"windows"|"title": "A", "windows"|$.screens.main.title: unknown field
      still|"visible": false|"onTap": []|children[1].onTap: unknown field
      still|Element(39)|Element(x)|children[2].type: "Element(x)" is not one of
      layers|"tapOutside"|"tap"|$.keyboardHidesOn: may hold only swipe and tapOutside
      layers|[200, 83]|[200, -1]|elements[2].inset: is [top, bottom] in points
      layers|"id": "new",|"inset": [1, 1],|elements[0].inset: needs the type Table
      layers|"count": 30,|"count": 30, "width": 9,|rows[2].width: must be given for all
      layers|"toggle"|"Toggle"|rows[1].style: "Toggle" is not one of plain
      layers|"web-auth"|"safari"|$.screens.signIn.surface: "safari" is not one of web-auth, payment
      """)
  void aBadFieldIsRefusedWithItsPlace(String name, String sound, String bad, String message)
      throws IOException {
    assertThatThrownBy(() -> launch(sample(name).replace(sound, bad)))
        .hasMessageContaining(message);
  }

  @Test
  void aStillScreenHasLimits() throws IOException {
    String app = "{`version`:2,`bundleId`:`a`,`screens`:{`main`:{`windows`:[%s]}}}";
    String open = "{`type`:`Other`,`rect`:[0,0,9,9],`children`:[";
    launch(Stub.json(app.formatted(open.repeat(200) + "]}".repeat(200))));
    for (String tree :
        new String[] {
          open.repeat(201) + "]}".repeat(201), (open + "]},").repeat(50_000) + open + "]}"
        }) {
      assertThatThrownBy(() -> launch(Stub.json(app.formatted(tree))))
          .hasMessageContaining("at most 50000 elements, in 200 levels");
    }
  }

  private static String sample(String name) throws IOException {
    return Files.readString(Stub.CHECKOUT.resolve("fixtures/apps/" + name + ".json"));
  }

  private static RunningApp launch(String appFile) throws IOException {
    String bundleId = AppReader.read(appFile.getBytes(UTF_8), "app").bundleId();
    DeviceFolder files = new DeviceFolder(Files.createTempDirectory(devices, "device"));
    try (Simulator device = new Simulator(files, bundleId)) {
      device.install(bundleId, appFile.getBytes(UTF_8));
      return device.activate(bundleId);
    }
  }

  private static Screen screen(RunningApp app) {
    return app.screen(app.spec().display());
  }
}
