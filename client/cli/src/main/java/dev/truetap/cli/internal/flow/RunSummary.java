package dev.truetap.cli.internal.flow;

import dev.truetap.Dispatched;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.model.Listing;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.internal.io.Printable;
import dev.truetap.report.internal.ReportedRun;
import dev.truetap.report.internal.Status;
import dev.truetap.report.internal.StepReport;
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
   * @param usedSince another flow that has had its simulator in between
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
      List<Warning> warnings,
      @Nullable String usedSince) {}

  /** A warning from the receipt of a step's mutation. */
  record Warning(String title, String where, String message) {}

  record Culprit(String title, String where, Dispatched dispatched) {}

  static CommandResult of(RunReport run, ReportFiles.Written reports) {
    List<Line> flows = run.flows().stream().map(RunSummary::line).toList();
    RunSummary data =
        new RunSummary(
            run.folder().toString(), run.status(), flows, reports.html(), reports.junit());
    int exit =
        switch (run.status()) {
          case PASSED -> 0;
          case NOT_RUN, STOPPED, FAILED -> 1;
          case NEEDS_REVIEW -> 5;
        };
    return new CommandResult(data, text(run, reports), exit);
  }

  private static Line line(FlowReport flow) {
    StepReport step = flow.culprit();
    return new Line(
        flow.entry().id(),
        flow.entry().name(),
        flow.entry().file(),
        flow.status(),
        flow.message().isEmpty() ? null : flow.message(),
        step == null ? null : new Culprit(step.title(), step.where(), step.dispatched()),
        flow.awaitsFinding(),
        flow.device(),
        flow.millis(),
        warnings(flow),
        flow.usedSince());
  }

  private static List<Warning> warnings(FlowReport flow) {
    return flow.steps().stream()
        .flatMap(s -> s.warnings().stream().map(text -> new Warning(s.title(), s.where(), text)))
        .toList();
  }

  private static String text(RunReport run, ReportFiles.Written reports) {
    List<String> lines = new ArrayList<>();
    List<FlowReport> waiting = run.flows().stream().filter(FlowReport::awaitsFinding).toList();
    for (FlowReport flow : run.flows()) {
      String time = " (" + ReportedRun.seconds(flow.millis()) + " s)";
      lines.add(flow.status().words() + ": " + flow.name() + time);
      StepReport step = flow.culprit();
      String verdict = step == null ? "" : " [dispatched: " + step.dispatched() + "]";
      if (flow.status() != Status.PASSED) {
        lines.add("  " + flow.summary() + verdict);
      }
      for (Warning warning : warnings(flow)) {
        lines.add(
            "  warning: " + warning.where() + ": " + warning.title() + ": " + warning.message());
      }
      if (flow.awaitsFinding()) {
        String which = waiting.size() > 1 ? " --flow " + flow.entry().id() : "";
        String answer = flow.lacksOnlyReply() ? " yes --reply FILE" : " yes|no";
        lines.add("  truetap resolve " + Runs.word(run.folder()) + answer + which);
      }
      if (flow.usedSince() != null) {
        lines.add(
            "  To run it again from its start, with all that it has done: truetap resolve "
                + Runs.word(run.folder())
                + " anew --flow "
                + flow.entry().id());
      }
    }
    lines.add(run.counts());
    if (reports.html() != null) {
      lines.add("Report: " + FlowLoader.shown(Path.of(reports.html())));
    }
    lines.addAll(nextCommands(run));
    return lines.stream().map(Printable::of).collect(Collectors.joining("\n"));
  }

  /** A resume alone does nothing for the flows that a failure before them in their order holds. */
  private static List<String> nextCommands(RunReport run) {
    List<String> lines = new ArrayList<>();
    boolean resumable = false;
    boolean held = false;
    FlowReport earlier = null;
    for (FlowReport flow : run.flows()) {
      Listing.Order order = flow.entry().listing().order();
      boolean notRun = flow.status() == Status.NOT_RUN;
      held = held && notRun && order != Listing.Order.FREE;
      if (notRun
          && order == Listing.Order.FOLLOWS_IF_PASSED
          && earlier != null
          && earlier.status() == Status.FAILED) {
        held = true;
        lines.add(
            "The flows after "
                + earlier.name()
                + " run only once it passes. Start a new run, or put it back to its start:");
        lines.add(
            "  truetap resolve "
                + Runs.word(run.folder())
                + " anew --flow "
                + earlier.entry().id());
      }
      resumable |= flow.awaitsFinding() || flow.status() == Status.STOPPED || (notRun && !held);
      earlier = flow;
    }
    if (resumable) {
      List<Manifest.Entry> entries = run.flows().stream().map(FlowReport::entry).toList();
      lines.add("Go on with: " + Runs.resumeLine(run.folder(), entries));
    }
    return lines;
  }
}
