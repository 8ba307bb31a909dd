package dev.truetap.internal.trace;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.truetap.Node;
import dev.truetap.Secret;
import dev.truetap.Snapshot;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.mask.Masker;
import dev.truetap.internal.operation.Catalogue;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Operation;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** An operation's arguments as a trace keeps them. */
final class ArgumentsWithoutSecrets {
  /** Leaves these values in the tree as they are, so that they can be told from plain text. */
  private static final JsonSerializer<Object> AS_OBJECT =
      new JsonSerializer<>() {
        @Override
        public void serialize(Object value, JsonGenerator out, SerializerProvider all)
            throws IOException {
          out.writeEmbeddedObject(value);
        }
      };

  private static final ObjectMapper MAPPER =
      Catalogue.mapper()
          .copy()
          .registerModule(
              new SimpleModule("trace")
                  .addSerializer(Secret.class, AS_OBJECT)
                  .addSerializer(Snapshot.class, AS_OBJECT)
                  .addSerializer(Node.class, AS_OBJECT)
                  .addSerializer(Aiming.Chooser.class, AS_OBJECT));

  private ArgumentsWithoutSecrets() {}

  /** Also adds what a mutation gives the app in secret to the texts that are hidden. */
  static JsonNode of(Operation<?> operation, Masker typed, UnaryOperator<String> hide) {
    JsonNode tree = MAPPER.valueToTree(operation);
    if (operation instanceof Operation.Mutation) {
      learn(tree, typed);
    }
    if (operation instanceof InputOperations.Raw raw && raw.fieldsJson() != null) {
      try {
        Json.tree(Json.encode(raw.fieldsJson().reveal()))
            .findValuesAsText("text")
            .forEach(text -> typed.hide(text, TraceLine.HIDDEN));
      } catch (IOException notJson) {
        // The call refuses such fields, and so types nothing.
      }
    }
    return shown(tree, hide);
  }

  private static void learn(JsonNode value, Masker typed) {
    if (value instanceof POJONode held
        && held.getPojo() instanceof Secret secret
        && secret.reveal() != null) {
      typed.hide(secret.reveal(), TraceLine.HIDDEN);
      secret.reveal().lines().forEach(line -> typed.hide(line, TraceLine.HIDDEN));
    }
    value.forEach(inner -> learn(inner, typed));
  }

  private static JsonNode shown(JsonNode value, UnaryOperator<String> hide) {
    if (value instanceof POJONode held) {
      return held.getPojo() instanceof Secret secret
          ? TextNode.valueOf(secret.toString())
          : NullNode.getInstance();
    }
    if (value instanceof ObjectNode fields) {
      fields.properties().forEach(field -> field.setValue(shown(field.getValue(), hide)));
      fields.removeNulls();
    } else if (value instanceof ArrayNode items) {
      for (int i = 0; i < items.size(); i++) {
        items.set(i, shown(items.get(i), hide));
      }
    }
    return value.isTextual() ? TextNode.valueOf(hide.apply(value.textValue())) : value;
  }
}
