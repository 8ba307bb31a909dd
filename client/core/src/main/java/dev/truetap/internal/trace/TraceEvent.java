package dev.truetap.internal.trace;

import dev.truetap.Attempt;
import dev.truetap.internal.contract.Traits;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;

/** One thing that a device did. */
public sealed interface TraceEvent {
  /** One line for people. */
  String text();

  /** One request, and how it ended. */
  record Sent(Attempt attempt) implements TraceEvent {
    /** Whether it only read, and was answered. A question to the journal always tells of a loss. */
    public boolean answeredRead() {
      return attempt.outcome() == Attempt.Ending.REPLIED
          && !attempt.command().equals("status")
          && !Traits.of(attempt.command(), Json.object()).mutating();
    }

    @Override
    public String text() {
      String how = WireNames.camel(attempt.route()) + " " + WireNames.camel(attempt.outcome());
      String error = attempt.error() == null ? "" : ": " + Printable.of(attempt.error());
      return "%s %s %s in %s ms%s"
          .formatted(attempt.command(), attempt.commandId(), how, attempt.millis(), error);
    }
  }

  /** The runner is about to be restarted. */
  record Restart(String reason) implements TraceEvent {
    @Override
    public String text() {
      return "Restarting the runner (" + reason + ")";
    }
  }

  /** Slow work is under way. */
  record Notice(String text) implements TraceEvent {}
}
