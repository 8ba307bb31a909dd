package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.stub.internal.app.Permission;
import dev.truetap.stub.internal.device.DeviceFolder;
import dev.truetap.stub.internal.device.Settings;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.tool.FileCheck;
import dev.truetap.stub.internal.tool.Installer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The stub's fixtures and the examples in its manual. */
class SamplesTest {
  @TempDir Path folder;

  static List<Path> conversations() throws IOException {
    return jsonFiles("fixtures/wire");
  }

  static List<Path> apps() throws IOException {
    return jsonFiles("fixtures/apps");
  }

  @ParameterizedTest
  @MethodSource("conversations")
  void theStubAnswersAsTheWireSampleSays(Path file) throws Exception {
    Stub stub = Stub.shared();
    JsonNode exchanges = Stub.JSON.readTree(file.toFile()).get("exchanges");
    assertThat(exchanges).isNotEmpty();
    for (JsonNode exchange : exchanges) {
      if (exchange.has("fault")) {
        stub.fault(exchange.get("fault").toString().replaceAll("^\\{|}$", ""));
      }
      Wire.Answer answer = stub.post(exchange.get("request").toString());
      assertThat(timeless(answer.json())).isEqualTo(timeless(exchange.get("reply")));
      assertThat(answer.status()).isEqualTo(exchange.get("status").asInt());
    }
  }

  @ParameterizedTest
  @MethodSource("apps")
  void everySampleAppIsSound(Path file) throws IOException {
    assertThat(FileCheck.describe(file)).startsWith("app ");
  }

  @Test
  void theManualsFilesAreSound() throws IOException {
    assertThat(FileCheck.describe(example("json")))
        .isEqualTo("app com.example.tips, starting on main, screens: main");
    assertThat(FileCheck.describe(example("jsonl"))).isEqualTo("faults: die, error, exit");
  }

  @Test
  void theManualNamesEveryAction() throws IOException {
    assertThat(manual())
        .contains(
            Stream.of(Fault.Action.values())
                .map(action -> "`" + Fault.word(action) + "`")
                .toList());
  }

  @Test
  void filesOfVersionOneOpenAndNewerOnesAreRefused() throws IOException {
    Path formats = Stub.CHECKOUT.resolve("fixtures/formats");
    assertThat(FileCheck.describe(formats.resolve("stub-faults-v1.jsonl")))
        .isEqualTo("faults: die, error, exit");
    Path manifest = Files.copy(formats.resolve("stub-folder-v1.json"), folder.resolve("stub.json"));
    String udid = Stub.JSON.readTree(manifest.toFile()).at("/devices/0/udid").asText();
    DeviceFolder device = Installer.install(folder, Stub.GALLERY, 1).device(udid);
    Files.write(device.processes(), Files.readAllBytes(formats.resolve("stub-processes-v1.json")));
    Files.copy(formats.resolve("stub-settings-v1.json"), device.root().resolve("settings.json"));
    try (Simulator simulator = new Simulator(device, Stub.APP)) {
      Settings settings = simulator.change("", simulator::settings);
      assertThat(List.of(settings.appearance(), settings.location(), settings.statusBar()))
          .containsExactly("dark", "48.8584,2.2945", "9:41");
      assertThat(settings.decision("dev.truetap.bank", Permission.CAMERA)).contains(true);
      assertThat(simulator.change("", () -> simulator.screen().hit(99, 120).label()))
          .isEqualTo("Item 5");

      Files.writeString(device.processes(), "{\"version\":2}");
      assertThatThrownBy(() -> simulator.change("", simulator::screen))
          .hasMessageContainingAll("processes.json", "2 is newer");
    }
    Files.writeString(manifest, "{\"version\":2}");
    assertThatThrownBy(() -> Installer.install(folder, null, 1))
        .hasMessageContainingAll("stub.json", "2 is newer");
  }

  private static JsonNode timeless(JsonNode reply) throws IOException {
    return Stub.JSON.readTree(reply.toString().replaceAll("(UptimeMs\\\\?\":)-?\\d+", "$10"));
  }

  private static String manual() throws IOException {
    return Files.readString(Stub.CHECKOUT.resolve("docs/stub.md"));
  }

  private Path example(String language) throws IOException {
    return Files.writeString(
        folder.resolve("example." + language),
        manual().split("```" + language + "\n")[1].split("```")[0]);
  }

  private static List<Path> jsonFiles(String name) throws IOException {
    try (Stream<Path> files = Files.list(Stub.CHECKOUT.resolve(name))) {
      return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    }
  }
}
