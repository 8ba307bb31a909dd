package dev.truetap.flow.internal.report;

import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.walk.Outcome;
import dev.truetap.flow.internal.walk.Row;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One flow of a run, as its log tells it.
 *
 * @param culprit the step that it failed, stopped or waits at
 * @param message why it has not passed; empty if it has
 * @param awaitsFinding whether {@code truetap resolve} is what it waits for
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
    List<StepReport> steps) {

  private record Standing(Status status, Optional<StepReport> culprit, String message) {}

  /**
   * Reads the standing off the rows.
   *
   * @param objection why the log cannot be trusted or continued, if so
   */
  public static FlowReport of(
      Manifest.Entry entry, FlowFolder folder, List<Row> rows, @Nullable String objection) {
    Timeline timeline = new Timeline(rows);
    List<String> visits =
        rows.stream()
            .filter(Row.Visit.class::isInstance)
            .map(row -> ((Row.Visit) row).device())
            .toList();
    Optional<Row> last = lastWord(rows);
    Standing standing =
        objection != null
            ? new Standing(Status.NEEDS_REVIEW, Optional.empty(), objection)
            : last.map(row -> standing(row, timeline))
                .orElse(new Standing(Status.NOT_RUN, Optional.empty(), "The flow has not begun."));
    return new FlowReport(
        entry,
        folder,
        standing.status(),
        standing.culprit().orElse(null),
        standing.message(),
        objection == null && last.filter(Row.Review.class::isInstance).isPresent(),
        visits.isEmpty() ? null : visits.get(0),
        Math.max(0, visits.size() - 1),
        timeline.steps().stream().filter(step -> step.first().depth() > 0).toList());
  }

  /** The last row that says anything about a step. */
  public static Optional<Row> lastWord(List<Row> rows) {
    return rows.stream()
        .filter(row -> !(row instanceof Row.Visit))
        .reduce((first, second) -> second);
  }

  private static Standing standing(Row last, Timeline timeline) {
    if (last instanceof Row.End end) {
      if (end.failure() == null) {
        return new Standing(Status.PASSED, Optional.empty(), "");
      }
      Optional<StepReport> step = timeline.stepOf(end.failure());
      return new Standing(Status.FAILED, step, step.map(FlowReport::lastNote).orElse(""));
    }
    if (last instanceof Row.Review review) {
      Optional<StepReport> held = timeline.stepOf(review.attempt());
      String cause =
          held.filter(s -> s.outcome() == Outcome.UNKNOWN).map(FlowReport::lastNote).orElse("");
      return new Standing(Status.NEEDS_REVIEW, held, (cause + " " + review.message()).strip());
    }
    Optional<StepReport> step = timeline.steps().stream().reduce((first, second) -> second);
    if (step.filter(s -> s.outcome() == null || s.outcome() == Outcome.UNKNOWN).isPresent()) {
      return new Standing(
          Status.NEEDS_REVIEW, step, "The run ended within this step. A resume settles it.");
    }
    return last instanceof Row.Verdict verdict && verdict.outcome() == Outcome.UNSENT
        ? new Standing(Status.STOPPED, step, String.valueOf(verdict.message()))
        : new Standing(
            Status.STOPPED, Optional.empty(), "The flow has more to do. A resume goes on.");
  }

  private static String lastNote(StepReport step) {
    return step.notes().stream()
        .filter(note -> !note.equals(StepReport.RESUMED))
        .reduce((first, second) -> second)
        .orElse("");
  }

  public long millis() {
    return steps.stream().mapToLong(StepReport::millis).sum();
  }

  /** How many steps have a warning, or failed without failing the flow. */
  public long warnings() {
    return steps.stream()
        .filter(
            step ->
                !step.warnings().isEmpty()
                    || (step.outcome() == Outcome.FAILED && !step.equals(culprit)))
        .count();
  }

  /** The place, the step and the message, in one line. */
  public String summary() {
    return culprit == null
        ? message
        : culprit.first().where() + ": " + culprit.first().title() + ": " + message;
  }
}
