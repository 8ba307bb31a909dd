package dev.truetap.cli.internal.mac;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.StubSimulator;
import dev.truetap.cli.CliProcess;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.session.RunnerCache;
import dev.truetap.internal.session.Simulators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MacCommandsTest {
  private static final String XCODE = "16.4 (TruetapStub)";
  private static final Path CHECKOUT = Path.of(System.getProperty("truetap.checkout"));
  private static final String OTHER_XCODE =
      "[ \"$1\" != -version ] || { printf 'Xcode 26.0\\nBuild version 17A324\\n'; exit; }";

  @TempDir static Path shared;
  private static StandInMac mac;
  private Path home;
  private CliProcess cli;

  @BeforeAll
  static void install() {
    mac = StandInMac.in(shared);
  }

  @BeforeEach
  void newHome(@TempDir Path folder) {
    home = folder.resolve("Ada's home");
    cli = mac.cli(home);
  }

  private Path fetch() throws IOException {
    return StandInMac.fetch(home.resolve("runner-source"), RunnerSource.PINNED);
  }

  private JsonNode build(String... more) {
    return cli.call(
            Stream.concat(Stream.of("runner", "build", "--json"), Stream.of(more))
                .toArray(String[]::new))
        .data();
  }

  private static String statuses(CliProcess.Ran doctor) {
    return String.join(" ", doctor.json().findValuesAsText("status"));
  }

  private Path chosen(String xcode) {
    RunnerCache cache = new RunnerCache(home);
    return cache.xctestrun(cache.chosenFor(xcode));
  }

  @Test
  void doctorLeadsFromABareMacToABuiltRunner() throws IOException {
    assertThat(cli.call("doctor").exits(3).out())
        .contains("No runner has been built for Xcode " + XCODE)
        .contains("Ada'\\''s home/runner-source' agent-device@0.21.36 && truetap runner build");
    fetch();
    assertThat(cli.call("doctor").exits(3).out()).contains("Fix: Run: truetap runner build");
    build();
    assertThat(statuses(cli.call("doctor", "--json").ok())).isEqualTo("ok ok ok ok ok");
  }

  /** Only npm is replaced, by what it would have installed. */
  @Test
  void theManualsStepsLeadToGeneralWordForWord(@TempDir Path user) throws IOException {
    String page = Files.readString(CHECKOUT.resolve("docs/mac.md"));
    int start = page.indexOf("```sh\n") + "```sh\n".length();
    StandInMac own = StandInMac.in(user);
    Path truetapHome = user.resolve(".truetap");
    StandInMac.fetch(truetapHome.resolve("runner-source"), RunnerSource.PINNED);
    own.override(truetapHome, "npm", "exit");
    own.nameFirstSimulator("iPhone 16");
    ProcessBuilder shell = own.cli(truetapHome).process();
    List<String> truetap = List.copyOf(shell.command());
    String script =
        "program=(\"$@\"); truetap() { \"${program[@]}\" \"$@\"; }; trap 'truetap close' ERR\n"
            + page.substring(start, page.indexOf("```", start));
    shell.command("bash", "-ec", script, "bash").command().addAll(truetap);

    CliProcess.finish(shell, "").ok();

    assertThat(own.simulators().get(0).effects())
        .filteredOn(effect -> effect.kind().equals("tap"))
        .extracting(StubSimulator.Effect::name)
        .containsExactly("com.apple.settings.general");
  }

  @Test
  void aMissingRunnerIsReportedBeforeASimulatorIsBooted() throws IOException {
    mac.override(home, "xcrun", "echo \"$2\" >> \"$0.log\"");

    assertThat(cli.run("--device", "Stub iPhone 1", "uptime").exits(2).err())
        .contains("No runner has been built");
    assertThat(home.resolve("bin/xcrun.log")).hasContent("list");
  }

  @Test
  void withoutXcodeDoctorPointsToTheStub() {
    CliProcess.Ran ran = cli.with("PATH", "").call("doctor", "--json").exits(3);
    assertThat(statuses(ran)).isEqualTo("failed skipped skipped skipped ok");
    assertThat(ran.out()).contains("xcode-select", "--stub");
  }

  @Test
  void doctorQuotesAnXcodeThatDoesNotWork() throws IOException {
    mac.override(home, "xcodebuild", "echo 'tool requires Xcode' >&2; exit 1");
    assertThat(cli.call("doctor").exits(3).out()).contains("it exited 1 (tool requires Xcode)");
  }

  @Test
  void anXcodeThatCannotOpenTheProjectFailsDoctorAndIsNotAskedToBuild() throws IOException {
    fetch();
    mac.override(home, "xcodebuild", OTHER_XCODE.replace("26.0", "15.4"));
    assertThat(cli.call("doctor").exits(3).out())
        .containsPattern("failed +xcode +Xcode 15.4 .* needs Xcode 16 or later");
    assertThat(cli.call("runner", "build").exits(2).err()).contains("needs Xcode 16 or later");
    assertThat(home.resolve("runners")).doesNotExist();
    assertThat(RunnerSource.objectionTo("9.4.1 (9F2000)")).isPresent();
    assertThat(RunnerSource.objectionTo("16.0 (16A242d)")).isEmpty();
  }

  @Test
  void theBuildTurnsSandboxesOffAndKeepsItsProductsInItsOwnFolder() throws IOException {
    fetch();
    mac.override(home, "xcodebuild", "printf '%s\\n' \"$@\" > \"$0.log\"");
    Path products = Path.of(build().get("xctestrun").asText()).getParent();
    assertThat(Files.readAllLines(home.resolve("bin/xcodebuild.log")))
        .containsSequence("-parallel-testing-enabled", "NO")
        .contains(
            "SYMROOT=" + products,
            "-IDEPackageSupportDisableManifestSandbox=1",
            "-IDEPackageSupportDisablePluginExecutionSandbox=1",
            "ENABLE_USER_SCRIPT_SANDBOXING=NO",
            "OTHER_SWIFT_FLAGS=$(inherited) -disable-sandbox");
  }

  @Test
  void doctorHasAFixForEachFault() throws IOException {
    assertThat(cli.call("doctor", "--device", "iPhone 99", "--xctestrun", "gone").exits(3).out())
        .contains("No simulator matches", "`truetap devices`", "no .xctestrun file at gone");

    mac.override(home, "xcrun", "[ \"$2\" != spawn ] || { echo 'curl 7.79.1'; exit; }");
    assertThat(cli.call("doctor").out()).containsPattern("warning +curl +curl 7.79");

    mac.override(home, "xcrun", "echo '{\"devices\":{}}'; exit");
    assertThat(cli.call("doctor").exits(3).out()).contains("-downloadPlatform iOS");

    Path blocked = home.resolve("bin/xcrun/home");
    assertThat(cli.with("TRUETAP_HOME", blocked.toString()).call("doctor").exits(3).out())
        .containsPattern("failed +home");
  }

  @Test
  void aRememberedStubDoesNotPassForTheMac() throws IOException {
    Files.writeString(
        Files.createDirectories(home).resolve("target.json"), "{\"version\":1,\"stub\":true}");
    cli.with("PATH", "").call("devices").exits(2);
    cli.with("PATH", "").call("doctor").exits(3);
    cli.call("doctor", "--stub").exits(2);
  }

  @Test
  void devicesListsBootedOnesFirstAndCannotBeForged() throws IOException {
    mac.override(
        home,
        "xcrun",
        """
        cat <<'END'; exit
        warning: something about plug-ins
        {"devices": {"a.b.watchOS-11-0": [{"udid": "W", "name": "Watch", "state": "Booted"}],
         "a.b.iOS-18-2": [{"udid": "A", "name": "Old\\nB Booted", "state": "Shutdown"},
           {"udid": "X", "name": "Gone", "state": "Shutdown", "isAvailable": false},
           {"udid": "C", "name": "iPhone 16", "state": "Booted"}]}}
        END
        """);
    assertThat(cli.call("devices").ok().out().lines())
        .containsExactly(
            "C  Booted    iOS-18-2  iPhone 16", "A  Shutdown  iOS-18-2  Old\\nB Booted");
    assertThat(cli.call("devices", "--json").data().findValuesAsText("udid"))
        .containsExactly("C", "A");
  }

  @Test
  void aDeviceIsNamedByUdidNameOrBooted() {
    Simulators simulators =
        new Simulators(shared.resolve("stand ins/bin/xcrun"), Duration.ofMinutes(1));
    String second = mac.simulators().get(1).udid();
    assertThat(simulators.resolve("stub iphone 2")).isEqualTo(second);
    assertThat(simulators.resolve(second.toLowerCase(Locale.ROOT))).isEqualTo(second);
    assertThatThrownBy(() -> simulators.resolve("booted"))
        .hasMessageContainingAll("Several simulators match", second);
  }

  @Test
  void aBuildIsKeptForEachXcodeAndEachSource() throws IOException {
    Path source = fetch();
    JsonNode first = build();
    assertThat(first.get("cached").asBoolean()).isFalse();
    Files.writeString(source.resolve(".DS_Store"), "noise");
    assertThat(
            build(source.resolve("AgentDeviceRunner.xcodeproj").toString())
                .get("cached")
                .asBoolean())
        .isTrue();

    Files.writeString(source.resolve("Runner.swift"), "// edited\n");
    assertThat(build().get("cached").asBoolean()).isFalse();
    assertThat(chosen(XCODE).toString()).isNotEqualTo(first.get("xctestrun").asText());
    fetch();
    assertThat(build().get("cached").asBoolean()).isTrue();
    assertThat(chosen(XCODE)).hasToString(first.get("xctestrun").asText());

    mac.override(home, "xcodebuild", OTHER_XCODE);
    assertThat(cli.call("doctor").exits(3).out())
        .contains("Xcode 26.0 (17A324), only for " + XCODE);
    assertThat(build().get("cached").asBoolean()).isFalse();
    assertThat(chosen(XCODE)).hasToString(first.get("xctestrun").asText());
  }

  @Test
  void aFailedBuildQuotesItsErrorsAndKeepsTheLastGoodOne() throws IOException {
    fetch();
    Path good = Path.of(build().get("xctestrun").asText());
    mac.override(
        home,
        "xcodebuild",
        "[ \"$1\" = -version ] || { echo 'A.swift:3: error: no such module'; seq 50; exit 65; }");

    JsonNode error = cli.call("runner", "build", "--force", "--json").exits(3).error();
    assertThat(error.get("message").asText()).contains("exited 65", "error: no such module");
    assertThat(Path.of(error.at("/details/logPath").asText())).content().endsWith("50\n");
    assertThat(chosen(XCODE)).isEqualTo(good).exists();

    Files.delete(home.resolve("bin/xcodebuild"));
    build("--force");
    assertThat(good).doesNotExist();
  }

  @Test
  void aMissingSourceGivesTheCommandThatFetchesIt() {
    assertThat(cli.call("runner", "build").exits(2).err()).contains("npm install --ignore-scripts");
  }

  @Test
  void anotherReleaseIsBuiltWithAWarning() throws IOException {
    StandInMac.fetch(home.resolve("other"), "0.99.0");
    assertThat(cli.call("runner", "build", home.resolve("other").toString()).ok().err())
        .contains("warning: this source's version is 0.99.0");
    assertThat(statuses(cli.call("doctor", "--json").ok())).isEqualTo("ok ok warning ok ok");
  }

  @Test
  void aStoredBuildOpensAndANewerOneIsRefused() throws IOException {
    String sample = Files.readString(CHECKOUT.resolve("fixtures/formats/runner-build-v1.json"));
    JsonNode fields = Json.mapper().readTree(sample);
    Path folder = new RunnerCache(home).folder(XCODE, "0.21.36", fields.get("source").asText());
    Path product = folder.resolve(fields.get("xctestrun").asText());
    PrivateFiles.create(product);
    Files.writeString(folder.resolve("build.json"), sample);
    assertThat(chosen(XCODE)).isEqualTo(product);

    Files.writeString(
        folder.resolve("build.json"), sample.replace("\"version\":1", "\"version\":2"));
    assertThatThrownBy(() -> chosen(XCODE)).hasMessageContaining("needs a newer Truetap");
  }

  @Test
  void theManualAndTheWorkflowFetchThePinnedRelease() {
    for (String file : List.of("docs/mac.md", ".github/workflows/ci.yml")) {
      assertThat(CHECKOUT.resolve(file))
          .content()
          .contains(RunnerSource.fetchCommand(Path.of("HOME")).replace("HOME", "~/.truetap"));
    }
  }
}
