package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/**
 * MCP's stdio transport: one JSON-RPC message a line. The SDK's own does not act on {@code
 * notifications/cancelled}, so a cancelled tap would still be made.
 */
final class StdioLines implements McpServerTransportProvider {
  private static final Logger LOG = LoggerFactory.getLogger(StdioLines.class);
  private static final int MAX_LINE_BYTES = 16 * 1024 * 1024;

  private final McpJsonMapper mapper;
  private final InputStream in;
  private final PrintStream out;
  private final Map<JsonNode, Disposable> open = new ConcurrentHashMap<>();
  private @Nullable McpServerSession session;

  StdioLines(McpJsonMapper mapper, InputStream in, PrintStream out) {
    this.mapper = mapper;
    this.in = new BufferedInputStream(in);
    this.out = out;
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(new Outbound());
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return Objects.requireNonNull(session).sendNotification(method, params);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  /** Hands each message to the session in its turn. A last line without its end counts too. */
  void readToEnd() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next;
    do {
      next = in.read();
      if (next < 0 || next == '\n') {
        receive(line.toByteArray());
        line = new ByteArrayOutputStream();
      } else if (line.size() <= MAX_LINE_BYTES) {
        line.write(next);
      }
    } while (next >= 0);
  }

  /** The refusals quote nothing, since a line can hold a password. */
  private void receive(byte[] line) {
    JsonNode json;
    try {
      if (line.length > MAX_LINE_BYTES) {
        throw new IOException("too long");
      }
      json = Json.tree(line);
    } catch (IOException e) {
      refuse(NullNode.instance, McpSchema.ErrorCodes.PARSE_ERROR, "Not JSON, or over 16 MiB.");
      return;
    }
    if (json.isMissingNode()) {
      return;
    }
    if (json.path("method").asText().equals("notifications/cancelled")) {
      Optional.ofNullable(open.get(json.path("params").path("requestId")))
          .ifPresent(Disposable::dispose);
      return;
    }
    JsonNode id = json.path("id");
    try {
      handle(McpSchema.deserializeJsonRpcMessage(mapper, Json.text(json)), id);
    } catch (IOException | RuntimeException e) {
      refuse(
          id.isValueNode() ? id : NullNode.instance,
          McpSchema.ErrorCodes.INVALID_REQUEST,
          "Not a JSON-RPC message.");
    }
  }

  private void handle(McpSchema.JSONRPCMessage message, JsonNode id) {
    Disposable.Swap handling = Disposables.swap();
    if (message instanceof McpSchema.JSONRPCRequest) {
      open.put(id, handling);
    }
    handling.update(
        Objects.requireNonNull(session)
            .handle(message)
            .doFinally(signal -> open.remove(id, handling))
            .subscribe(done -> {}, e -> LOG.error("A message failed: {}", e.getClass().getName())));
  }

  private void refuse(JsonNode id, int code, String why) {
    ObjectNode reply = Json.object().put("jsonrpc", McpSchema.JSONRPC_VERSION);
    reply.set("id", id);
    reply.putObject("error").put("code", code).put("message", why);
    write(reply);
  }

  private synchronized void write(Object message) {
    out.writeBytes(Json.bytes(message));
    out.write('\n');
    out.flush();
  }

  private final class Outbound implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
      return Mono.fromRunnable(() -> write(message));
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return mapper.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
