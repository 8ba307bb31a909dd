package dev.truetap.flow.internal.run;

import static dev.truetap.flow.internal.Bench.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.flow.internal.Bench;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.report.internal.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Bench.Shared.class)
class SuiteTest {
  @Test
  void aRunnerThatDiesInOneFlowIsFreshForTheNext(Bench bench) {
    bench
        .stub()
        .inject(
            StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "die")
                .with("skip", 1)
                .with("log", false));
    Flow flow = bench.flow(OPEN + "- tapOn: Help");

    RunReport run = bench.run(List.of(bench.lane()), flow, flow, flow);

    assertThat(run.flows())
        .extracting(FlowReport::status)
        .containsExactly(Status.PASSED, Status.NEEDS_REVIEW, Status.PASSED);
    assertThat(run.flows().get(1).culprit().restarts()).isOne();
    assertThat(bench.done()).filteredOn("tap help"::equals).hasSize(3);
  }

  @Test
  void devicesRunFlowsAtTheSameTime(Bench bench, @TempDir Path folder) {
    String meeting =
        "- runCommand: {command: [sh, -c, 'touch %s; until test -f %s; do sleep 0.05; done']}\n";
    Flow first =
        Flows.flow(
            Flows.write(folder, "a.yaml", meeting.formatted("a", "b") + OPEN + "- tapOn: Help"),
            Map.of());
    Flow second =
        Flows.flow(
            Flows.write(folder, "b.yaml", meeting.formatted("b", "a") + OPEN + "- tapOn: Help"),
            Map.of());
    List<Integer> before = bench.stubs().stream().map(stub -> stub.count("tap")).toList();

    RunReport run = bench.run(bench.lanes(), first, second);

    assertThat(run.counts()).isEqualTo("2 passed");
    assertThat(bench.stubs())
        .extracting(stub -> stub.count("tap"))
        .containsExactly(before.get(0) + 1, before.get(1) + 1);
  }

  @Test
  void aSimulatorThatCannotStartCostsNoFlow(Bench bench, @TempDir Path folder) {
    StubSimulator sick = StubSimulator.in(folder.resolve("stub"), null, 3).get(2);
    sick.inject(
        StubFault.of("exit")
            .with("tool", "xcodebuild")
            .with("command", "test-without-building")
            .with("status", 65)
            .always());
    Flow flow = bench.flow(OPEN + "- tapOn: Help");

    try (DeviceLane device = new DeviceLane(bench.builder().target(sick.target()))) {
      RunReport run = bench.run(List.of(device.lane(), bench.lane()), flow, flow, flow);

      assertThat(run.counts()).isEqualTo("3 passed");
      assertThat(sick.strikes()).isNotEmpty();
      assertThat(bench.done()).filteredOn("tap help"::equals).hasSize(3);
    }
  }

  @Test
  void aFlowGoesOnOnlyOnItsOwnDevice(Bench bench) {
    FlowReport crashed = bench.crash(bench.flow("- back"), "back", false);

    try (RunFolder run = RunFolder.open(crashed.folder().path().getParent())) {
      Suite suite = Suite.resume(run, Map.of());
      assertThatThrownBy(() -> suite.run(bench.lanes().subList(1, 2), false, Progress.SILENT))
          .hasMessageContaining("began on " + bench.stub().udid());
    }
  }

  @Test
  void shardsShareOutTheFlowsThatTheTagsChoose(@TempDir Path folder) {
    for (int i = 0; i < 9; i++) {
      Flows.write(
          folder,
          i + ".yml",
          "tags: [%s, %s]\n---\n- back"
              .formatted(i == 0 ? "other" : "smoke", i == 4 ? "slow" : "quick"));
    }

    Stream<List<String>> shares =
        Stream.of(1, 2, 3)
            .map(
                shard ->
                    new Selection(List.of("smoke"), List.of("slow"), null, shard, 3)
                        .choose(List.of(folder), Map.of()))
            .map(chosen -> chosen.flows().stream().map(Flow::name).toList());

    assertThat(shares)
        .containsExactly(List.of("1", "5", "8"), List.of("2", "6"), List.of("3", "7"));
  }
}
