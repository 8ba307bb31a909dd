package dev.truetap.flow.internal.walk;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.model.Action;
import java.util.List;

/** Rows as a run would write them. */
final class Rows {
  private Rows() {}

  static Row.Verdict verdict(Task task, Outcome outcome) {
    return verdict(
        task,
        outcome,
        switch (outcome) {
          case PERFORMED -> Dispatched.YES;
          case UNKNOWN, VOUCHED -> Dispatched.UNKNOWN;
          default -> Dispatched.NO;
        });
  }

  static Row.Verdict verdict(Task task, Outcome outcome, Dispatched dispatched) {
    return new Row.Verdict(
        0, task.attempt(), outcome, dispatched, null, null, List.of(), List.of(), List.of());
  }

  static Outcome success(Task task) {
    if (task.action() instanceof Action.Ask) {
      return Outcome.ASKED;
    }
    return task.action().mutates() ? Outcome.PERFORMED : Outcome.PASSED;
  }
}
