package dev.truetap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.truetap.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The calls that go through simctl, judged by what the bank app then shows and does. */
class SimulatorControlsTest {
  private static final Path BANK =
      Path.of(System.getProperty("truetap.checkout"), "fixtures/apps/bank.json");
  private static final Duration QUICK = Duration.ofMillis(200);
  private static final List<String> CALLS = new ArrayList<>();

  @TempDir static Path folder;
  private static List<StubSimulator> stubs;
  private static StubSimulator stub;
  private static Device device;
  private int effectsBefore;

  @BeforeAll
  static void open() {
    stubs = StubSimulator.in(folder.resolve("the stub"), BANK, 2);
    stub = stubs.get(0);
    device = open(stub);
  }

  private static Device open(StubSimulator simulator) {
    DispatchListener names =
        new DispatchListener() {
          @Override
          public void onCallStart(CallInfo call) {
            CALLS.add(call.summary());
          }
        };
    return Truetap.builder()
        .home(folder.resolve("the home"))
        .target(simulator.target())
        .listener(names)
        .open();
  }

  @AfterAll
  static void close() {
    device.close();
  }

  @BeforeEach
  void reset() {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
    effectsBefore = stub.effects().size();
  }

  @Test
  void clearStateResetsDataAndPromptsAndLeavesTheKeychain() {
    signIn();
    tap("tab-settings");
    tap("alerts");
    device.acceptAlert();

    assertThat(device.clearState().steps()).isEqualTo(2);
    device.activate();
    assertThat(label("last-user")).isEqualTo("Last signed in as pat");
    signIn();
    tap("tab-settings");
    tap("alerts");
    assertThat(device.alert(Duration.ZERO)).isPresent();

    device.dismissAlert();
    tap("sign-out");
    device.clearKeychain();
    device.launch();
    assertThat(device.hasText("Last signed in")).isFalse();
  }

  @Test
  void aClearStateThatFailsHalfWaySaysYesAndTheNextOneBringsTheAppBack() {
    stub.inject(simctlFault("install", StubFault.Phase.BEFORE_ACCEPT));

    assertThatThrownBy(device::clearState)
        .hasMessageContainingAll(
            "dispatched: yes", "The app is kept in " + folder.resolve("the home"));
    assertThat(device.apps()).allMatch(InstalledApp::system);

    assertThat(device.clearState().steps()).isOne();
    assertThat(device.apps()).contains(new InstalledApp("dev.truetap.bank", "Bank", "1", false));
    assertThat(folder.resolve("the home/apps").resolve(stub.udid())).isEmptyDirectory();
  }

  @Test
  void theListOfAppsIsReadInTheLayoutThatAMacPrints() throws IOException {
    Path xcrun = folder.resolve("the stub/bin/xcrun");
    String original = Files.readString(xcrun);
    Programs.script(
        xcrun,
        """
        cat <<'END'
        warning: a line before the list
        {
            "com.apple.Maps" =     {
                ApplicationType = System;
                CFBundleName = Maps;
                SBAppTags =         (
                );
            };
            "com.example.cafe" =     {
                ApplicationType = User;
                Bundle = "file:///Devices/Caf%C3%A9.app/";
                CFBundleDisplayName = "Caf\\U00e9 \\"24\\"";
                CFBundleVersion = 20260101;
                GroupContainers =         {
                    "group.com.example" = "file:///Devices/Shared/";
                };
            };
        }
        END
        """);
    try {
      assertThat(device.apps())
          .containsExactly(
              new InstalledApp("com.apple.Maps", "Maps", "", true),
              new InstalledApp("com.example.cafe", "Café \"24\"", "20260101", false));
    } finally {
      Files.writeString(xcrun, original);
    }
  }

  @Test
  void aLaunchPassesArgumentsAndKeepsItsEnvironmentOutOfTheSummary() {
    device.launch(List.of("-demo", "YES"), Map.of("BANK_SERVER", "it's $(secret)"));

    tap("tab-settings");
    assertThat(label("server")).isEqualTo("Server: it's $(secret)");
    assertThat(CALLS)
        .anyMatch(call -> call.contains("BANK_SERVER"))
        .noneMatch(call -> call.contains("$("));
  }

  @Test
  void permissionsDecideWhetherTheAppIsAsked() {
    signIn();
    device.revokePermission(Permission.CAMERA);
    device.activate();
    tap("deposit");
    device.grantPermission(Permission.ALL);
    device.activate();
    tap("deposit");
    assertThat(appEffects()).endsWith("camera-denied", "camera-opened");

    device.resetPermission(Permission.CAMERA);
    device.activate();
    tap("deposit");
    assertThat(device.alert(Duration.ZERO).orElseThrow().message()).contains("Camera");
  }

