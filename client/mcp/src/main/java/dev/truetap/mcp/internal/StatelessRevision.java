package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import reactor.core.publisher.Mono;

/** Serves revision 2026-07-28, in which every request stands alone, through the SDK's server. */
final class StatelessRevision implements McpFeature {
  private static final Duration TOOLS_STAY_FRESH = Duration.ofHours(1);

  private final BiFunction<JsonNode, JsonNode, CompletableFuture<ObjectNode>> callTool;
  private final McpServer server;

  /** The function takes the id and the params of a tool call. */
  StatelessRevision(
      String version, BiFunction<JsonNode, JsonNode, CompletableFuture<ObjectNode>> callTool) {
    this.callTool = callTool;
    this.server =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder("truetap", version).build())
            .instructions(Tools.INSTRUCTIONS)
            .jsonMapper(new JacksonMcpJsonMapper(Json.mapper()))
            .feature(this)
            .build();
  }

  static boolean isMeant(String method, JsonNode params) {
    return method.equals(McpSchema.METHOD_SERVER_DISCOVER)
        || params.path("_meta").has(McpSchema.MetaKeys.PROTOCOL_VERSION);
  }

  CompletableFuture<JsonNode> respond(JsonNode id, String method, JsonNode params) {
    JsonRpc.JSONRPCRequest request =
        new JsonRpc.JSONRPCRequest(method, plain(id), params.isObject() ? plain(params) : Map.of());
    return server
        .handle(McpTransportContext.create(Map.of("id", id)), request)
        .flatMap(StatelessRevision::lastMessage)
        .<JsonNode>map(Json.mapper()::valueToTree)
        .toFuture();
  }

  private static Mono<? extends JsonRpc.JSONRPCMessage> lastMessage(McpTransportResponse response) {
    if (response instanceof McpTransportResponse.Result result) {
      return Mono.just(result.response());
    }
    return response instanceof McpTransportResponse.Error error
        ? Mono.just(error.response())
        : ((McpTransportResponse.Streaming) response).messages().last();
  }

  private static Object plain(JsonNode json) {
    return Json.mapper().convertValue(json, Object.class);
  }

  @Override
  public Set<String> methods() {
    return Set.of(McpSchema.METHOD_TOOLS_LIST, McpSchema.METHOD_TOOLS_CALL);
  }

  @Override
  public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {
    capabilities.tools(false);
  }

  @Override
  public Mono<McpAsyncResponse<McpSchema.Result>> handle(McpRequestContext request, Object given) {
    JsonNode params = Json.mapper().valueToTree(given);
    if (request.method().equals(McpSchema.METHOD_TOOLS_LIST)) {
      return Mono.fromSupplier(() -> Protocol.listTools(params))
          .map(list -> list.put("ttlMs", TOOLS_STAY_FRESH.toMillis()).put("cacheScope", "public"))
          .map(list -> complete(list, McpSchema.ListToolsResult.class));
    }
    JsonNode id = (JsonNode) request.transportContext().get("id");
    return Mono.fromFuture(() -> callTool.apply(id, params))
        .map(result -> complete(result, McpSchema.CallToolResult.class));
  }

  private static McpAsyncResponse<McpSchema.Result> complete(
      ObjectNode result, Class<? extends McpSchema.Result> type) {
    return McpAsyncResponse.result(
        Json.mapper().convertValue(result.put("resultType", "complete"), type));
  }
}
