package dev.truetap.cli.internal.mcp;

import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.export.Export;
import dev.truetap.internal.export.RecordingFile;
import dev.truetap.internal.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Record commands, and print them as a Maestro flow or a JUnit test.",
    description = {
      "After start, each action and assertion on this simulator is recorded, until stop deletes the recording.",
      "Text from --from-env or --stdin, or for a secure field, becomes a variable."
    },
    footer = {
      "%nExamples:",
      "  truetap --stub export start",
      "  truetap export flow",
      "  truetap export junit --name CheckoutTest"
    })
final class ExportCommand implements CommandAction {
  private enum Order {
    START,
    FLOW,
    JUNIT,
    STOP
  }

  @Parameters(index = "0", paramLabel = "start|flow|junit|stop", description = "What to do.")
  private String order = "";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The flow's name, or the test's class. Default: RecordedTest.")
  private String name = "RecordedTest";

  @Override
  public CommandResult run(Invocation in) throws IOException {
    Order chosen = Words.choice(Order.class, "The first argument", order);
    RecordingFile recording = RecordingFile.of(in.home(), in.device().executor().simulator());
    if (chosen == Order.START) {
      recording.start();
      return CommandResult.of("recording", true, "Recording.");
    }
    if (chosen == Order.STOP) {
      Files.deleteIfExists(recording.path());
      return CommandResult.of("recording", false, "Not recording.");
    }
    if (!recording.exists()) {
      throw Failure.badInput("Nothing is being recorded. Begin with `truetap export start`.");
    }
    Export export = Export.of(recording.read(), Export.Format.valueOf(chosen.name()), name);
    export.warnings().forEach(warning -> in.progress("warning: " + warning));
    if (!export.variables().isEmpty()) {
      in.progress("It needs the variables " + String.join(", ", export.variables()) + ".");
    }
    return CommandResult.of(export, export.text().stripTrailing());
  }
}
