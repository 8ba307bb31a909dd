package dev.truetap.cli.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import dev.truetap.cli.CliProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlowEvidenceTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("truetap.checkout"));

  @TempDir Path folder;

  @Test
  void aFlowWhoseAppCrashesLeavesAllThatExplainsIt() throws IOException {
    StubSimulator.in(folder.resolve("home/stub"), CHECKOUT.resolve("fixtures/apps/bank.json"), 1);
    String open = "appId: dev.truetap.bank\n---\n- launchApp: {stopApp: false}\n";
    Path good = Files.writeString(folder.resolve("good.yaml"), open);
    Path bad =
        Files.writeString(
            folder.resolve("bad.yaml"),
            open
                + """
        - tapOn: {id: username}
        - inputText: lovelace
        - tapOn: {id: password}
        - inputText: hunter2
        - tapOn: {id: sign-in}
        - tapOn: {id: tab-settings}
        - tapOn: {id: export}
        - assertVisible: {id: theme, timeout: 0}
        """);
    Path run = folder.resolve("run");

    try (CliProcess cli = new CliProcess(folder.resolve("home"))) {
      String output =
          cli.call(
                  "--stub",
                  "run",
                  good.toString(),
                  bad.toString(),
                  "--video",
                  "--output",
                  run.toString())
              .toString();
      assertThat(output)
          .contains(
              "The app crashed", "Index out of range", "The last action was tapOn", "bad.yaml:10");

      String tape = run.resolve("2-bad/flow.tape").toString();
      List<String> replay =
          new ArrayList<>(
              List.of("replay", tape, "--", "sh", "-c", "\"$@\" >/dev/null 2>&1", "sh"));
      replay.addAll(CliProcess.command("run", bad.toString()));
      assertThat(cli.call(replay.toArray(String[]::new)).toString())
          .contains("with 0 misses", "exit 1, as recorded")
          .doesNotContain("Miss:");
      assertThat(cli.call("diff", tape, tape).toString()).contains("no fork");
    }

    assertThat(run.resolve("1-good").toFile().list())
        .contains("trace.html")
        .doesNotContain("video.mp4", "flow.tape");
    assertThat(run.resolve("junit.xml"))
        .content()
        .contains("Simulator: ", "trace.html]]", "flow.tape]]", "crash.ips]]", "video.mp4]]");
    assertThat(run.resolve("2-bad/trace.html"))
        .content()
        .contains("Exporting statements")
        .doesNotContain("hunter2");
    assertThat(run.resolve("2-bad/flow.tape")).content().doesNotContain("hunter2");
  }
}
