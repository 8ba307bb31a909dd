package dev.truetap.cli.internal.stub;

import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.stub.StubProgram;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "Check an app file, a captured screen, or a fault file (.jsonl).",
    footer = {
      "%nExamples:",
      "  truetap stub check my-app.json",
      "  truetap stub check faults.jsonl"
    })
final class CheckFile implements Reading {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  @Parameters(paramLabel = "FILE", description = "The file to check.")
  private Path file = Path.of("");

  /** What the stub finds in a sound file. It alone knows the formats, so it is asked. */
  static String summary(Path file, UnaryOperator<String> reword) {
    Child.Result result =
        Child.run(StubProgram.command(List.of("check", file.toAbsolutePath().toString())), TIMEOUT);
    if (result instanceof Child.Exited exited && exited.status() == 0) {
      return exited.text().strip();
    }
    throw Failure.badInput(reword.apply(StubProgram.complaint(result)));
  }

  @Override
  public CommandResult run(Invocation in) {
    String summary = summary(file, UnaryOperator.identity());
    return CommandResult.of("summary", summary, "ok (" + Printable.of(summary) + ")");
  }
}
