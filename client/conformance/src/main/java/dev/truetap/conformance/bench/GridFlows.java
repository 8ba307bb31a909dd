package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.grid.LoopbackFarm;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Flows on four simulators behind two nodes of a real Grid, beside the same on one of them. */
final class GridFlows implements Measurement {
  private static final int COMMAND_MILLIS = 50;
  private static final int SIMULATORS = 4;
  private static final int TAPS_A_FLOW = 5;

  private final AtomicInteger runs = new AtomicInteger();

  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    Path folder = setup.folder().resolve("grid");
    Path app = Harness.file("fixtures/apps/counter.json");
    try (LoopbackFarm farm = new LoopbackFarm(folder, app, 2, SIMULATORS / 2)) {
      farm.start();
      List<Flow> flows = flows(folder, setup.size(SIMULATORS, 40));
      for (int round = 0; round < setup.size(1, 5); round++) {
        run(farm, folder, flows, SIMULATORS);
      }
      for (StubSimulator stub : farm.simulators()) {
        stub.inject(
            StubFault.on("*", StubFault.Phase.AFTER_ACCEPT, "delay")
                .with("millis", COMMAND_MILLIS)
                .always());
      }
      InterleavedTimer timer = new InterleavedTimer(setup.random());
      Samples many = timer.time(() -> run(farm, folder, flows, SIMULATORS));
      Samples one = timer.time(() -> run(farm, folder, flows, 1));
      timer.run(0, setup.size(1, 3));
      assertThat(farm.simulators().stream().mapToInt(stub -> stub.count("increment")).sum())
          .as("taps that landed")
          .isEqualTo(runs.get() * flows.size() * TAPS_A_FLOW);
      assertThat(farm.simulators())
          .as("simulators whose commands were delayed")
          .allMatch(stub -> !stub.strikes().isEmpty());
      return List.of(
          new Figure(
                  flows.size() + " flows on a Grid of four, " + COMMAND_MILLIS + " ms a command",
                  flows.size() * 60_000.0 / many.median(),
                  "one of its simulators",
                  flows.size() * 60_000.0 / one.median(),
                  "flows/min",
                  null)
              .atLeast(3.4));
    }
  }

  private static List<Flow> flows(Path folder, int count) throws IOException {
    String text = "appId: dev.truetap.counter\n---\n" + "- tapOn: Increment\n".repeat(TAPS_A_FLOW);
    List<Flow> flows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Path file = Files.writeString(folder.resolve("flow-" + i + ".yaml"), text);
      flows.add(FlowLoader.load(file, Map.of()).flow().orElseThrow());
    }
    return flows;
  }

  /** One whole run, from asking the hub for the simulators to giving them back. */
  private void run(LoopbackFarm farm, Path folder, List<Flow> flows, int simulators)
      throws IOException, InterruptedException {
    List<DeviceLane> devices = new ArrayList<>();
    Path output = folder.resolve("run-" + runs.incrementAndGet());
    try (RunFolder run = RunFolder.create(output, flows, List.of(), null)) {
      for (int i = 0; i < simulators; i++) {
        devices.add(
            new DeviceLane(
                Truetap.builder().home(folder.resolve("client")).grid(farm.url().toString())));
      }
      Suite suite = Suite.begin(run, flows);
      suite.run(devices.stream().map(DeviceLane::lane).toList(), false, Progress.SILENT);
      assertThat(suite.report().status()).as("the run in " + output).isEqualTo(Status.PASSED);
    } finally {
      devices.forEach(DeviceLane::close);
    }
  }
}
