package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Routes JSON-RPC messages, and speaks the revisions of MCP that begin with a handshake.
 *
 * <p>The SDK's server for those revisions is not used. It holds a call that comes before the
 * handshake and performs it later, and it ignores cancellation, so both can tap when nobody waits.
 * No refusal here quotes the message, which can hold a password.
 */
@SuppressWarnings(
    "FutureReturnValueIgnored") // A reply is made of every failure, before it is sent.
final class Protocol {
  /** The newest first. */
  static final List<String> HANDSHAKE_REVISIONS =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

  private static final String REVISION_WITH_BATCHES = "2025-03-26";

  private final String version;
  private final Consumer<JsonNode> out;
  private final CallQueue queue;
  private final StatelessRevision stateless;

  /** The replies that are still to come. Null stands for none, as after a cancellation. */
  private final Map<JsonNode, CompletableFuture<@Nullable JsonNode>> open =
      new ConcurrentHashMap<>();

  private @Nullable String revision;

  Protocol(String version, Consumer<JsonNode> out, CallQueue queue) {
    this.version = version;
    this.out = out;
    this.queue = queue;
    this.stateless = new StatelessRevision(version, (id, params) -> callTool(id, params, true));
  }

  /** Called by one thread, for each line in its turn. */
  void receive(byte[] line) {
    JsonNode json = parse(line);
    if (json == null) {
      out.accept(errorWithoutId(ErrorCodes.PARSE_ERROR, "Not JSON, or over 16 MiB."));
    } else if (json.isArray() && !json.isEmpty() && REVISION_WITH_BATCHES.equals(revision)) {
      answerBatch(json);
    } else if (!json.isMissingNode()) {
      answer(json).thenAccept(reply -> Optional.ofNullable(reply).ifPresent(out));
    }
  }

  private static @Nullable JsonNode parse(byte[] line) {
    try {
      return line.length > StdioLines.MAX_LINE_BYTES ? null : Json.tree(line);
    } catch (IOException e) {
      return null;
    }
  }

  private void answerBatch(JsonNode messages) {
    CompletableFuture<ArrayNode> all =
        CompletableFuture.completedFuture(JsonNodeFactory.instance.arrayNode());
    for (JsonNode message : messages) {
      all =
          all.thenCombine(
              answer(message), (replies, reply) -> reply == null ? replies : replies.add(reply));
    }
    all.thenAccept(
        replies -> {
          if (!replies.isEmpty()) {
            out.accept(replies);
          }
        });
  }

  private CompletableFuture<@Nullable JsonNode> answer(JsonNode message) {
    JsonNode id = message.path("id");
    boolean hasId = id.isTextual() || id.isIntegralNumber();
    boolean valid = "2.0".equals(message.path("jsonrpc").textValue());
    if (valid && !message.has("method") && (message.has("result") || message.has("error"))) {
      return CompletableFuture.completedFuture(null); // A response is never answered.
    }
    if (!valid || !message.path("method").isTextual() || (!hasId && message.has("id"))) {
      String why =
          "Not a JSON-RPC 2.0 request with a method, and a string or an integer as its id.";
      return CompletableFuture.completedFuture(
          hasId
              ? error(id, ErrorCodes.INVALID_REQUEST, why)
              : errorWithoutId(ErrorCodes.INVALID_REQUEST, why));
    }
    String method = message.path("method").textValue();
    if (!hasId) {
      if (method.equals("notifications/cancelled")) {
        cancel(message.path("params").path("requestId"));
      }
      return CompletableFuture.completedFuture(null);
    }
    CompletableFuture<@Nullable JsonNode> reply = new CompletableFuture<>();
    if (open.putIfAbsent(id, reply) != null) {
      return CompletableFuture.completedFuture(
          error(id, ErrorCodes.INVALID_REQUEST, "A request with this id is still open."));
    }
    respond(id, method, message.path("params"))
        .exceptionally(
            thrown -> error(id, ErrorCodes.INTERNAL_ERROR, "The server itself has failed."))
        .thenAccept(
            response -> {
              open.remove(id, reply);
              reply.complete(response);
            });
    return reply;
  }

  private void cancel(JsonNode id) {
    queue.cancel(id);
    Optional.ofNullable(open.remove(id)).ifPresent(reply -> reply.complete(null));
  }

