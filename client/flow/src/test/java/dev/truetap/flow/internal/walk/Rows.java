package dev.truetap.flow.internal.walk;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.model.Action;
import java.util.List;

/** Rows as a run would write them. */
final class Rows {
  private Rows() {}

  static LogRow.Verdict verdict(Task task, StepOutcome outcome) {
    return verdict(
        task,
        outcome,
        switch (outcome) {
          case PERFORMED -> Dispatched.YES;
          case UNKNOWN, VOUCHED -> Dispatched.UNKNOWN;
          default -> Dispatched.NO;
        });
  }

  static LogRow.Verdict verdict(Task task, StepOutcome outcome, Dispatched dispatched) {
    return new LogRow.Verdict(
        0, task.attempt(), outcome, dispatched, null, null, List.of(), List.of(), List.of());
  }

  static StepOutcome success(Task task) {
    if (task.action() instanceof Action.Ask) {
      return StepOutcome.ASKED;
    }
    return task.action().mutates() ? StepOutcome.PERFORMED : StepOutcome.PASSED;
  }
}