  @Test
  void theAppSeesLocationAppearanceAndMedia() throws IOException {
    signIn();
    tap("tab-settings");
    device.setLocation(new Location(-33.8568, 0.0001));
    assertThat(label("place")).isEqualTo("Near: -33.8568,0.0001");
    device.followRoute(List.of(new Location(-1, 2), new Location(-1.5, 2.5)), 1_000_000);
    Programs.soon().until(() -> label("place").equals("Near: -1.5000,2.5000"));
    device.clearLocation();
    assertThat(label("place")).isEqualTo("Near:");

    device.setAppearance(Appearance.DARK);
    assertThat(device.appearance()).isEqualTo(Appearance.DARK);
    assertThat(label("theme")).isEqualTo("Theme: dark");

    device.addMedia(List.of(Files.write(folder.resolve("-a photo.png"), device.screenshot())));
    assertThat(label("photos")).isEqualTo("Photos: 1");
  }

  @Test
  void theStatusBarShowsItsOverridesUntilTheyAreCleared() {
    byte[] plain = device.screenshot();
    device.overrideStatusBar(
        StatusBar.empty()
            .withTime("9:41")
            .withNetwork("5g+")
            .withWifiBars(3)
            .withCellularBars(4)
            .withCarrier("")
            .withBattery(100, StatusBar.Battery.CHARGED));
    assertThat(device.screenshot()).isNotEqualTo(plain);
    device.clearStatusBar();
    assertThat(device.screenshot()).isEqualTo(plain);
  }

