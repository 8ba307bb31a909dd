package dev.truetap.conformance.flow;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Grid;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.Result;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.report.internal.HtmlReport;
import dev.truetap.report.internal.JunitReport;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times a flow against one of ten times its steps: on the stub, with log, ledger and reports. */
public final class FlowScale implements Check {
  /**
   * Well below the 100 of a cost that grows with the log, and above the noise of a busy machine.
   */
  private static final double WORST_RATIO = 20;

  /**
   * One flow's times.
   *
   * @param resumeMillis to load the finished run again, fold its log and report
   */
  record Timing(int steps, long runMillis, long resumeMillis) {}

  record Figures(Timing small, Timing large, double runRatio, double resumeRatio) {}

  @Override
  public String name() {
    return "flow-scale";
  }

  @Override
  public String summary() {
    return "Times a flow of 10,000 steps against one of 1,000 (a tenth of each if quick).";
  }

  @Override
  public Result run(Context context) throws IOException, InterruptedException {
    int steps = context.size(100, 1000);
    Path app = Harness.file("fixtures/apps/counter.json");
    StubSimulator stub = StubSimulator.in(context.folder().resolve("stub"), app, 1).get(0);
    try (DeviceLane device =
        new DeviceLane(
            Truetap.builder().target(stub.target()).home(context.folder().resolve("home")))) {
      time(context, stub, device, "warm-up", 3 * steps);
      // The small flow runs on both sides of the large one, which evens out a drifting machine.
      Timing before = time(context, stub, device, "before", steps);
      Timing large = time(context, stub, device, "large", 10 * steps);
      Timing after = time(context, stub, device, "after", steps);
      Timing small =
          new Timing(
              steps,
              (before.runMillis() + after.runMillis()) / 2,
              Math.max(1, (before.resumeMillis() + after.resumeMillis()) / 2));
      Figures figures =
          new Figures(
              small,
              large,
              (double) large.runMillis() / small.runMillis(),
              (double) large.resumeMillis() / small.resumeMillis());
      Grid table =
          new Grid("Steps", "Run (ms)", "Resume (ms)")
              .row(small.steps(), small.runMillis(), small.resumeMillis())
              .row(large.steps(), large.runMillis(), large.resumeMillis())
              .row(
                  "ratio",
                  String.format(Locale.ROOT, "%.1f", figures.runRatio()),
                  String.format(Locale.ROOT, "%.1f", figures.resumeRatio()));
      return new Result(figures.runRatio() < WORST_RATIO, table.toString(), figures);
    }
  }

  private static Timing time(
      Context context, StubSimulator stub, DeviceLane device, String name, int steps)
      throws IOException, InterruptedException {
    context.say(name + ", " + steps + " steps");
    stub.inject(StubFault.of("reset"));
    Path file = Files.writeString(context.folder().resolve(name + ".yaml"), flow(steps));
    Path folder = context.folder().resolve(name);
    long start = System.nanoTime();
    List<Flow> flows = List.of(FlowLoader.load(file, Map.of()).flow().orElseThrow());
    try (RunFolder run = RunFolder.create(folder, flows, List.of(), null)) {
      finish(Suite.begin(run, flows), device);
    }
    long ran = System.nanoTime();
    try (RunFolder run = RunFolder.open(folder)) {
      finish(Suite.resume(run, Map.of()), device);
    }
    return new Timing(steps, (ran - start) / 1_000_000, (System.nanoTime() - ran) / 1_000_000);
  }

  /** Taps, each followed by a check of the count, so that a lost or doubled one fails the flow. */
  private static String flow(int steps) {
    StringBuilder text = new StringBuilder("- launchApp: {stopApp: false}\n");
    for (int step = 1; step < steps; step++) {
      text.append(
          step % 2 == 1
              ? "- tapOn: Increment\n"
              : "- assertVisible: {id: count, text: " + step / 2 + "}\n");
    }
    return text.toString();
  }

  private static void finish(Suite suite, DeviceLane device)
      throws IOException, InterruptedException {
    suite.run(List.of(device.lane()), false, Progress.SILENT);
    RunReport report = suite.report();
    if (report.status() != Status.PASSED) {
      throw new AssertionError(report.flows().get(0).summary());
    }
    Files.write(report.folder().resolve("report.html"), HtmlReport.of(report));
    Files.write(report.folder().resolve("junit.xml"), JunitReport.of(report));
  }
}
