package dev.truetap.flow.internal.report;

import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.script.ScriptRecord;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.report.internal.ReportedRun;
import dev.truetap.report.internal.Status;
import dev.truetap.report.internal.StepReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One flow of a run, as its log tells it.
 *
 * @param awaitsFinding whether {@code truetap resolve} is what it waits for
 * @param usedSince another flow that has used its simulator since it began, if it has not passed
 * @param steps without the flow's own opening row
 */
public record FlowReport(
    Manifest.Entry entry,
    FlowFolder folder,
    Status status,
    @Nullable StepReport culprit,
    String message,
    boolean awaitsFinding,
    @Nullable String device,
    int resumes,
    @Nullable String usedSince,
    List<StepReport> steps)
    implements ReportedRun.Flow {

  /**
   * Reads the standing off the rows.
   *
   * @param objection why the log cannot be trusted or continued, if so
   */
  public static FlowReport of(
      Manifest.Entry entry, FlowFolder folder, List<LogRow> rows, @Nullable String objection) {
    Timeline timeline = new Timeline(rows);
    List<LogRow> visits = rows.stream().filter(LogRow.Visit.class::isInstance).toList();
    String device = visits.isEmpty() ? null : ((LogRow.Visit) visits.get(0)).device();
    LogRow last = lastWord(rows).orElse(null);
    Status status = Status.NEEDS_REVIEW;
    Optional<StepReport> step = Optional.empty();
    String message;
    if (objection != null) {
      message = objection;
    } else if (last == null) {
      status = Status.NOT_RUN;
      message = "The flow has not begun.";
    } else if (last instanceof LogRow.End end) {
      status = end.failure() == null ? Status.PASSED : Status.FAILED;
      step = Optional.ofNullable(end.failure()).flatMap(timeline::stepOf);
      message = lastNote(step);
    } else if (last instanceof LogRow.Review review) {
      step = timeline.stepOf(review.attempt());
      message =
          (lastNote(step.filter(s -> s.word().equals("unknown"))) + " " + review.message()).strip();
    } else if (timeline.endsInDoubt()) {
      step = Optional.of(timeline.last());
      message = "The run ended within this step. A resume settles it.";
    } else if (last instanceof LogRow.Verdict verdict && verdict.outcome() == StepOutcome.UNSENT) {
      status = Status.STOPPED;
      step = timeline.stepOf(verdict.attempt());
      message = String.valueOf(verdict.message());
    } else {
      status = Status.STOPPED;
      message = "The flow has more to do. A resume goes on.";
    }
    boolean asks = objection == null && last instanceof LogRow.Review;
    List<StepReport> steps = timeline.steps().stream().filter(one -> one.depth() > 0).toList();
    int resumes = Math.max(0, visits.size() - 1);
    return new FlowReport(
        entry, folder, status, step.orElse(null), message, asks, device, resumes, null, steps);
  }

  /** The same, once it is known that another flow has had the simulator in between. */
  public FlowReport usedBy(String other) {
    String more =
        " The flow "
            + other
            + (status == Status.FAILED
                ? " used the simulator while this one waited"
                : " has used the simulator since")
            + ", so the app may not be as this flow left it.";
    return new FlowReport(
        entry,
        folder,
        status,
        culprit,
        message + more,
        awaitsFinding,
        device,
        resumes,
        other,
        steps);
  }

  /** The same, for a flow that has not begun because of the one before it in its sequence. */
  public FlowReport heldBy(FlowReport earlier) {
    String why =
        "It follows "
            + earlier.name()
            + " ("
            + earlier.status().words()
            + ") in the executionOrder.";
    return new FlowReport(
        entry, folder, status, culprit, why, awaitsFinding, device, resumes, usedSince, steps);
  }

  /**
   * Whether it waits for the lost reply of a script's request that is known to have taken effect.
   */
  public boolean lacksOnlyReply() {
    if (!awaitsFinding) {
      return false;
    }
    try (ScriptRecord record = ScriptRecord.of(folder)) {
      return record.lacksOnlyReply();
    } catch (IOException unreadable) {
      return false; // A resume objects to such a record, and sends nothing.
    }
  }

  /** The last row that says anything about a step. */
  public static Optional<LogRow> lastWord(List<LogRow> rows) {
    return rows.stream()
        .filter(row -> !(row instanceof LogRow.Visit))
        .reduce((first, second) -> second);
  }

  private static String lastNote(Optional<StepReport> step) {
    return step.map(StepReport::notes).orElse(List.of()).stream()
        .filter(note -> !note.equals(Timeline.RESUMED))
        .reduce((first, second) -> second)
        .orElse("");
  }

  @Override
  public String name() {
    return entry.name();
  }

  @Override
  public Path tracePage() {
    return folder.tracePage();
  }

  @Override
  public List<Path> attachments() {
    Stream<Path> screen = Stream.ofNullable(culprit).map(this::screenshot);
    Stream<Path> others =
        Stream.of(folder.tracePage(), folder.tape(), folder.crashReport(), folder.video(resumes));
    return status == Status.PASSED
        ? List.of()
        : Stream.concat(screen, others).filter(Files::exists).toList();
  }

  @Override
  public Path screenshots() {
    return folder.screenshots();
  }

  @Override
  public String file() {
    return FlowLoader.shown(Path.of(entry.file()));
  }

  @Override
  public Path screenshot(StepReport step) {
    return folder.screenshot(step.attempt());
  }

  @Override
  public Path tree(StepReport step) {
    return folder.tree(step.attempt());
  }

  @Override
  public Map<String, Path> pictures(StepReport step) {
    return folder.comparison(step.attempt());
  }

  @Override
  public List<String> tags() {
    return entry.listing().tags();
  }

  @Override
  public Map<String, String> properties() {
    return entry.listing().properties();
  }
}
