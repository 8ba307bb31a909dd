package dev.truetap.flow.internal.run;

import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.Task;
import java.util.List;
import java.util.Optional;

/**
 * Does the actions of one flow. It reports what happened and decides nothing about what is next.
 */
public interface Performer {
  /**
   * Does a task, sending its mutation at most once. {@link Outcome#UNSENT} means that the device is
   * out of reach.
   */
  Result perform(Task task);

  /** Finds out how a mutating task ended that an earlier process began. Never sends it. */
  Result settle(Task task);

  /** Whether a postcondition comes to hold. If that cannot be seen, it does not. */
  boolean holds(Task task, Action.Await postcondition);

  /** Saves the screen and its elements for the report, as far as it can. */
  void capture(Task task);

  /** The values that the device and programs have given, for scripts to read. */
  Clipboard clipboard();

  /** Ends what the flow has left running, such as a video. It is called however the flow stops. */
  default void finish() {}

  /** What the ledger knows that contradicts this log, if anything. */
  Optional<String> contradiction(List<LogRow> log);
}
