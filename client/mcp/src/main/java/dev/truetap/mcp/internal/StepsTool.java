package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.operation.Verdicts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tool that makes several calls of other tools in a row. */
final class StepsTool {
  private static final int MOST_STEPS = 50;

  private static final Parameter STEPS =
      Parameter.of(
              "steps",
              Parameter.Kind.ARRAY,
              "Each has tool and that tool's arguments: {\"tool\":\"tap\",\"selector\":\"id=pay\"}.")
          .needed();

  static final Tool TOOL =
      new Tool(
          "steps",
          Tool.Kind.SERIES,
          "Perform up to 50 actions and wait_for checks in one call. It stops at the first failure"
              + " and says which were performed. Repeated with its key, it goes on where it stopped.",
          List.of(STEPS, Parameter.KEY),
          StepsTool::plan);

  private record Step(ToolArguments arguments, Tool.Body body) {}

  /** How one step has ended. */
  private record Ended(String tool, boolean ok, Dispatched dispatched, String text) {}

  /**
   * How far the call got.
   *
   * @param completed how many steps succeeded
   * @param performed how many are proven to have changed something, a failed one included
   */
  private record Account(
      Dispatched dispatched, int completed, long performed, List<Ended> results) {}

  private StepsTool() {}

  /** The keys that the steps of a call may have used, from its unchecked arguments. */
  static List<String> keys(JsonNode arguments) {
    List<String> keys = new ArrayList<>();
    JsonNode steps = arguments.path(STEPS.name());
    for (int i = 0; i < MOST_STEPS; i++) {
      if (steps.path(i).hasNonNull(Parameter.KEY.name())) {
        keys.add(steps.path(i).path(Parameter.KEY.name()).asText());
      }
      if (arguments.hasNonNull(Parameter.KEY.name())) {
        keys.add(keyOfStep(arguments.path(Parameter.KEY.name()).asText(), i));
      }
    }
    return keys;
  }

  private static String keyOfStep(String whole, int index) {
    return whole + "#" + (index + 1);
  }

  private static Tool.Body plan(ToolArguments arguments) {
    JsonNode given = arguments.needed(STEPS);
    if (given.isEmpty() || given.size() > MOST_STEPS) {
      throw Failure.badInput("steps must have from 1 to " + MOST_STEPS + " steps.");
    }
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      try {
        steps.add(step(arguments, given.get(i), i));
      } catch (Failure refusal) {
        throw Failure.badInput("Step " + (i + 1) + ": " + refusal.what());
      }
    }
    return context -> run(context, steps);
  }

  private static Step step(ToolArguments whole, JsonNode given, int index) {
    List<Tool> allowed =
        Tools.all().stream()
            .filter(tool -> tool.kind() == Tool.Kind.ACTION || tool.equals(LookingTools.WAIT_FOR))
            .toList();
    Tool tool =
        Tools.named(given.path("tool").asText())
            .filter(allowed::contains)
            .orElseThrow(
                () ->
                    Failure.badInput(
                        allowed.stream()
                            .map(Tool::name)
                            .collect(Collectors.joining(", ", "tool must be one of ", "."))));
    ObjectNode values = given.<ObjectNode>deepCopy().without("tool");
    if (values.hasNonNull(Parameter.DEVICE.name()) || values.hasNonNull(Parameter.SCREEN.name())) {
      throw Failure.badInput("device and screen belong to the whole call, not to a step.");
    }
    if (tool.acts() && !values.hasNonNull(Parameter.KEY.name())) {
      whole
          .text(Parameter.KEY)
          .ifPresent(key -> values.put(Parameter.KEY.name(), keyOfStep(key, index)));
    }
    ToolArguments arguments = ToolArguments.check(tool, values, whole.secrets());
    return new Step(arguments, tool.plan().apply(arguments));
  }

  private static ToolResult run(ToolContext context, List<Step> steps) {
    List<Ended> ended = new ArrayList<>();
    boolean showsScreen = true;
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      Tool tool = step.arguments().tool();
      if (!tool.acts() && anyWasUsed(context, steps.subList(i, steps.size()))) {
        ended.add(
            new Ended(tool.name(), true, Dispatched.NO, "skipped: an earlier call got past it"));
        continue;
      }
      try {
        ToolContext.requireNotStopped(context.call());
        context.call().progress("Step " + (i + 1) + " of " + steps.size() + ": " + tool.name());
        ToolResult result = step.body().run(context.forStep(step.arguments()));
        showsScreen = result.wantsScreen() || !tool.acts();
        ended.add(new Ended(tool.name(), true, result.dispatched(), result.text()));
      } catch (Throwable thrown) {
        context.call().forbidInterrupt();
        return stopped(context, ended, step, Verdicts.ofThrown(thrown, tool.acts()));
      }
    }
    Account account = account(ended);
    String text = lines(ended) + "\ndispatched: " + account.dispatched();
    return ToolResult.of(account, text, account.dispatched()).wantingScreen(showsScreen);
  }

  /** A check that an earlier use of the keys has passed may no longer hold, and need not. */
  private static boolean anyWasUsed(ToolContext context, List<Step> later) {
    return later.stream()
        .flatMap(step -> step.arguments().text(Parameter.KEY).stream())
        .anyMatch(key -> Verdicts.mayHaveActed(context.host().home(), key));
  }

  private static ToolResult stopped(
      ToolContext context, List<Ended> ended, Step step, Failure thrown) {
    Path home = context.host().home();
    Failure own = ToolCallHandler.underKeys(home, step.arguments().values(), thrown);
    Failure whole = Verdicts.afterSteps(ended.stream().map(Ended::dispatched).toList(), own);
    whole = ToolCallHandler.underKeys(home, context.call().arguments(), whole);
    ended.add(
        new Ended(
            step.arguments().tool().name(),
            false,
            own.dispatched(),
            "failed\ndispatched: " + own.dispatched()));
    Account account = account(ended);
    return ToolResult.of(whole)
        .after(
            new Account(whole.dispatched(), account.completed(), account.performed(), ended),
            lines(ended) + "\nStopped at step " + ended.size() + ".");
  }

  private static Account account(List<Ended> ended) {
    return new Account(
        Verdicts.together(ended.stream().map(Ended::dispatched).toList()),
        (int) ended.stream().filter(Ended::ok).count(),
        ended.stream().filter(step -> step.dispatched() == Dispatched.YES).count(),
        ended);
  }

  private static String lines(List<Ended> ended) {
    return IntStream.range(0, ended.size())
        .mapToObj(
            i ->
                (i + 1)
                    + ". "
                    + ended.get(i).tool()
                    + ": "
                    + ended.get(i).text().replace("\n", "; "))
        .collect(Collectors.joining("\n"));
  }
}
