package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dd.plist.BinaryPropertyListWriter;
import com.dd.plist.NSObject;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class XcodebuildTest {
  private static final String RUNNER = "com.callstack.agentdevice.runner.uitests.xctrunner";

  private Stub stub;

  @BeforeEach
  void install() throws Exception {
    stub = new Stub();
  }

  @AfterEach
  void delete() {
    stub.close();
  }

  @Test
  void theRunnerOutlivesItsXcodebuildUntilSimctlEndsIt() throws Exception {
    ProcessHandle runner = stub.start().runner();
    assertThat(stub.xcodebuild.descendants()).doesNotContain(runner);
    assertThat(runner.info().commandLine().orElseThrow()).doesNotContain(Stub.TOKEN);
    stub.xcodebuild.destroy();
    stub.xcodebuild.waitFor();

    stub.tap("add").data();
    assertThat(stub.did()).containsExactly("added");
    assertThat(stub.simctl("terminate", RUNNER).exit()).isZero();
    Stub.soon()
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> stub.connect().close())
                    .isInstanceOf(ConnectException.class));
    assertThat(stub.simctl("terminate", RUNNER).output()).contains("found nothing to terminate");
  }

  @Test
  void aRestartKeepsTheAppAndSpentFaultsButLosesTheJournal() throws Exception {
    stub.start().fault("`command`:`drag`,`action`:`error`,`times`:2");
    assertThat(stub.call("drag", "`x`:1,`y`:1,`x2`:2,`y2`:2").code()).isEmpty();
    stub.post(Stub.add("same")).data();
    stub.data("type", "`x`:99,`y`:170,`text`:`Ada`");
    ProcessHandle old = stub.runner();

    stub.start();

    assertThat(Stub.isRunning(old)).isFalse();
    assertThat(stub.node("name").get("value").asText()).isEqualTo("Ada");
    assertThat(stub.node("name").get("focused").asBoolean()).isTrue();
    assertThat(stub.state("same")).isEqualTo("notAccepted");
    stub.post(Stub.add("same")).data();
    assertThat(stub.did()).containsExactly("added", "added");
    assertThat(stub.column("effects", "seq")).containsExactly("1", "2", "3", "4", "5");
    assertThat(stub.call("drag", "`x`:1,`y`:1,`x2`:2,`y2`:2").code()).isEmpty();
    stub.data("drag", "`x`:1,`y`:1,`x2`:2,`y2`:2");
  }

  @Test
  void theTestCanEndSoonAfterARecordedFailure() throws Exception {
    stub.start()
        .fault(
            "`phase`:`afterEffect`,`action`:`error`,`code`:`XCTEST_RECORDED_FAILURE`,`exitAfterMs`:1000");

    assertThat(stub.tap("add").code()).isEqualTo("XCTEST_RECORDED_FAILURE");

    assertThat(stub.xcodebuild.waitFor()).isEqualTo(65);
    assertThat(stub.did()).containsExactly("added");
  }

  @Test
  void theVersionIsSetByItsOwnFaultAlone() throws Exception {
    stub.fault(
        "`tool`:`xcodebuild`,`action`:`exit`",
        "`tool`:`xcodebuild`,`action`:`version`,`body`:`15.4`");

    assertThat(Stub.run(stub.tool("xcodebuild", "-version")).output()).startsWith("Xcode 15.4\n");
    assertThat(Stub.run(stub.tool("xcodebuild", "-version")).output()).startsWith("Xcode 16.4\n");
  }

  @Test
  void aBuildTakesTheSettingsThatTheRunnersOwnClientPasses() throws Exception {
    Path derived = stub.root.resolve("derived");
    ProcessBuilder build =
        stub.tool(
            "xcodebuild",
            "build-for-testing",
            "-project",
            stub.root.toString(),
            "-parallel-testing-enabled",
            "NO",
            "-derivedDataPath",
            derived.toString(),
            "-IDEPackageSupportDisableManifestSandbox=1",
            "ENABLE_USER_SCRIPT_SANDBOXING=NO",
            "OTHER_SWIFT_FLAGS=$(inherited) -disable-sandbox");

    assertThat(Stub.run(build).exit()).isZero();
    assertThat(derived.resolve("Build/Products")).isDirectoryContaining("glob:**.xctestrun");
  }

  @Test
  void aBinaryPlistOfFormatOneStartsARunnerThatShutdownEndsCleanly() throws Exception {
    stub.port = Stub.freePort();
    Map<String, String> variables =
        Map.of("AGENT_DEVICE_RUNNER_PORT", "" + stub.port, "AGENT_DEVICE_RUNNER_TOKEN", Stub.TOKEN);
    byte[] plist =
        BinaryPropertyListWriter.writeToArray(
            NSObject.fromJavaObject(Map.of("Tests", Map.of("EnvironmentVariables", variables))));
    stub.start(Files.write(stub.root.resolve("binary.xctestrun"), plist));

    stub.data("shutdown", "");

    assertThat(stub.xcodebuild.waitFor()).isZero();
    assertThat(stub.log()).contains("TEST EXECUTE SUCCEEDED");
  }

  @Test
  void aRunnerThatCannotListenSaysWhy() throws Exception {
    assertFails(
        stub.xctestrun(0, Stub.TOKEN), 65, "AGENT_DEVICE_RUNNER_LISTENER_CONFIGURATION_MISSING");
    assertFails(
        stub.xctestrun(Stub.freePort(), Stub.TOKEN.substring(1)),
        65,
        "LISTENER_CONFIGURATION_MISSING");
    assertFails(
        stub.xctestrun(Stub.shared().port, Stub.TOKEN), 65, "AGENT_DEVICE_RUNNER_LISTENER_FAILED=");
    assertFails(stub.root.resolve("none"), 66, "does not exist");
  }

  @Test
  void aScriptedExitStrikesOneStart() throws Exception {
    stub.fault("`tool`:`xcodebuild`,`action`:`exit`,`status`:70");
    assertFails(stub.root.resolve("runner.xctestrun"), 70, "scripted fault on line 1");
    stub.start().data("uptime", "");
  }

  @Test
  void aBuildLeavesAnXctestrunAndAnUnknownDeviceIsRefused() throws Exception {
    Path derived = stub.root.resolve("derived data");
    ProcessBuilder build =
        stub.tool(
            "xcodebuild",
            "build-for-testing",
            "-project",
            stub.root.toString(),
            "-derivedDataPath",
            derived.toString());
    assertThat(Stub.run(build).exit()).isZero();
    assertThat(derived.resolve("Build/Products")).isDirectoryContaining("glob:**.xctestrun");
    build.command().addAll(List.of("-destination", "platform=iOS Simulator,id=none"));
    assertThat(Stub.run(build).exit()).isEqualTo(70);
  }

  @Test
  void nothingOutlivesTheFolder() throws Exception {
    ProcessHandle runner = stub.start().runner();
    stub.fault("`tool`:`simctl`,`action`:`hang`,`millis`:600000");
    Process hung = stub.tool("xcrun", "simctl", "boot", stub.udid).start();
    stub.awaitStrike("hang");

    stub.close();

    Stub.soon()
        .until(() -> !Stub.isRunning(runner) && !stub.xcodebuild.isAlive() && !hung.isAlive());
    assertThat(stub.root).doesNotExist();
  }

  @Test
  void aPidFileThatNamesAnotherProgramGetsNoSignal() throws Exception {
    Process bystander = new ProcessBuilder("sleep", "120").start();
    try {
      Files.writeString(stub.device.resolve("runner.pid"), bystander.pid() + "\n");
      assertThat(stub.simctl("terminate", RUNNER).exit()).isEqualTo(3);
      assertThat(bystander.isAlive()).isTrue();
    } finally {
      bystander.destroy();
    }
  }

  private void assertFails(Path xctestrun, int exit, String said) throws Exception {
    Stub.Ran ran = Stub.run(stub.testRun(xctestrun));
    assertThat(ran.output()).contains(said);
    assertThat(ran.exit()).isEqualTo(exit);
  }
}
