package dev.truetap.tape.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.CallObserver;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeExchange;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.mask.ExchangeMasker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A listener that keeps one device's exchanges in memory, so that a tape can be written if the work
 * fails. It needs no proxy, and so suits devices that run side by side.
 */
public final class TapeCapture implements CallObserver {
  private static final long MAX_BYTES = 64L * 1024 * 1024;

  /** The fields that hold the protocol's own words, or an image, and never the app's text. */
  private static final Set<String> NO_TEXT =
      Set.of(
          "command",
          "commandId",
          "statusCommandId",
          "appBundleId",
          "type",
          "kind",
          "code",
          "selectorKey",
          "lifecycleState",
          "imageBase64");

  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and never leaves this class.
  private record Held(long atMs, long tookMs, byte[] request, Outcome outcome) {}

  private final List<Held> held = new ArrayList<>();
  private boolean capturing;
  private long beganNanos;
  private long bytes;

  /** Forgets what was captured, and captures from now on. */
  public synchronized void start() {
    stop();
    capturing = true;
    beganNanos = System.nanoTime();
  }

  public synchronized void stop() {
    capturing = false;
    held.clear();
    bytes = 0;
  }

  @Override
  public synchronized void onExchange(Request request, String id, Outcome outcome, Duration took) {
    // A replay has one route. A command that never left by one would read there as a second send.
    if (!capturing
        || (outcome instanceof Outcome.NotWritten && !request.command().equals("status"))) {
      return;
    }
    byte[] body = request.body(id);
    bytes += body.length + (outcome instanceof Outcome.Replied reply ? reply.body().capacity() : 0);
    if (bytes > MAX_BYTES) {
      held.clear();
    } else {
      long endMs = Duration.ofNanos(System.nanoTime() - beganNanos).toMillis();
      held.add(new Held(Math.max(0, endMs - took.toMillis()), took.toMillis(), body, outcome));
    }
  }

  /**
   * Writes what was captured as a masked tape. If nothing was sent, there is none.
   *
   * @param exit the status that the failed work gives its program
   * @param hide takes out of a text what must be hidden beyond typed text
   * @throws IOException if the tape cannot be written, or the exchanges were over the limit
   */
  public synchronized void write(
      Path path, ExecutorDevice device, int exit, UnaryOperator<String> hide) throws IOException {
    if (bytes > MAX_BYTES) {
      throw new IOException("its requests and replies are over the limit of 64 MiB");
    }
    if (held.isEmpty()) {
      return;
    }
    ExchangeMasker masker = new ExchangeMasker(true);
    try (TapeWriter tape =
        TapeWriter.create(
            path, new Tape.Header(true, device.options().app(), device.executor().hasSimctl()))) {
      String answered = "";
      for (Held one : held) {
        TapeRequest request = new TapeRequest(Json.tree(one.request()));
        // Whether a client leaves a witness, or asks while a reply is slow, depends on its timing.
        if (request.kind() == TapeRequest.Kind.WITNESS
            || (request.kind().followsUp() && request.subjectId().equals(answered))) {
          continue;
        }
        if (!request.kind().isProbe()) {
          answered = one.outcome() instanceof Outcome.Replied ? request.subjectId() : "";
        }
        TapeExchange masked =
            masker
                .before(request)
                .apply(
                    new TapeExchange(
                        one.atMs(), one.tookMs(), request, LiveRunner.outcome(one.outcome())));
        TapeOutcome outcome =
            masked.outcome() instanceof TapeOutcome.Reply reply
                ? new TapeOutcome.Reply(reply.http(), hidden(reply.body(), hide))
                : masked.outcome();
        tape.append(
            new TapeExchange(
                one.atMs(),
                one.tookMs(),
                new TapeRequest(hidden(masked.request().json(), hide)),
                outcome));
      }
      tape.end(new Ending(exit));
    } catch (TapeException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static JsonNode hidden(JsonNode value, UnaryOperator<String> hide) {
    if (value instanceof ObjectNode fields) {
      ObjectNode copy = Json.object();
      fields
          .properties()
          .forEach(
              field ->
                  copy.set(
                      field.getKey(),
                      NO_TEXT.contains(field.getKey())
                          ? field.getValue()
                          : hidden(field.getValue(), hide)));
      return copy;
    }
    if (value instanceof ArrayNode items) {
      return items.arrayNode().addAll(items.valueStream().map(item -> hidden(item, hide)).toList());
    }
    return value.isTextual() ? TextNode.valueOf(hide.apply(value.textValue())) : value;
  }
}
