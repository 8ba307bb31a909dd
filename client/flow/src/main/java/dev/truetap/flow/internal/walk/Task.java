package dev.truetap.flow.internal.walk;

import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Step;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at one action.
 *
 * @param app the app that was launched last; null for the flow's own
 * @param tolerated whether it or a block around it is optional, so that a failure is passed over
 * @param postcondition present only if it may vouch for this action
 */
public record Task(
    int attempt,
    Step step,
    int part,
    int round,
    int depth,
    Action action,
    @Nullable String app,
    boolean tolerated,
    Action.@Nullable Await postcondition) {

  /** The row that announces this task. */
  public LogRow.Intent intent(long at, String title) {
    return new LogRow.Intent(
        at,
        attempt,
        step.id(),
        part,
        round,
        depth,
        step.body() instanceof Step.Block,
        title,
        step.where().toString());
  }

  /** The same attempt, with the values that scripts have computed. */
  public Task filled(Action other, @Nullable String otherApp, Action.@Nullable Await voucher) {
    return new Task(attempt, step, part, round, depth, other, otherApp, tolerated, voucher);
  }

  /** Its key in the flow's ledger. */
  public String key() {
    return intent(0, "").key();
  }
}
