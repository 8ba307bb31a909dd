package dev.truetap.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Alert;
import dev.truetap.AppState;
import dev.truetap.CommandState;
import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.text.WireNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Turns the data of a read into its type. Data that lacks a needed field fails with {@code no}. */
public final class Replies {
  private Replies() {}

  public static Snapshot snapshot(Envelope.Ok reply) {
    return snapshot(reply, SnapshotOptions.ALL);
  }

  /** The snapshot with its tree cleaned. A raw one stays as it was sent, but for type names. */
  public static Snapshot snapshot(Envelope.Ok reply, SnapshotOptions options) {
    List<Node> nodes = reply.nodes();
    if (nodes == null) {
      throw unusable("nodes");
    }
    JsonNode frame = reply.data().path("keyboard").path("frame");
    Rect keyboard = frame.isObject() ? rect(frame, "width", "height") : null;
    boolean whole = options.scope() == null;
    boolean prompt = whole && !nodes.isEmpty() && nodes.get(0).type().equals("Alert");
    JsonNode surface = reply.data().path("systemSurface");
    String other = surface.isObject() ? surface.path("kind").asText("other") : null;
    // Only the usual backend lends labels and reverses the windows.
    boolean degraded =
        !reply.data().path("snapshotQuality").path("backend").asText("tree").equals("tree");
    return new Snapshot(
        options.raw() || degraded || prompt ? nodes : TreeCleaner.clean(nodes, whole),
        reply.data().path("truncated").asBoolean(),
        keyboard,
        prompt ? Snapshot.PROMPT : other,
        degraded);
  }

  public static Optional<Node> match(Envelope.Ok reply) {
    if (!found(reply)) {
      return Optional.empty();
    }
    List<Node> nodes = reply.nodes();
    if (nodes == null || nodes.isEmpty()) {
      throw unusable("nodes");
    }
    return Optional.of(nodes.get(0));
  }

  public static boolean found(Envelope.Ok reply) {
    return field(reply.data(), "found", JsonNode::isBoolean).booleanValue();
  }

  public static String text(Envelope.Ok reply) {
    return field(reply.data(), "text", JsonNode::isTextual).textValue();
  }

  public static byte[] screenshot(Envelope.Ok reply) {
    try {
      return Base64.getDecoder()
          .decode(field(reply.data(), "imageBase64", JsonNode::isTextual).textValue());
    } catch (IllegalArgumentException notBase64) {
      throw unusable("imageBase64");
    }
  }

  /** The runner puts the width and the height in {@code x2} and {@code y2}. */
  public static Rect viewport(Envelope.Ok reply) {
    return rect(reply.data(), "x2", "y2");
  }

  public static AppState appState(Envelope.Ok reply) {
    String state = field(reply.data(), "applicationState", JsonNode::isTextual).textValue();
    return WireNames.parse(AppState.class, state).orElse(AppState.UNKNOWN);
  }

  public static Alert alert(Envelope.Ok reply) {
    List<String> buttons = new ArrayList<>();
    reply.data().path("items").forEach(item -> buttons.add(item.asText()));
    return new Alert(field(reply.data(), "message", JsonNode::isTextual).textValue(), buttons);
  }

  public static CommandState state(Envelope.Ok reply) {
    Journal entry = Journal.of(reply.data()).orElseThrow(() -> unusable("lifecycleState"));
    // A fence always fails, under the id of a command that the journal had not heard of.
    boolean maybeFence =
        entry.state() == CommandState.FAILED && Request.FENCE_COMMAND.equals(entry.command());
    return maybeFence ? CommandState.NOT_ACCEPTED : entry.state();
  }

  public static Duration uptime(Envelope.Ok reply) {
    return Duration.ofMillis((long) number(reply.data(), "currentUptimeMs"));
  }

  private static Rect rect(JsonNode data, String width, String height) {
    return new Rect(
        number(data, "x"), number(data, "y"), number(data, width), number(data, height));
  }

  private static double number(JsonNode data, String name) {
    return field(data, name, JsonNode::isNumber).doubleValue();
  }

  private static JsonNode field(JsonNode data, String name, Predicate<JsonNode> usable) {
    JsonNode value = data.path(name);
    if (!usable.test(value)) {
      throw unusable(name);
    }
    return value;
  }

  private static Failure unusable(String field) {
    return Failure.of(
        Row.REPLY_READ_ONLY_UNUSABLE_DATA, "The runner's reply has no usable \"" + field + "\".");
  }
}
