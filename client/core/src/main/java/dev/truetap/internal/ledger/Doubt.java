package dev.truetap.internal.ledger;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Intent;
import dev.truetap.internal.dispatch.RunnerLog;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.process.Children;
import java.util.Optional;

/**
 * What can be said of a key's step that has no outcome: whether it may still land, and why.
 *
 * @param sentence what to add to an error, or nothing
 */
record Doubt(Row row, String sentence) {
  static final Doubt MAY_LAND = new Doubt(Row.LEDGER_UNSETTLED, "");

  /** The entry's caller must be known to have gone, as it is to whoever holds the key. */
  static Doubt about(Entry entry, Children children) {
    Intent intent = entry.intent();
    if (intent == null) {
      return MAY_LAND;
    }
    Entry.StoredError error = entry.error();
    if (intent.child()) {
      Optional<Long> pid = children.running(intent.commandId());
      if (pid.isPresent()) {
        return new Doubt(
            Row.LEDGER_CHILD_RUNNING,
            "The %s of key \"%s\" is still running, under process %s."
                .formatted(intent.command(), entry.key(), pid.get()));
      }
      // An earlier step in doubt, or the program's own, may have gone to a runner.
      return intent.afterDoubt()
              || (error != null && error.row().equals(Row.PROGRAM_UNDECIDED.id()))
          ? MAY_LAND
          : ended("The process of its " + intent.command() + " has ended.");
    }
    if (error != null && !intent.afterDoubt() && new Row(error.row()).cannotLand()) {
      return ended("");
    }
    Observation.LogRead log = RunnerLog.at(intent.logPath()).search(intent.commandId());
    return log.progress() == Observation.LogProgress.ENDED
        ? ended("The runner that it went to has ended.")
        : MAY_LAND;
  }

  private static Doubt ended(String why) {
    return new Doubt(Row.LEDGER_UNSETTLED_ENDED, why);
  }

  /** Ends the entry's child if it still runs, and then throws: any look at the app is outdated. */
  static void requireNoChild(Entry entry, Children children) {
    Intent intent = entry.intent();
    if (intent == null || !intent.child() || children.running(intent.commandId()).isEmpty()) {
      return;
    }
    String running =
        "Nothing was recorded, since the %s of key \"%s\" was still running"
            .formatted(intent.command(), entry.key());
    throw children.end(intent.commandId())
        ? Failure.of(
            Row.LEDGER_CHILD_ENDED,
            running + " and may have acted after you looked. It has been ended.")
        : Failure.of(Row.LEDGER_CHILD_RUNNING, running + " and could not be ended.");
  }
}
