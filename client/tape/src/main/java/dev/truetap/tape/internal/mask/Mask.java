package dev.truetap.tape.internal.mask;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.truetap.internal.mask.SecretText;
import dev.truetap.tape.internal.format.RunnerJson;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The texts that a program has typed so far. It hides them wherever they come back, and reveals
 * them again from what the replayed program types: the tape holds neither a text nor a hash of it.
 * Immutable.
 */
public final class Mask {
  /**
   * A {@code type} reply's copies of the field, which may hold the text garbled past recognition.
   */
  private static final Set<String> ECHOES = Set.of("requested", "before", "after");

  private static final String WITHHELD = "(masked)";

  private static final Set<String> FIELD_VALUES = Set.of("value", "text");

  /** The protocol's own words, which no typing can reach. */
  private static final Set<String> VOCABULARY =
      Set.of(
          "command",
          "commandId",
          "statusCommandId",
          "appBundleId",
          "selectorKey",
          "textEntryMode",
          "action",
          "direction",
          "orientation",
          "kind",
          "type",
          "code",
          "verification",
          "applicationState",
          "lifecycleState",
          "lifecycleCommand",
          "truetapRole",
          "truetapWitnessFor",
          "lifecycleErrorCode",
          "imageBase64");

  private final boolean on;
  private final List<SecretText> inOrder;
  private final List<SecretText> longestFirst;

  private Mask(boolean on, List<SecretText> inOrder) {
    this.on = on;
    this.inOrder = inOrder;
    this.longestFirst =
        inOrder.stream().sorted(Comparator.comparingInt(typed -> -typed.text().length())).toList();
  }

  /** The mask at the start of a run. One that is not {@code on} changes nothing. */
  public static Mask start(boolean on) {
    return new Mask(on, List.of());
  }

  /** This mask, with the text that {@code request} types, if any. */
  public Mask with(TapeRequest request) {
    String text = request.json().path("text").asText("");
    // Return, tab and delete are keys rather than text.
    if (!on
        || !request.traits().carriesText()
        || text.chars().allMatch(Character::isISOControl)
        || inOrder.stream().anyMatch(typed -> typed.text().equals(text))) {
      return this;
    }
    SecretText typed = new SecretText(inOrder.size() + 1, text);
    return new Mask(true, Stream.concat(inOrder.stream(), Stream.of(typed)).toList());
  }

  public TapeRequest hide(TapeRequest request) {
    return on ? new TapeRequest(rewrite("", request.json(), this::hide)) : request;
  }

  public TapeOutcome hide(TapeOutcome outcome) {
    if (!on) {
      return outcome;
    }
    if (outcome instanceof TapeOutcome.Reply reply) {
      return new TapeOutcome.Reply(reply.http(), rewrite("", reply.body(), this::hide));
    }
    TapeOutcome.Fault fault = (TapeOutcome.Fault) outcome;
    return new TapeOutcome.Fault(
        fault.cause(), Placeholder.mask(fault.detail(), longestFirst, false));
  }

  private Optional<String> hide(String name, String string) {
    if (ECHOES.contains(name)) {
      return Optional.of(Placeholder.mask(string, longestFirst, true)).filter(Placeholder::isAllOf);
    }
    return Optional.of(Placeholder.mask(string, longestFirst, FIELD_VALUES.contains(name)));
  }

  /**
   * The same for the outcome of a command that types, or of a status probe about one. Its error
   * message is left out, as it can quote the text garbled past recognition.
   */
  public TapeOutcome hideTyping(TapeOutcome outcome) {
    TapeOutcome hidden = hide(outcome);
    if (on && hidden instanceof TapeOutcome.Reply reply) {
      if (reply.body().path("error") instanceof ObjectNode error) {
        error.put("message", WITHHELD).remove("hint");
      }
      if (reply.data() instanceof ObjectNode data && data.has("lifecycleErrorMessage")) {
        data.put("lifecycleErrorMessage", WITHHELD)
            .remove(List.of("lifecycleErrorHint", "lifecycleResponseJson"));
      }
    }
    return hidden;
  }

  public TapeOutcome reveal(TapeOutcome outcome) {
    if (on && outcome instanceof TapeOutcome.Reply reply) {
      return new TapeOutcome.Reply(
          reply.http(),
          rewrite(
              "", reply.body(), (name, string) -> Optional.of(Placeholder.fill(string, inOrder))));
    }
    return outcome;
  }

  /** Copies a tree with each free string changed, or left out where the change gives none. */
  private static JsonNode rewrite(
      String name, JsonNode node, BiFunction<String, String, Optional<String>> change) {
    if (node.isArray()) {
      ArrayNode copy = JsonNodeFactory.instance.arrayNode();
      node.forEach(item -> copy.add(rewrite("", item, change)));
      return copy;
    }
    if (node.isTextual() && !VOCABULARY.contains(name)) {
      return change
          .apply(name, node.textValue())
          .<JsonNode>map(TextNode::new)
          .orElseGet(JsonNodeFactory.instance::missingNode);
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode copy = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      JsonNode value =
          RunnerJson.retainedReply(field)
              .<JsonNode>map(reply -> new TextNode(rewrite("", reply, change).toString()))
              .orElseGet(() -> rewrite(field.getKey(), field.getValue(), change));
      if (!value.isMissingNode()) {
        copy.set(field.getKey(), value);
      }
    }
    return copy;
  }
}
