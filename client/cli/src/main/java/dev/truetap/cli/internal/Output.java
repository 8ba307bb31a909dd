package dev.truetap.cli.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.ErrorReport;
import java.io.PrintStream;

/** Prints how a command ended, and gives its exit status. */
record Output(Terminal terminal, boolean json) {
  int print(CommandResult result) {
    if (json && result.data() != null) {
      reply(result.exit() == 0, "data", result.data());
    } else if (!json && !result.text().isEmpty()) {
      terminal.out().print(result.text().endsWith("\n") ? result.text() : result.text() + "\n");
    }
    terminal.out().flush();
    return result.exit();
  }

  int print(Failure failure) {
    if (json && !failed()) {
      reply(false, "error", ErrorReport.of(failure));
    }
    if (!json || failed()) {
      PrintStream err = terminal.err();
      err.println("error: " + failure.what());
      err.println("dispatched: " + failure.dispatched() + ". " + failure.hint());
      if (!failure.isBadInput()) {
        String log = failure.details().logPath();
        err.println(
            "("
                + Printable.of(failure.code(), 80)
                + ", "
                + failure.row()
                + (log == null ? "" : ", log: " + Printable.of(log))
                + ")");
      }
    }
    return exit(failure);
  }

  /** Whether a write to stdout has failed, as on a full disk or a closed pipe. */
  boolean failed() {
    return terminal.out().checkError();
  }

  private void reply(boolean ok, String field, Object value) {
    ObjectNode reply = Json.object().put("ok", ok);
    reply.set(field, value instanceof JsonNode tree ? tree : reply.pojoNode(value));
    // JSON leaves direction overrides and some control characters raw. Their escapes are JSON too.
    terminal.out().println(Printable.of(Json.text(reply)));
  }

  private static int exit(Failure failure) {
    return switch (failure.dispatched()) {
      case NO -> failure.isBadInput() ? 2 : 3;
      case YES -> 4;
      case UNKNOWN -> 5;
    };
  }
}
