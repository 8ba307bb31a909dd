package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One tool.
 *
 * @param own its arguments, without those that its kind gives it
 * @param plan checks the arguments, sends nothing, and returns the work
 */
record Tool(
    String name,
    Kind kind,
    String description,
    List<Parameter> own,
    Function<ToolArguments, Body> plan) {
  /** What a tool can do, which decides its hints and its shared arguments. */
  enum Kind {
    /** Only reads a simulator. */
    READ(Parameter.TIMEOUT, Parameter.DEVICE),
    /** Makes one change to the app or the simulator. */
    ACTION(
        Parameter.KEY,
        Parameter.POSTCONDITION,
        Parameter.SCREEN,
        Parameter.TIMEOUT,
        Parameter.DEVICE),
    /** Makes any number of changes. */
    SERIES(Parameter.SCREEN, Parameter.DEVICE),
    /** Changes only the server and its records. */
    HOUSEKEEPING(Parameter.DEVICE);

    @SuppressWarnings("ImmutableEnumChecker") // The list is immutable, and so are its records.
    private final List<Parameter> shared;

    Kind(Parameter... shared) {
      this.shared = List.of(shared);
    }
  }

  /** The work of one call. */
  interface Body {
    ToolResult run(ToolContext context) throws IOException, InterruptedException;
  }

  /** A tool whose arguments stand for one action on the app. */
  static Tool acting(
      String name,
      String description,
      List<Parameter> own,
      Function<ToolArguments, Function<Device, Receipt>> plan) {
    return new Tool(
        name,
        Kind.ACTION,
        description,
        own,
        plan.andThen(action -> context -> context.act(action)));
  }

  /** Whether it can change the app or the simulator. */
  boolean acts() {
    return kind == Kind.ACTION || kind == Kind.SERIES;
  }

  List<Parameter> parameters() {
    return Stream.concat(own.stream(), kind.shared.stream()).toList();
  }

  /** As MCP lists it. */
  ObjectNode describe() {
    ObjectNode tool = Json.object().put("name", name).put("description", description);
    ObjectNode input = tool.putObject("inputSchema").put("type", "object");
    for (Parameter parameter : parameters()) {
      input.withObjectProperty("properties").set(parameter.name(), parameter.schema());
      if (parameter.required()) {
        input.withArrayProperty("required").add(parameter.name());
      }
    }
    input.put("additionalProperties", false);
    if (!name.equals("screenshot")) {
      // It admits an error as well, since some clients check that against it too.
      ObjectNode output = tool.putObject("outputSchema").put("type", "object");
      output.putObject("properties").putObject("ok").put("type", "boolean");
      output.putArray("required").add("ok");
    }
    tool.putObject("annotations")
        .put("readOnlyHint", kind == Kind.READ)
        .put("destructiveHint", acts())
        .put("idempotentHint", !acts());
    return tool;
  }
}
