package dev.truetap.flow.internal.drive;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import java.util.List;
import java.util.Set;

/** What an error of the device means for a flow. */
final class FailureResults {
  /** The device answered, and the answer is about this step. */
  private static final Set<String> ANSWERS =
      Set.of(
          "bad_input",
          "runner_refused",
          "runner_error",
          "runner_reply_unusable",
          "runner_reply_too_large",
          "program_not_started",
          "simctl_refused",
          "simctl_unavailable");

  /** The whole mutation was performed, and only its reply is missing. */
  private static final List<Row> PERFORMED =
      List.of(
          Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY, Row.LOG_COMPLETED, Row.REPLY_UNUSABLE_DATA);

  /** The runner or the program says that the mutation is over, and went wrong. */
  private static final List<Row> BOTCHED =
      List.of(Row.REPLY_TEXT_UNCONFIRMED, Row.SERIES_FAILED_MIDWAY, Row.PROGRAM_FAILED);

  /** The runner turned the command away, whatever the app shows. */
  private static final Set<String> OCCUPIED = Set.of("RUNNER_BUSY", "RUNNER_WEDGED");

  private FailureResults() {}

  /** Whether the next look may succeed where this one failed. */
  static boolean mayPass(Failure failure) {
    return isAnswer(failure) && !failure.isBadInput();
  }

  private static boolean isAnswer(Failure failure) {
    return isAboutElement(failure)
        || failure.code().equals("KEYBOARD_STILL_SHOWING")
        || (ANSWERS.contains(failure.reason()) && !failure.code().equals("UNAUTHORIZED"));
  }

  /** Whether the screen was read, and the element was not there or could not be touched. */
  static boolean isAboutElement(Failure failure) {
    return failure.row().startsWith("element.");
  }

  /**
   * An occupied runner, or a system view in front of the app, fails a step for {@code retry} to
   * repeat. Neither says anything of the app, so neither may get an optional step left out.
   */
  static Result of(Failure failure, Task task) {
    boolean bySimctl =
        task.action() instanceof Action.OpenLink
            || (task.action() instanceof Action.Launch launch && !launch.arguments().isEmpty());
    if (bySimctl && failure.dispatched() == Dispatched.YES) {
      // simctl has done the step, and only the runner's tidying up after it has failed. If a link's
      // prompt is still up, the next step meets it.
      return as(StepOutcome.PERFORMED, failure);
    }
    if (task.action() instanceof Action.Launch && failure.is(Row.EARLIER_STEP_PERFORMED)) {
      // simctl has launched the app. Only telling the runner of the new process went wrong.
      return as(StepOutcome.PERFORMED, failure);
    }
    StepOutcome outcome = outcome(failure);
    boolean appUnseen = OCCUPIED.contains(failure.code()) || failure.is(Row.ELEMENT_APP_HIDDEN);
    boolean wouldBeLeftOut = outcome == StepOutcome.FAILED && task.tolerated() && appUnseen;
    return as(wouldBeLeftOut ? StepOutcome.UNSENT : outcome, failure);
  }

  static Result as(StepOutcome outcome, Failure failure) {
    return new Result(
        outcome,
        failure.dispatched(),
        failure.what(),
        failure.row(),
        List.of(),
        List.of(),
        List.of());
  }

  private static StepOutcome outcome(Failure failure) {
    return switch (failure.dispatched()) {
      // A device that is out of reach says nothing about the app, so optional must not pass over
      // it.
      case NO -> isAnswer(failure) ? StepOutcome.FAILED : StepOutcome.UNSENT;
      case UNKNOWN -> StepOutcome.UNKNOWN;
      case YES -> {
        if (PERFORMED.stream().anyMatch(failure::is)) {
          yield StepOutcome.PERFORMED;
        }
        // Otherwise a part was performed, and nothing says how much of the rest.
        yield BOTCHED.stream().anyMatch(failure::is) ? StepOutcome.FAILED : StepOutcome.UNKNOWN;
      }
    };
  }
}
