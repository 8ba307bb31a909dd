package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimctlTest {
  @TempDir Path folder;

  @Test
  void aDeviceIsListedShutDownAndBooted() throws Exception {
    try (Stub stub = new Stub()) {
      assertThat(listed(stub).get("udid").asText()).isEqualTo(stub.udid);
      assertThat(stub.simctl("shutdown").exit()).isZero();
      assertThat(listed(stub).get("state").asText()).isEqualTo("Shutdown");
      assertThat(stub.simctl("launch", Stub.APP).exit()).isEqualTo(149);
      assertThat(stub.simctl("spawn", "/usr/bin/curl", "--version").exit()).isEqualTo(149);
      assertThat(stub.simctl("bootstatus", "-b").exit()).isZero();
      assertThat(listed(stub).get("state").asText()).isEqualTo("Booted");
      assertThat(Stub.run(stub.tool("xcrun", "simctl", "boot", "none")).output())
          .contains("Invalid device: none");
    }
  }

  @Test
  void aLiveRunnerSeesWhatSimctlDoesToTheApp() throws Exception {
    Stub stub = Stub.shared();
    assertThat(stub.simctl("openurl", "gallery://list?q=1&r='2'").exit()).isZero();
    assertThat(stub.node("title").get("label").asText()).isEqualTo("Items");
    assertThat(stub.did()).containsExactly("opened gallery://list?q=1&r='2'");
    assertThat(stub.simctl("openurl", "nobody://home").exit()).isEqualTo(194);

    assertThat(stub.simctl("terminate", Stub.APP).exit()).isZero();
    assertThat(stub.call("snapshot", "").code()).isEqualTo("APP_NOT_RUNNING");
    assertThat(stub.simctl("launch", Stub.APP).output()).startsWith(Stub.APP + ": ");
    assertThat(stub.node("title").get("label").asText()).isEqualTo("Controls");
  }

  @Test
  void anAppFileIsInstalledAndUninstalled() throws Exception {
    Stub stub = Stub.shared();
    Path bundle = Files.createDirectory(folder.resolve("My App.app"));
    Files.copy(Stub.CHECKOUT.resolve("fixtures/apps/counter.json"), bundle.resolve("app.json"));
    String tap = Stub.json("{`command`:`tap`,`appBundleId`:`dev.truetap.counter`,`x`:99,`y`:220}");

    assertThat(stub.simctl("install", bundle.toString()).exit()).isZero();
    stub.post(tap).data();
    assertThat(stub.simctl("get_app_container", "dev.truetap.counter", "data").exit()).isZero();
    assertThat(stub.simctl("uninstall", "dev.truetap.counter").exit()).isZero();

    assertThat(stub.post(tap).code()).isEmpty();
    assertThat(stub.did()).containsExactly("increment");
  }

  @ParameterizedTest
  @CsvSource({"beforeAccept,0", "afterEffect,1"})
  void aScriptedExitComesBeforeOrAfterTheWork(String phase, int opened) throws Exception {
    Stub stub = Stub.shared();
    stub.fault(
        "`tool`:`simctl`,`command`:`openurl`,`action`:`exit`,`status`:9,`phase`:`" + phase + "`");
    assertThat(stub.simctl("openurl", "gallery://list").exit()).isEqualTo(9);
    assertThat(stub.did()).hasSize(opened);
  }

  @Test
  void aSlowBootHoldsUpBootstatusButNotBoot() throws Exception {
    try (Stub stub = new Stub()) {
      stub.simctl("shutdown");
      stub.fault("`tool`:`simctl`,`action`:`slowBoot`,`millis`:1500");
      long start = System.currentTimeMillis();

      assertThat(stub.simctl("boot").exit()).isZero();
      assertThat(listed(stub).get("state").asText()).isEqualTo("Booted");
      assertThat(stub.simctl("bootstatus").exit()).isZero();

      assertThat(System.currentTimeMillis() - start).isGreaterThanOrEqualTo(1500);
      assertThat(stub.column("fired", "action")).containsExactly("slowBoot");
    }
  }

  private static JsonNode listed(Stub stub) throws Exception {
    return Stub.JSON
        .readTree(Stub.run(stub.tool("xcrun", "simctl", "list", "devices", "--json")).output())
        .findParent("udid");
  }
}
