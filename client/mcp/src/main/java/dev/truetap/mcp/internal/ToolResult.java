package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.text.ErrorReport;
import dev.truetap.internal.text.ReceiptText;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The result of a tool. Its text and its structure each say all that matters, because some clients
 * show their model only the one.
 *
 * @param dispatched whether the call has changed anything
 * @param screenText the screen after an action, which is a block of its own
 * @param wantsScreen whether it makes sense to add the screen
 */
record ToolResult(
    ObjectNode structure,
    String text,
    Dispatched dispatched,
    boolean wantsScreen,
    @Nullable String screenText,
    @Nullable String base64Png) {
  private record Performed(
      Dispatched dispatched,
      int steps,
      boolean replayed,
      @Nullable Boolean postcondition,
      @Nullable String button,
      @Nullable String warning) {}

  /** The result of a call that has changed nothing. */
  static ToolResult of(Object data, String text) {
    return of(data, text, Dispatched.NO);
  }

  static ToolResult of(Object data, String text, Dispatched dispatched) {
    ObjectNode structure = Json.object().put("ok", true).set("data", tree(data));
    return new ToolResult(structure, text, dispatched, false, null, null);
  }

  static ToolResult of(Receipt receipt) {
    String text = ReceiptText.describe(receipt);
    return of(
        new Performed(
            receipt.dispatched(),
            receipt.steps(),
            receipt.replayed(),
            receipt.postcondition(),
            ReceiptText.button(receipt).orElse(null),
            receipt.warnings().isEmpty() ? null : String.join(" ", receipt.warnings())),
        text.contains("dispatched:") ? text : text + "\ndispatched: " + receipt.dispatched(),
        receipt.dispatched());
  }

  /**
   * Without the attempts, of which a wait makes dozens. The screen is added only if the trouble was
   * with an element: after any other, a read could restart the runner and lose its journal.
   */
  static ToolResult of(Failure failure) {
    ErrorReport error = ErrorReport.of(failure.with(facts -> facts.attempts(List.of())));
    String row = Objects.requireNonNullElse(failure.details().stepRow(), failure.row());
    return new ToolResult(
        Json.object().put("ok", false).set("error", tree(error)),
        failure.what() + "\ndispatched: " + failure.dispatched() + ". " + failure.hint(),
        failure.dispatched(),
        row.startsWith("element."),
        null,
        null);
  }

  /** The error of flows that have not passed. Their own steps' verdicts make up its verdict. */
  static ToolResult notPassed(Dispatched dispatched, String message) {
    String hint = "The run's folder has the verdict of every step. Another run repeats them all.";
    Object error =
        Map.of(
            "dispatched", dispatched, "code", "FLOW_NOT_PASSED", "message", message, "hint", hint);
    return new ToolResult(
        Json.object().put("ok", false).set("error", tree(error)),
        message + "\ndispatched: " + dispatched + ". " + hint,
        dispatched,
        false,
        null,
        null);
  }

  boolean ok() {
    return structure.path("ok").booleanValue();
  }

  ToolResult wantingScreen(boolean wanted) {
    return new ToolResult(structure, text, dispatched, wanted, screenText, base64Png);
  }

  ToolResult withImage(byte[] png) {
    String encoded = Base64.getEncoder().encodeToString(png);
    return new ToolResult(structure, text, dispatched, wantsScreen, screenText, encoded);
  }

  ToolResult withScreen(Object screen, String shown) {
    ObjectNode more = structure.deepCopy().set("screen", tree(screen));
    return new ToolResult(more, text, dispatched, false, shown, base64Png);
  }

  /** An error with what was done before it, in lines that come before its own. */
  ToolResult after(Object data, String lines) {
    ObjectNode more = structure.deepCopy().set("data", tree(data));
    return new ToolResult(
        more, lines + "\n" + text, dispatched, wantsScreen, screenText, base64Png);
  }

  /** With every text passed through a filter. */
  ToolResult filtered(UnaryOperator<String> filter) {
    return new ToolResult(
        (ObjectNode) filtered(structure, filter),
        filter.apply(text),
        dispatched,
        wantsScreen,
        screenText == null ? null : filter.apply(screenText),
        base64Png);
  }

  private static JsonNode filtered(JsonNode json, UnaryOperator<String> filter) {
    if (json.isObject()) {
      ObjectNode copy = Json.object();
      json.forEachEntry(
          (name, value) ->
              copy.set(name, name.equals("dispatched") ? value : filtered(value, filter)));
      return copy;
    }
    if (json.isArray()) {
      ArrayNode copy = JsonNodeFactory.instance.arrayNode();
      json.forEach(item -> copy.add(filtered(item, filter)));
      return copy;
    }
    return json.isTextual() ? TextNode.valueOf(filter.apply(json.textValue())) : json;
  }

  /** As MCP has it. The reports of cancelled calls come first. */
  ObjectNode toJson(List<CancelledCalls.Report> cancelled) {
    ObjectNode result = Json.object();
    ArrayNode content = result.putArray("content");
    if (base64Png != null) {
      content.addObject().put("type", "image").put("data", base64Png).put("mimeType", "image/png");
    }
    String reports =
        cancelled.stream().map(report -> report.text() + "\n\n").collect(Collectors.joining());
    content.addObject().put("type", "text").put("text", reports + text);
    if (screenText != null) {
      content.addObject().put("type", "text").put("text", screenText);
    }
    ObjectNode whole = structure.deepCopy();
    if (!cancelled.isEmpty()) {
      whole.set("cancelled", tree(cancelled));
    }
    // A client that gets a structure may show that alone, and leave out the image.
    if (base64Png == null) {
      result.set("structuredContent", whole);
    }
    return result.put("isError", !ok());
  }

  private static JsonNode tree(Object value) {
    return Json.mapper().valueToTree(value);
  }
}
