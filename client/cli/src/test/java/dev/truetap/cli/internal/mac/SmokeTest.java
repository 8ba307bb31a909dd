package dev.truetap.cli.internal.mac;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.cli.CliProcess;
import dev.truetap.cli.internal.Columns;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.session.SessionFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmokeTest {
  @TempDir Path folder;

  /** The simulator is a stand-in, scripted to differ from the stub in three ways. */
  @Test
  void reportsJustWhereABuiltRunnerDiffers() throws IOException {
    StandInMac mac = StandInMac.in(folder);
    Path home = folder.resolve("home");
    CliProcess cli = mac.cli(home);
    StubSimulator simulator = mac.simulators().get(1);
    assertThat(cli.run("smoke", "--device", "Stub iPhone 2").exits(2).err())
        .contains("Run `truetap runner build`");
    StandInMac.fetch(home.resolve("runner-source"), RunnerSource.PINNED);
    cli.call("runner", "build").ok();
    simulator.inject(
        StubFault.on("alert", StubFault.Phase.BEFORE_ACCEPT, "error").with("code", "NO_ALERT"),
        StubFault.on("querySelector", StubFault.Phase.AFTER_EFFECT, "data")
            .with("body", "{\"found\":false}"),
        StubFault.on("screenshot", StubFault.Phase.AFTER_EFFECT, "data").with("body", "{}"));

    CliProcess.Ran ran = cli.run("smoke", "--device", "Stub iPhone 2", "--json").exits(1);

    Map<String, String> same = new HashMap<>();
    Map<String, JsonNode> different = new HashMap<>();
    for (JsonNode probe : ran.json().at("/data/probes")) {
      if (probe.get("same").asBoolean()) {
        same.put(probe.get("probe").asText(), probe.at("/real/saw").asText());
      } else {
        different.put(probe.get("probe").asText(), probe.get("real"));
      }
    }
    assertThat(different).containsOnlyKeys("no alert", "hit test in sight", "screenshot");
    assertThat(different.get("no alert").get("saw").asText()).isEqualTo("refused with NO_ALERT");
    assertThat(same)
        .containsEntry("wrong token", "HTTP 401 UNAUTHORIZED")
        .containsEntry("journal of a refusal", "lifecycleState is failed")
        .containsEntry(
            "fence on a free id",
            "refused with INVALID_ARGS, the journal names pasteboardWrite, and the app is runningForeground")
        .containsEntry(
            "fence before its command",
            "the command is refused with INVALID_ARGS, the journal names pasteboardWrite")
        .containsEntry("fence after its command", "answered ok, the journal names tap")
        .containsEntry("witness", "refused with INVALID_ARGS, the journal names appState")
        .containsEntry("journal of a tap", "lifecycleState is completed")
        .containsEntry("log of a tap", "says that it completed")
        .containsEntry("scroll", "down moves the rows up")
        .containsEntry("restart", "a new runner answers, and its journal says notAccepted");
    assertThat(simulator.count("tap")).isEqualTo(6);
    assertThat(SessionFile.path(home, simulator.udid())).doesNotExist();
  }

  @Test
  void aFieldThatOnlyTheRealRunnerSendsIsNoDifference() {
    Finding stub = new Finding("ok", List.of("a:string"), null);
    Finding real = new Finding("ok", List.of("a:string", "b:number"), null);
    assertThat(Columns.of(Comparison.of("probe", stub, real).rows()))
        .startsWith("same")
        .contains("real also sends: b:number");
    assertThat(Columns.of(Comparison.of("probe", real, stub).rows()))
        .startsWith("DIFFERS")
        .contains("real lacks: b:number");
  }

  @Test
  void aProbeThatFailsOnBothIsNoLikeness() {
    Finding failed = Finding.of(Failure.badInput("Broken."));
    assertThat(Comparison.of("probe", failed, failed).same()).isFalse();
  }
}
