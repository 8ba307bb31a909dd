package dev.truetap.cli.internal.flow;

import dev.truetap.Dispatched;
import dev.truetap.cli.internal.Result;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.flow.internal.report.Status;
import dev.truetap.flow.internal.report.StepReport;
import dev.truetap.internal.io.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code run} prints at its end. */
record RunSummary(
    String run, Status status, List<Line> flows, @Nullable String html, @Nullable String junit) {
  /**
   * One flow.
   *
   * @param step the one that it failed, stopped or waits at
   */
  record Line(
      String id,
      String name,
      String file,
      Status status,
      @Nullable String message,
      @Nullable Culprit step,
      boolean awaitsFinding,
      @Nullable String device,
      long millis,
      List<Warning> warnings) {}

  /** A warning from the receipt of a step's mutation. */
  record Warning(String title, String where, String message) {}

  record Culprit(String title, String where, Dispatched dispatched) {}

  static Result of(RunReport run, ReportFiles.Written reports) {
    RunSummary data =
        new RunSummary(
            run.folder().toString(),
            run.status(),
            run.flows().stream().map(RunSummary::line).toList(),
            reports.html(),
            reports.junit());
    int exit =
        switch (run.status()) {
          case PASSED -> 0;
          case NOT_RUN, STOPPED, FAILED -> 1;
          case NEEDS_REVIEW -> 5;
        };
    return new Result(data, text(run, reports), exit);
  }

  private static Line line(FlowReport flow) {
    StepReport step = flow.culprit();
    return new Line(
        flow.entry().id(),
        flow.entry().name(),
        flow.entry().file(),
        flow.status(),
        flow.message().isEmpty() ? null : flow.message(),
        step == null
            ? null
            : new Culprit(step.first().title(), step.first().where(), step.dispatched()),
        flow.awaitsFinding(),
        flow.device(),
        flow.millis(),
        warnings(flow));
  }

  private static List<Warning> warnings(FlowReport flow) {
    List<Warning> warnings = new ArrayList<>();
    for (StepReport step : flow.steps()) {
      step.warnings()
          .forEach(
              text -> warnings.add(new Warning(step.first().title(), step.first().where(), text)));
    }
    return warnings;
  }

  private static String text(RunReport run, ReportFiles.Written reports) {
    List<String> lines = new ArrayList<>();
    List<FlowReport> waiting = run.flows().stream().filter(FlowReport::awaitsFinding).toList();
    for (FlowReport flow : run.flows()) {
      lines.add(
          flow.status().words()
              + ": "
              + flow.entry().name()
              + " ("
              + RunReport.seconds(flow.millis())
              + " s)");
      StepReport step = flow.culprit();
      if (flow.status() != Status.PASSED) {
        lines.add(
            "  "
                + flow.summary()
                + (step == null ? "" : " [dispatched: " + step.dispatched() + "]"));
      }
      for (Warning warning : warnings(flow)) {
        lines.add(
            "  warning: " + warning.where() + ": " + warning.title() + ": " + warning.message());
      }
      if (flow.awaitsFinding()) {
        lines.add(
            "  truetap resolve "
                + Runs.word(run.folder())
                + " yes|no"
                + (waiting.size() > 1 ? " --flow " + flow.entry().id() : ""));
      }
    }
    lines.add(run.counts());
    if (reports.html() != null) {
      lines.add("Report: " + FlowLoader.shown(Path.of(reports.html())));
    }
    if (!waiting.isEmpty() || run.count(Status.STOPPED) + run.count(Status.NOT_RUN) > 0) {
      lines.add(
          "Go on with: "
              + Runs.resumeLine(
                  run.folder(), run.flows().stream().map(FlowReport::entry).toList()));
    }
    return lines.stream().map(Printable::of).collect(Collectors.joining("\n"));
  }
}
