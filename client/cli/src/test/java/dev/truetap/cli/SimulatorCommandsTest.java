package dev.truetap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands for the simulator's controls, on the bank app. */
class SimulatorCommandsTest {
  @TempDir static Path folder;
  private static CliProcess cli;
  private static StubSimulator stub;

  @BeforeAll
  static void start() {
    cli = new CliProcess(folder.resolve("a home"));
    Path bank = Path.of(System.getProperty("truetap.checkout"), "fixtures/apps/bank.json");
    stub = StubSimulator.in(cli.home().resolve("stub"), bank, 1).get(0);
    cli.call("--stub", "uptime").ok();
  }

  @AfterAll
  static void close() {
    cli.close();
  }

  @BeforeEach
  void reset() {
    stub.inject(StubFault.of("reset"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          permission revoke photos-add         | privacy revoke photos-add dev.truetap.bank
          location set -- -33.8568,151.2153    | location set -33.8568,151.2153
          location route 1,2 3,4 --speed 2.5   | location start --speed=2.5 -
          status-bar set --battery 7           | status_bar override --batteryLevel 7
          biometrics answer finger --mismatch  | notifyutil -p com.apple.BiometricKit_Sim.fingerTouch.nomatch
          push {"aps":{}}                      | push {"aps":{}}
          """)
  void aCommandReachesSimctl(String line, String received) {
    cli.call(line.split(" ")).ok();

    List<StubSimulator.Effect> effects = stub.effects();
    assertThat(effects.stream().filter(effect -> !effect.kind().equals("app")))
        .last()
        .extracting(effect -> effect.kind() + " " + effect.text())
        .isEqualTo(received);
  }

  @Test
  void aLaunchTakesArgumentsAndVariablesAndACrashIsListed() {
    cli.with("BANK_SERVER", "a=b")
        .call("launch", "--env", "BANK_SERVER", "--", "-demo", "YES")
        .ok();
    cli.call("pinch", "195", "530", "2").ok();
    assertThat(stub.count("zoom")).isOne();
    cli.call("tap", "id=tab-settings").ok();
    assertThat(cli.call("snapshot").ok().out()).contains("Server: a=b");

    cli.call("tap", "id=export").ok();

    assertThat(cli.call("crashes", "--json").data().at("/crashes/0/cause").asText())
        .endsWith("Index out of range");
    assertThat(cli.call("logs").ok().out()).contains("Z Default Exporting statements\n");
    assertThat(cli.call("apps").ok().out()).isEqualTo("dev.truetap.bank  1  Bank\n");
  }

  @Test
  void eraseNeedsYes() {
    assertThat(cli.call("erase").exits(2).err()).contains("--yes");
    assertThat(stub.count("erase")).isZero();
  }

  @Test
  void aVideoLeavesTheSimulatorFreeAndIsFinishedEvenIfItsCommandIsKilled() throws IOException {
    Path movie = folder.resolve("a movie.mov");
    Process video = cli.process("video", movie.toString()).start();
    try {
      await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(movie));
      cli.call("tap", "id=username").ok();
      assertThat(movie).isEmptyFile();
    } finally {
      video.destroyForcibly();
    }
    await().atMost(Duration.ofMinutes(2)).until(() -> Files.size(movie) > 0);
  }
}