  private CompletableFuture<JsonNode> respond(JsonNode id, String method, JsonNode params) {
    try {
      if (!params.isMissingNode() && !params.isNull() && !params.isObject()) {
        throw McpException.invalidParams("params must be an object.");
      }
      if (method.equals("ping")) {
        return CompletableFuture.completedFuture(success(id, Json.object()));
      }
      if (!method.equals("initialize") && StatelessRevision.isMeant(method, params)) {
        return stateless.respond(id, method, params);
      }
      return result(id, method, params).thenApply(result -> success(id, result));
    } catch (McpException refusal) {
      return CompletableFuture.completedFuture(
          error(id, refusal.error().code(), refusal.error().message()));
    }
  }

  private CompletableFuture<ObjectNode> result(JsonNode id, String method, JsonNode params) {
    if (method.equals("initialize")) {
      return CompletableFuture.completedFuture(initialize(params));
    }
    if (revision == null) {
      // The stateless revision prescribes this code for a request without its _meta.
      throw McpException.invalidParams(
          "This request was dropped, and will not be performed. Send initialize first, or put the"
              + " protocol version and the client's capabilities in params._meta.");
    }
    return switch (method) {
      case "tools/list" -> CompletableFuture.completedFuture(listTools(params));
      case "tools/call" -> callTool(id, params, false);
      default ->
          throw new McpException(
              ErrorCodes.METHOD_NOT_FOUND, "There is no method " + Printable.of(method, 60) + ".");
    };
  }

  private ObjectNode initialize(JsonNode params) {
    if (revision != null) {
      throw new McpException(ErrorCodes.INVALID_REQUEST, "The handshake has been made already.");
    }
    String wanted = params.path("protocolVersion").textValue();
    if (wanted == null
        || !params.path("capabilities").isObject()
        || !params.path("clientInfo").isObject()) {
      throw McpException.invalidParams(
          "initialize needs the string protocolVersion, and the objects capabilities and clientInfo.");
    }
    revision = HANDSHAKE_REVISIONS.contains(wanted) ? wanted : HANDSHAKE_REVISIONS.get(0);
    ObjectNode result = Json.object().put("protocolVersion", revision);
    result.putObject("capabilities").putObject("tools").put("listChanged", false);
    result.putObject("serverInfo").put("name", "truetap").put("version", version);
    return result.put("instructions", Tools.INSTRUCTIONS);
  }

  static ObjectNode listTools(JsonNode params) {
    if (params.hasNonNull("cursor")) {
      throw McpException.invalidParams("The list of tools has one page, so no cursor is valid.");
    }
    ObjectNode result = Json.object();
    Tools.all().stream().map(Tool::describe).forEach(result.putArray("tools")::add);
    return result;
  }

  private CompletableFuture<ObjectNode> callTool(JsonNode id, JsonNode params, boolean alone) {
    String name = params.path("name").textValue();
    if (name == null) {
      throw McpException.invalidParams("params.name must be the name of a tool.");
    }
    Tool tool =
        Tools.named(name)
            .orElseThrow(
                () ->
                    McpException.invalidParams("There is no tool " + Printable.of(name, 60) + "."));
    JsonNode arguments = params.hasNonNull("arguments") ? params.path("arguments") : Json.object();
    if (!arguments.isObject()) {
      throw McpException.invalidParams("params.arguments must be an object.");
    }
    JsonNode token = params.path("_meta").path("progressToken");
    if (!token.isMissingNode() && !token.isNull() && !token.isTextual() && !token.isNumber()) {
      throw McpException.invalidParams("A progress token must be a string or a number.");
    }
    return queue.submit(new ToolCall(id, tool, arguments, alone, progress(token)));
  }

  private Consumer<String> progress(JsonNode token) {
    if (!token.isTextual() && !token.isNumber()) {
      return message -> {};
    }
    AtomicInteger count = new AtomicInteger();
    return message -> {
      ObjectNode note = Json.object().put("jsonrpc", "2.0").put("method", "notifications/progress");
      ObjectNode params = note.putObject("params");
      params.set("progressToken", token);
      params.put("progress", count.incrementAndGet()).put("message", message);
      out.accept(note);
    };
  }

  private static JsonNode success(JsonNode id, JsonNode result) {
    return Json.object().put("jsonrpc", "2.0").<ObjectNode>set("id", id).set("result", result);
  }

  private static ObjectNode error(JsonNode id, int code, String why) {
    ObjectNode reply = Json.object().put("jsonrpc", "2.0").set("id", id);
    reply.putObject("error").put("code", code).put("message", why);
    return reply;
  }

  /** JSON-RPC has a null id here. Since 2025-11-25, MCP has none. */
  private ObjectNode errorWithoutId(int code, String why) {
    ObjectNode reply = error(NullNode.instance, code, why);
    return revision == null || revision.equals(HANDSHAKE_REVISIONS.get(0))
        ? reply.without("id")
        : reply;
  }
}
