package dev.truetap.flow.internal.run;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.evidence.EvidenceLog;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.Timeline;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.Next;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.flow.internal.walk.Walk;
import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The loop around the fold: ask what is next, do it, write it down. It starts and resumes alike.
 */
final class FlowRun {
  private static final int MAX_MESSAGE = 2000;

  private final Job job;
  private final EvidenceLog log;
  private final Progress progress;
  private final ScriptedPerformer performer;
  private final Redactor redactor;
  private final Timeline timeline;
  private final FlowRecording recording;
  private Walk walk;

  FlowRun(Job job, Flow flow, EvidenceLog log, Lane lane, Progress progress) {
    this.job = job;
    this.log = log;
    this.progress = progress;
    this.redactor = new Redactor(flow);
    Performer device = lane.performers().open(flow, job.folder(), redactor);
    this.performer =
        new ScriptedPerformer(device, flow, job.folder(), redactor, log, row -> write(row, true));
    this.timeline = new Timeline(log.rows());
    this.walk = Walk.fold(flow, log.rows());
    this.recording = new FlowRecording(lane.recorders(), flow, job.folder(), redactor, log.rows());
  }

  /**
   * Goes on until the flow ends, needs review, or loses its device.
   *
   * @return why the log cannot be continued, if so
   * @throws IOException if a row cannot be written; nothing is sent after that
   */
  Optional<String> run(String device) throws IOException {
    try (recording;
        performer) {
      return walkOn(device);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Optional<String> walkOn(String device) throws IOException {
    Optional<String> contradiction = performer.contradiction(log.rows());
    if (contradiction.isPresent()) {
      return contradiction;
    }
    write(new LogRow.Visit(now(), device), false);
    askLedgerAgain();
    while (!Thread.currentThread().isInterrupted()) {
      Next next = walk.next();
      if (next instanceof Next.Run run) {
        if (!attempt(run.task())) {
          break;
        }
      } else if (next instanceof Next.Settle settle) {
        judge(settle.task(), settled(settle.task()));
      } else {
        conclude(next);
        break;
      }
    }
    return Optional.empty();
  }

  /** A runner that was silent at the halt may have its proof by now. */
  private void askLedgerAgain() throws IOException {
    if (walk.next() instanceof Next.NeedsReview review
        && review.doubt() == Next.Doubt.OUTCOME
        && !(review.task().action() instanceof Action.Scripted)) {
      Result result = performer.settle(review.task());
      if (result.outcome() != StepOutcome.UNKNOWN) {
        judge(review.task(), result);
      }
    }
  }

  /** Returns false if the device is out of reach. */
  private boolean attempt(Task task) throws IOException {
    write(task.intent(now(), shown(task.step().title())), task.action().mutates());
    Result result = task.action() instanceof Action.Ask ? asked() : performer.perform(task);
    judge(task, result);
    return result.outcome() != StepOutcome.UNSENT;
  }

  private static Result asked() {
    return Result.of(StepOutcome.ASKED, Dispatched.NO, null);
  }

  private Result settled(Task task) {
    return task.action().mutates()
        ? performer.settle(task)
        : Result.of(StepOutcome.UNSENT, Dispatched.NO, "It was cut short, and only reads.");
  }

  private void judge(Task task, Result reported) throws IOException {
    Result result = recording.withCrash(task, reported);
    Action.Await postcondition = task.postcondition();
    if (result.outcome() == StepOutcome.UNKNOWN
        && postcondition != null
        && performer.holds(task, postcondition)) {
      result = result.vouched();
    }
    write(
        new LogRow.Verdict(
            now(),
            task.attempt(),
            result.outcome(),
            result.dispatched(),
            result.message() == null ? null : shown(result.message()),
            result.contractRow(),
            result.sends(),
            result.restarts(),
            result.warnings().stream().map(this::shown).toList()),
        false);
    boolean stepGoesOn =
        walk.next() instanceof Next.Run run && timeline.continues(run.task().intent(0, ""));
    if (!stepGoesOn && task.depth() > 0) {
      progress.stepEnded(job.entry(), timeline.last());
    }
    if (Set.of(StepOutcome.FAILED, StepOutcome.UNKNOWN, StepOutcome.VOUCHED, StepOutcome.ASKED)
        .contains(result.outcome())) {
      performer.capture(task);
    }
  }

  private void conclude(Next next) throws IOException {
    if (next instanceof Next.NeedsReview review) {
      if (FlowReport.lastWord(log.rows()).filter(LogRow.Review.class::isInstance).isEmpty()) {
        write(new LogRow.Review(now(), review.task().attempt(), shown(question(review))), true);
      }
      return;
    }
    write(
        new LogRow.End(now(), next instanceof Next.Halted halted ? halted.failure() : null), true);
    Folders.delete(job.folder().scratch());
  }

  private String question(Next.NeedsReview review) {
    Task task = review.task();
    if (task.action() instanceof Action.Scripted) {
      return performer.lacksOnlyReply()
          ? "The request is not sent again. Give its reply with yes --reply FILE."
          : "After no, the request is sent again. After yes it is not, and the script goes on;"
              + " if it reads the reply, give that too, with --reply FILE.";
    }
    String what = task.step().actions().size() > 1 ? "its " + partName(task.action()) : "this step";
    return switch (review.doubt()) {
      case ANSWER -> "A person must answer: " + ((Action.Ask) task.action()).question();
      case OUTCOME ->
          "Nobody knows whether "
              + what
              + " took effect. After yes the flow goes on; after no it is done again.";
      case REPEAT ->
          "Nobody knows whether "
              + what
              + " took effect, and the flow now leads back over it."
              + " After either answer it is done again, as the flow asks.";
    };
  }

  private static String partName(Action action) {
    return action
        .getClass()
        .getSimpleName()
        .replaceAll("(?<=.)(?=[A-Z])", " ")
        .toLowerCase(Locale.ROOT);
  }

  /** The fold sees each row first, so a row that a resume would reject is never written. */
  private void write(LogRow row, boolean durably) throws IOException {
    Walk after = walk.step(row);
    if (after.next() instanceof Next.Broken broken) {
      throw new IllegalStateException(broken.why());
    }
    log.append(row, durably);
    timeline.add(row);
    recording.follow(row);
    performer.follow(walk.next(), row);
    walk = after;
  }

  private String shown(String text) {
    return Printable.of(redactor.apply(text), MAX_MESSAGE);
  }

  private static long now() {
    return System.currentTimeMillis();
  }
}
