package dev.truetap.mcp.internal;

import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.text.ErrorReport;
import dev.truetap.internal.text.ReceiptText;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results of tools. The text and the structure each say all that matters, because some clients
 * show their model only the one.
 */
final class ToolResults {
  private static final Parameter DISPATCHED =
      Parameter.choice("dispatched", Dispatched.values(), "Whether the app was changed.").needed();

  static final List<Parameter> RECEIPT =
      List.of(
          DISPATCHED,
          Parameter.of("steps", Parameter.Kind.INTEGER, "How many steps were performed.").needed(),
          Parameter.of("replayed", Parameter.Kind.BOOLEAN, "An earlier call with the key did it.")
              .needed(),
          Parameter.of(
              "postcondition", Parameter.Kind.BOOLEAN, "Whether it held, if it was checked."),
          Parameter.of("button", Parameter.Kind.STRING, "The alert's button that was pressed."),
          Parameter.of(
              "warning", Parameter.Kind.STRING, "Such as that a tap may have landed twice."));

  static final List<Parameter> ERROR =
      List.of(
          DISPATCHED,
          Parameter.of("code", Parameter.Kind.STRING, "Such as ELEMENT_NOT_FOUND.").needed(),
          Parameter.of("message", Parameter.Kind.STRING, "What happened.").needed(),
          Parameter.of("hint", Parameter.Kind.STRING, "What is safe next.").needed());

  private record Reply(boolean ok, @Nullable Object data, @Nullable ErrorReport error) {}

  private record Performed(
      Dispatched dispatched,
      int steps,
      boolean replayed,
      @Nullable Boolean postcondition,
      @Nullable String button,
      @Nullable String warning) {}

  private ToolResults() {}

  static CallToolResult of(Object data, String text) {
    return result(new Reply(true, data, null), text);
  }

  static CallToolResult of(Receipt receipt) {
    String text = ReceiptText.describe(receipt);
    return of(
        new Performed(
            receipt.dispatched(),
            receipt.steps(),
            receipt.replayed(),
            receipt.postcondition(),
            ReceiptText.button(receipt).orElse(null),
            receipt.warnings().isEmpty() ? null : String.join(" ", receipt.warnings())),
        text.contains("dispatched:") ? text : text + "\ndispatched: " + receipt.dispatched());
  }

  /** Without the attempts, of which a wait makes dozens. */
  static CallToolResult of(Failure failure) {
    return result(
        new Reply(false, null, ErrorReport.of(failure.with(facts -> facts.attempts(List.of())))),
        failure.what() + "\ndispatched: " + failure.dispatched() + ". " + failure.hint());
  }

  private static CallToolResult result(Reply reply, String text) {
    return CallToolResult.builder()
        .addTextContent(text)
        .structuredContent(Tool.asMap(reply))
        .isError(!reply.ok())
        .build();
  }
}
