package dev.truetap.mcp.internal;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Traits;
import dev.truetap.internal.io.Json;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * One tool.
 *
 * @param sends the commands that it may send, whose traits decide its hints and whether it has a
 *     key
 * @param own its arguments, without those that all tools share
 * @param data the JSON types of its result's fields; empty if it has no structured result
 */
record Tool(
    String name,
    String description,
    List<Traits> sends,
    List<Parameter> own,
    List<Parameter> data,
    BiFunction<Device, ToolArguments, CallToolResult> body) {
  static List<Traits> sending(String... commands) {
    return Stream.of(commands).map(command -> Traits.of(command, Json.object())).toList();
  }

  /** A tool that makes one mutating call. */
  static Tool acting(
      String name,
      String description,
      List<Traits> sends,
      List<Parameter> own,
      BiFunction<Device, ToolArguments, Receipt> call) {
    return new Tool(
        name, description, sends, own, ToolResults.RECEIPT, call.andThen(ToolResults::of));
  }

  boolean mutating() {
    return sends.stream().anyMatch(Traits::mutating);
  }

  List<Parameter> parameters() {
    List<Parameter> all = new ArrayList<>(own);
    if (mutating()) {
      all.addAll(List.of(Parameter.KEY, Parameter.POSTCONDITION));
    }
    all.add(Parameter.TIMEOUT);
    return all;
  }

  McpSchema.Tool describe() {
    McpSchema.Tool.Builder tool =
        McpSchema.Tool.builder(
                name, asMap(objectOf(parameters()).put("additionalProperties", false)))
            .description(description)
            .annotations(
                McpSchema.ToolAnnotations.builder()
                    .readOnlyHint(!mutating())
                    .destructiveHint(mutating())
                    .idempotentHint(!mutating())
                    .build());
    return (data.isEmpty() ? tool : tool.outputSchema(asMap(outputSchema()))).build();
  }

  /** It admits an error as well, since some clients check that against it too. */
  private ObjectNode outputSchema() {
    ObjectNode schema =
        objectOf(List.of(Parameter.of("ok", Parameter.Kind.BOOLEAN, "Else see error.").needed()));
    schema.withObjectProperty("properties").set("data", objectOf(data));
    schema.withObjectProperty("properties").set("error", objectOf(ToolResults.ERROR));
    return schema;
  }

  private static ObjectNode objectOf(List<Parameter> fields) {
    ObjectNode schema = Json.object().put("type", "object");
    for (Parameter field : fields) {
      schema.withObjectProperty("properties").set(field.name(), field.schema());
      if (field.required()) {
        schema.withArrayProperty("required").add(field.name());
      }
    }
    return schema;
  }

  /** The form in which the SDK takes JSON. */
  static Map<String, Object> asMap(Object json) {
    return Json.mapper().convertValue(json, new TypeReference<LinkedHashMap<String, Object>>() {});
  }
}
