package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.parse.Problem;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Selection;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.export.RecordedStep;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.Verdicts;
import dev.truetap.internal.trace.TraceEvent;
import dev.truetap.report.internal.Status;
import dev.truetap.report.internal.StepReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tool that runs Maestro flows on a simulator that the server holds. */
final class FlowTool {
  private static final Parameter PATH = Parameter.of("path", Parameter.Kind.STRING, "").needed();
  private static final Parameter VARIABLES =
      Parameter.of(
          "env", Parameter.Kind.OBJECT, "Its variables. It gets the server's secrets too.");

  static final Tool TOOL =
      new Tool(
          "run_flow",
          Tool.Kind.SERIES,
          "Run a Maestro flow file, or a folder of them, until one does not pass.",
          List.of(PATH, VARIABLES),
          FlowTool::plan);

  private record Ran(String name, Status status, @Nullable String message) {}

  private record Account(Dispatched dispatched, String run, List<Ran> flows) {}

  private FlowTool() {}

  private static Tool.Body plan(ToolArguments arguments) {
    Map<String, String> variables = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> given :
        arguments.value(VARIABLES).orElseGet(Json::object).properties()) {
      if (!given.getValue().isValueNode() || given.getValue().isNull()) {
        throw Failure.badInput(
            "env." + Printable.of(given.getKey(), 40) + " must be a JSON string.");
      }
      variables.put(given.getKey(), given.getValue().asText());
    }
    arguments
        .secrets()
        .all()
        .forEach((name, secret) -> variables.putIfAbsent(name, secret.reveal()));
    Selection.Chosen chosen =
        new Selection(List.of(), List.of(), null, 1, 1)
            .choose(List.of(arguments.neededPath(PATH)), variables);
    chosen.requireRunnable();
    return context -> run(context, chosen);
  }

  private static ToolResult run(ToolContext context, Selection.Chosen chosen) {
    List<TraceEvent> events = new ArrayList<>();
    HeldSimulator simulator = context.simulator();
    DeviceLane lane =
        new DeviceLane(
            simulator.unrecordedDevice(), events, context.simulators().flowTrace(simulator));
    Problem.refuse(chosen.flows().stream().flatMap(flow -> lane.refusals(flow).stream()).toList());
    context.simulators().listen(events::add);
    Path folder = RunFolder.fresh(context.host().home());
    List<Manifest.Place> places =
        List.of(Manifest.Place.of(simulator.target(), simulator.identity(), 0));
    try (RunFolder run = RunFolder.create(folder, chosen.flows(), places, lane.app())) {
      simulator.record(RecordedStep.other("run_flow"));
      Suite suite = Suite.begin(run, chosen.flows());
      try {
        suite.run(List.of(lane.lane()), true, progress(context.call()));
      } catch (InterruptedException stopped) {
        // The report tells how far it got.
        context.call().forbidInterrupt();
      }
      return result(suite.report());
    } finally {
      context.simulators().listen(context::tellProgress);
    }
  }

  private static Progress progress(ToolCall call) {
    return new Progress() {
      @Override
      public void stepEnded(Manifest.Entry flow, StepReport step) {
        call.progress(step.title() + ": " + step.word());
      }
    };
  }

  private static ToolResult result(RunReport report) {
    Dispatched dispatched =
        Verdicts.together(
            report.flows().stream()
                .flatMap(flow -> flow.steps().stream())
                .map(StepReport::dispatched)
                .toList());
    List<Ran> flows =
        report.flows().stream()
            .map(
                flow ->
                    new Ran(
                        flow.name(),
                        flow.status(),
                        flow.status() == Status.PASSED ? null : trouble(flow)))
            .toList();
    String text =
        flows.stream()
                .map(
                    flow ->
                        Printable.of(
                            flow.status().words()
                                + ": "
                                + flow.name()
                                + (flow.message() == null ? "" : ": " + flow.message())))
                .collect(Collectors.joining("\n"))
            + "\nRun: "
            + report.folder();
    Account account = new Account(dispatched, report.folder().toString(), flows);
    if (report.status() == Status.PASSED) {
      return ToolResult.of(account, text + "\ndispatched: " + dispatched, dispatched)
          .wantingScreen(true);
    }
    return ToolResult.notPassed(dispatched, report.counts())
        .after(account, text)
        .wantingScreen(report.status() == Status.FAILED);
  }

  private static String trouble(FlowReport flow) {
    StepReport step = flow.culprit();
    return flow.summary()
        + (step == null ? "" : " [this step has dispatched: " + step.dispatched() + "]");
  }
}
