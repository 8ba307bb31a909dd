package dev.truetap.cli.internal.flow;

import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.trace.TraceFile;
import dev.truetap.report.internal.TracePage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Turn a trace into one HTML page that needs no network.",
    description =
        "Flows and failed tests leave a trace.jsonl. TRUETAP_TRACE=FILE traces any other program.",
    footer = {
      "%nExamples:",
      "  truetap trace out/nightly/1-pay/trace.jsonl",
      "  truetap trace trace.jsonl --output flaky.html"
    })
final class TraceCommand implements Reading {
  @Parameters(paramLabel = "FILE", description = "The trace.")
  private Path trace = Path.of("");

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "The page. Default: the trace's name with .html, beside it.")
  private @Nullable Path output;

  private record Written(String html, int calls, int damagedLines) {}

  @Override
  public CommandResult run(Invocation in) {
    Path page =
        output != null
            ? output
            : Path.of(trace.toString().replaceFirst("(?i)\\.jsonl$", "") + ".html");
    String shown = Printable.of(page.toString());
    TraceFile.Contents contents;
    try {
      if (Files.exists(page)
          && Files.exists(trace)
          && (Files.isSameFile(page, trace) || !shown.matches("(?i).*\\.html?"))) {
        throw Failure.badInput(shown + " is not a page, so it is not written over.");
      }
      contents = TracePage.write(trace, page);
    } catch (IOException e) {
      throw Failure.badInput(
          "The page " + shown + " cannot be written: " + Printable.of(e.toString()) + ".");
    }
    if (contents.damaged() > 0) {
      in.progress("warning: damaged lines that are left out: " + contents.damaged());
    }
    return CommandResult.of(
        new Written(page.toAbsolutePath().toString(), contents.calls().size(), contents.damaged()),
        shown);
  }
}
