package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.mcp.internal.Server;
import dev.truetap.mcp.internal.SimulatorSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The rows of the MCP server, which is served here over a pair of streams. */
final class AgentDrivers {
  private static final String TAP =
      "{'jsonrpc':'2.0','id':%s,'method':'tools/call','params':{'name':'tap','arguments':{'selector':'id=help','screen':'none'}}}";

  private AgentDrivers() {}

  static List<Driver> all() {
    return List.of(
        Driver.of(Row.CANCELLED_CALL_UNREPORTED, NO)
            .sends("tap", 0)
            .by(AgentDrivers::retryBlindly));
  }

  /** A tap's answer crosses its cancellation, and the tap is asked for again. */
  private static void retryBlindly(Scene scene) throws IOException {
    ByteArrayOutputStream answers = new ByteArrayOutputStream();
    List<String> turns =
        List.of(
            "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-11-25','capabilities':{},'clientInfo':{}}}",
            TAP.formatted(1),
            "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':1}}\n"
                + TAP.formatted(2),
            "");
    InputStream requests =
        new InputStream() {
          private int turn;
          private InputStream rest = InputStream.nullInputStream();

          @Override
          public int read() {
            throw new UnsupportedOperationException("It is read in blocks.");
          }

          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            if (rest.available() == 0 && turn < turns.size()) {
              Scene.await(() -> answers.toString(UTF_8).lines().count() == turn);
              if (turn == 2) {
                scene.mark(); // The verdict is about the retry alone.
              }
              rest =
                  new ByteArrayInputStream(
                      (turns.get(turn++).replace('\'', '"') + "\n").getBytes(UTF_8));
            }
            return rest.read(into, offset, length);
          }
        };
    Server.serve(
        new Server.Host(
            "0",
            scene.folder(),
            new Attached(scene.attaching()),
            Map.of(),
            Duration.ofSeconds(5),
            note -> {}),
        requests,
        new PrintStream(answers, true, UTF_8));
    JsonNode error =
        Json.tree(answers.toString(UTF_8).lines().toList().get(2).getBytes(UTF_8))
            .at("/result/structuredContent/error");
    if (error.isObject()) {
      throw Failure.of(new Row(error.path("row").asText()), error.path("message").asText());
    }
  }

  private record Attached(Truetap settings) implements SimulatorSource {
    @Override
    public List<Target> defaults() {
      return List.of(Target.stub());
    }

    @Override
    public List<Offer> offers() {
      return List.of();
    }

    @Override
    public Truetap builder(Target ignored) {
      return settings;
    }
  }
}
