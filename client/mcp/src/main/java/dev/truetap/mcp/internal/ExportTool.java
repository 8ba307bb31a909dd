package dev.truetap.mcp.internal;

import dev.truetap.internal.export.Export;
import java.util.List;
import java.util.Optional;

/** The tool that turns what was done into a flow or a test. */
final class ExportTool {
  private static final Parameter FORMAT =
      Parameter.choice("format", Export.Format.values(), "").needed();
  private static final Parameter NAME =
      Parameter.of("name", Parameter.Kind.STRING, "Such as CheckoutTest.");
  private static final Parameter CLEAR =
      Parameter.of("clear", Parameter.Kind.BOOLEAN, "Then forget these steps.");

  static final Tool TOOL =
      new Tool(
          "export",
          Tool.Kind.HOUSEKEEPING,
          "Return the actions and wait_for checks since the last app reset as a Maestro flow or a JUnit"
              + " test, with stable selectors and with secrets as variables.",
          List.of(FORMAT, NAME, CLEAR),
          arguments -> {
            Export.Format format = arguments.neededChoice(FORMAT, Export.Format.class);
            return context -> export(context, format);
          });

  private ExportTool() {}

  private static ToolResult export(ToolContext context, Export.Format format) {
    Optional<HeldSimulator> simulator = context.simulators().find(context.deviceName());
    Export export =
        Export.of(
            simulator.map(HeldSimulator::steps).orElse(List.of()),
            format,
            context.arguments().text(NAME).orElse("RecordedTest"));
    if (context.arguments().flag(CLEAR)) {
      simulator.ifPresent(HeldSimulator::forgetSteps);
    }
    return ToolResult.of(export, export.text());
  }
}