  @Test
  void aPushArrivesOnceEvenIfSimctlFailsAfterSendingIt() {
    signIn();
    String payload = "\uFEFF{\"aps\": {\"alert\": {\"body\": \"Payé €5\"}}}\r\n";
    stub.inject(simctlFault("push", StubFault.Phase.AFTER_EFFECT));

    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() -> device.withKey("one-push").push(payload))
          .hasMessageContaining("dispatched: unknown");
    }

    assertThat(label("notice")).isEqualTo("Payé €5");
    assertThat(appEffects()).containsOnlyOnce("notified");
  }

  @Test
  void thePasteboardIsReadAsItWasWritten() {
    device.copyToPasteboard("عربي 😀\n");
    assertThat(device.readPasteboard()).isEqualTo("عربي 😀\n");
  }

  @Test
  void onlyAMatchingFaceSignsIn() {
    device.enrollBiometrics(true);
    tap("face-id");
    device.presentBiometric(Biometric.FACE, false);
    assertThat(label("refusal")).isEqualTo("Face ID failed");
    tap("face-id");
    device.presentBiometric(Biometric.FACE, true);
    assertThat(appEffects()).containsExactly("signed-in");
  }

  @Test
  void aCrashLeavesAReportAndLogLinesOnItsOwnSimulator() throws IOException {
    signIn();
    tap("tab-settings");
    Instant before = Instant.now();
    tap("export");

    assertThat(device.appLog(before))
        .extracting(LogEntry::level, LogEntry::message)
        .containsExactly(
            tuple("Default", "Exporting statements"),
            tuple("Fault", "Fatal error: Index out of range"));
    CrashReport report = device.crashReports(before).get(0);
    assertThat(report.cause())
        .isEqualTo("EXC_BREAKPOINT (SIGTRAP): Fatal error: Index out of range");

    Files.writeString(
        report.file().resolveSibling("half.ips"),
        Files.readString(report.file()).substring(0, 200));
    assertThat(device.crashReports(before)).containsExactly(report);
    assertThat(device.crashReports(report.time().plusMillis(1))).isEmpty();
    assertThat(device.withApp("dev.truetap.other").crashReports(before)).isEmpty();
    try (Device other = open(stubs.get(1))) {
      assertThat(other.crashReports(before)).isEmpty();
    }
  }

  @Test
  void aVideoIsFinishedByStoppingItOrByClosingTheDevice() {
    device.startVideo(folder.resolve("first.mov"));
    assertThatThrownBy(() -> device.startVideo(folder.resolve("x.mov")))
        .hasMessageContaining("recording already");
    assertThat(folder.resolve("first.mov")).isEmptyFile();
    assertThat(device.stopVideo().dispatched()).isEqualTo(Dispatched.YES);
    assertThat(folder.resolve("first.mov")).isNotEmptyFile();
    assertThat(device.stopVideo().dispatched()).isEqualTo(Dispatched.NO);

    try (Device watcher = open(stub)) {
      watcher.startVideo(folder.resolve("second.mov"));
      assertThatThrownBy(() -> device.startVideo(folder.resolve("x.mov")))
          .hasMessageContainingAll("already in progress", "dispatched: no");
    }
    assertThat(folder.resolve("second.mov")).isNotEmptyFile();
  }

  @Test
  void aSimulatorIsShutDownErasedAndBootedWithNoRestartOfItsRunner() {
    try (Device other = open(stubs.get(1))) {
      other.setAppearance(Appearance.DARK);
      assertThat(other.shutDown().dispatched()).isEqualTo(Dispatched.YES);
      assertThat(other.shutDown().dispatched()).isEqualTo(Dispatched.NO);
      assertThatThrownBy(other::appearance).hasMessageContaining("Boot the simulator first");
      assertThat(other.activate().attempts()).hasSize(1);
      assertThat(other.appearance()).isEqualTo(Appearance.DARK);

      assertThat(other.erase().steps()).isEqualTo(2);
      other.boot();
      assertThat(other.appearance()).isEqualTo(Appearance.LIGHT);
      assertThat(other.apps()).isNotEmpty().allMatch(InstalledApp::system);
    }
  }

  @Test
  void aPinchZoomsByItsScaleOnceEvenIfItsReplyIsLost() {
    signIn();
    stub.inject(StubFault.on("gesture", StubFault.Phase.AFTER_EFFECT, "close"));
    device.pinch(195, 530, 3, QUICK);
    assertThat(node("statement").value()).isEqualTo("3x");
    device.pinch(40, 530, 0.5, QUICK);
    assertThat(node("statement").value()).isEqualTo("1.5x");
  }

  @Test
  void aKeyTellsOneSwipeFromAnother() {
    signIn();
    tap("tab-cards");
    device.withKey("limit").swipe(163, 171, 276, 171, QUICK);
    assertThat(node("limit").value()).isEqualTo("75%");
    assertThatThrownBy(() -> device.withKey("limit").swipe(276, 171, 163, 171, QUICK))
        .isInstanceOf(TruetapException.class);
    assertThat(node("limit").value()).isEqualTo("75%");
  }

  @Test
  void aDegreeOfLatitudeIsAbout111Kilometres() {
    assertThat(new Location(10, 20).metersTo(new Location(11, 20))).isCloseTo(111_195, within(1.0));
    assertThat(new Location(60, 179.5).metersTo(new Location(60, -179.5)))
        .isCloseTo(55_597, within(5.0));
  }

  static Stream<Arguments> badInput() {
    Location here = new Location(1, 2);
    return Stream.of(
        refused("latitude from -90", d -> d.setLocation(new Location(Double.NaN, 0))),
        refused("Waypoint 2", d -> d.followRoute(List.of(here, new Location(0, 181)), 1)),
        refused("2 to 10000 waypoints", d -> d.followRoute(List.of(here), 1)),
        refused("speed must be above 0", d -> d.followRoute(List.of(here, here), 0)),
        refused("permission is missing", d -> d.grantPermission(null)),
        refused("at least one part", d -> d.overrideStatusBar(StatusBar.empty())),
        refused("from 0 to 3", d -> d.overrideStatusBar(StatusBar.empty().withWifiBars(4))),
        refused("not JSON, at line 2", d -> d.push("{\n\"aps\": token}")),
        refused("needs an object \"aps\"", d -> d.push("{\"alert\": \"token\"}")),
        refused("at most 4096", d -> d.push("{\"aps\":{\"alert\":\"" + "é".repeat(2048) + "\"}}")),
        refused("is not installed", d -> d.withApp("dev.truetap.absent").push("{\"aps\":{}}")),
        refused("comes with iOS", d -> d.withApp("com.apple.Preferences").clearState()),
        refused("no readable file", d -> d.addMedia(List.of(BANK, Path.of("absent.png")))),
        refused("variable 1", d -> d.launch(List.of(), Map.of("A=token", ""))),
        refused("would overwrite", d -> d.startVideo(folder)),
        refused("from 16 ms", d -> d.swipe(1, 1, 9, 9, Duration.ZERO)),
        refused("outside the screen", d -> d.swipe(1, 1, 900, 9, QUICK)),
        refused("from 0.1 to 10", d -> d.pinch(195, 400, 0, QUICK)),
        refused("no room", d -> d.pinch(25, 25, 2, QUICK)));
  }

  private static Arguments refused(String cause, Consumer<Device> call) {
    return Arguments.of(cause, call);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void badInput(String cause, Consumer<Device> call) {
    assertThatThrownBy(() -> call.accept(device))
        .hasMessageContainingAll(cause, "dispatched: no")
        .hasMessageNotContaining("token");
    assertThat(stub.effects()).hasSize(effectsBefore);
  }

  private static StubFault simctlFault(String command, StubFault.Phase phase) {
    return StubFault.on(command, phase, "exit").with("tool", "simctl");
  }

  private static void signIn() {
    device.find("id=username").fill("pat");
    device.find("id=password").fill("word");
    tap("sign-in");
  }

  private static void tap(String id) {
    device.find("id=" + id).tap();
  }

  private static Node node(String id) {
    return device.query(SelectorKey.ID, id).orElseThrow();
  }

  private static String label(String id) {
    return node(id).label();
  }

  private List<String> appEffects() {
    return stub.effects().stream()
        .skip(effectsBefore)
        .filter(effect -> effect.kind().equals("app"))
        .map(StubSimulator.Effect::name)
        .toList();
  }
}
