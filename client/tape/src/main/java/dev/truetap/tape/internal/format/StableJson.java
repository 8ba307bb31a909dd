package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.wire.Request;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The part of a request or a reply that is the same in every run: no ids, clocks or scratch paths,
 * fields in order, and one spelling for each number.
 */
public final class StableJson {
  private static final Set<String> VOLATILE_IN_REQUESTS =
      Set.of(
          "commandId",
          "statusCommandId",
          "timeoutMs",
          "outPath",
          "synthesized",
          Request.OPTIONAL,
          Request.WITNESS_FOR);
  private static final Set<String> VOLATILE_IN_REPLIES =
      Set.of("commandId", "runnerMainThreadBusy");

  private StableJson() {}

  static JsonNode request(JsonNode request) {
    return without(request, VOLATILE_IN_REQUESTS::contains);
  }

  /** Faults are told apart by their cause alone. */
  public static JsonNode outcome(TapeOutcome outcome) {
    if (outcome instanceof TapeOutcome.Reply reply) {
      return without(
          reply.body(), name -> VOLATILE_IN_REPLIES.contains(name) || name.endsWith("UptimeMs"));
    }
    return Json.object().put("fault", ((TapeOutcome.Fault) outcome).cause().word());
  }

  /** Equal for two outcomes exactly when their stable parts are. */
  public static String digest(TapeOutcome outcome) {
    return Digests.sha256(Json.text(outcome(outcome)));
  }

  private static JsonNode without(JsonNode node, Predicate<String> dropped) {
    if (node.isArray()) {
      ArrayNode copy = JsonNodeFactory.instance.arrayNode();
      node.forEach(item -> copy.add(without(item, dropped)));
      return copy;
    }
    if (!node.isObject()) {
      return node.isNumber() ? number(node) : node;
    }
    Map<String, JsonNode> fields = new TreeMap<>();
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      if (!dropped.test(field.getKey()) && !field.getValue().isNull()) {
        JsonNode value = RunnerJson.retainedReply(field).orElse(field.getValue());
        fields.put(field.getKey(), without(value, dropped));
      }
    }
    return Json.object().setAll(fields);
  }

  private static JsonNode number(JsonNode number) {
    double value = number.doubleValue();
    boolean whole = Math.abs(value) < 1e15 && value == Math.rint(value);
    return whole ? JsonNodeFactory.instance.numberNode((long) value) : number;
  }
}
