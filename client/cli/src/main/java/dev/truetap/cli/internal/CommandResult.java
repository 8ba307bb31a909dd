package dev.truetap.cli.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.truetap.Attempt;
import dev.truetap.Receipt;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.text.ReceiptText;
import dev.truetap.internal.text.WireNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a command that ran to its end has to say.
 *
 * @param data what {@code --json} prints as {@code data}: a record or a JSON object
 * @param text what is printed otherwise, with foreign text made printable; may be empty
 * @param exit not 0 for a report of something that failed, such as a flow
 * @param receipt the receipt that it shows, if the command was one mutating call
 */
public record CommandResult(
    @Nullable Object data, String text, int exit, @Nullable Receipt receipt) {
  /** Prints nothing, for a command that has used stdout itself. */
  public static final CommandResult SILENT = new CommandResult(null, "", 0);

  public CommandResult(@Nullable Object data, String text, int exit) {
    this(data, text, exit, null);
  }

  public static CommandResult of(Object data, String text) {
    return new CommandResult(data, text, 0);
  }

  /** A result of one field, whose text is its value. */
  public static CommandResult of(String field, Object value, String text) {
    return of(Map.of(field, value), text);
  }

  /** The data is built as a tree, which is printed without the cost of making a mapper. */
  public static CommandResult of(Receipt receipt) {
    ObjectNode data =
        Json.object()
            .put("dispatched", receipt.dispatched().toString())
            .put("steps", receipt.steps())
            .put("replayed", receipt.replayed())
            .put("postcondition", receipt.postcondition())
            .removeNulls();
    data.putRawValue("reply", new RawValue(receipt.data()));
    receipt.warnings().forEach(data.putArray("warnings")::add);
    ArrayNode attempts = data.putArray("attempts");
    for (Attempt attempt : receipt.attempts()) {
      attempts
          .addObject()
          .put("command", attempt.command())
          .put("commandId", attempt.commandId())
          .put("route", WireNames.camel(attempt.route()))
          .put("outcome", WireNames.camel(attempt.outcome()))
          .put("millis", attempt.millis())
          .put("error", attempt.error())
          .removeNulls();
    }
    return new CommandResult(data, ReceiptText.describe(receipt), 0, receipt);
  }

  public CommandResult withExit(int status) {
    return new CommandResult(data, text, status, receipt);
  }
}
