package dev.truetap.cli.internal.flow;

import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Record what you found out about the step that a run waits at.",
    description = {
      "yes: the step took effect, and a resume goes on after it. no: it did not, and a resume does it again.",
      "For a confirm step, this is the answer.",
      "anew: a resume runs the flow from its start, and repeats what it has done. Nothing is sent."
    },
    footer = {
      "%nExamples:",
      "  truetap resolve out/nightly yes",
      "  truetap run --resume out/nightly"
    })
final class ResolveCommand implements Reading {
  @Parameters(index = "0", paramLabel = "RUN", description = "The run's folder, or its name.")
  private Path run = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "yes|no|anew",
      description = "Whether the step took effect, or that the flow starts again.")
  private String finding = "";

  @Option(
      names = "--flow",
      paramLabel = "FLOW",
      description = "The flow's id or name, if several wait.")
  private @Nullable String flow;

  @Mixin private ReplyOptions reply = new ReplyOptions();

  private enum Finding {
    YES,
    NO,
    ANEW
  }

  private record Resolved(String run, String flow, String finding) {}

  @Override
  public CommandResult run(Invocation in) throws IOException {
    Finding found = Words.choice(Finding.class, "The finding", finding);
    try (RunFolder folder = RunFolder.open(Runs.find(in.home(), run))) {
      reply.check(folder, flow, found == Finding.YES);
      FlowReport asked =
          found == Finding.ANEW
              ? Suite.renew(folder, flow)
              : Suite.resolve(folder, flow, found == Finding.YES);
      reply.supply(asked.folder());
      String word = WireNames.camel(found);
      return CommandResult.of(
          new Resolved(folder.path().toString(), asked.entry().id(), word),
          Printable.of(asked.summary())
              + "\nRecorded: "
              + word
              + ". Go on with:\n  "
              + Runs.resumeLine(folder.path(), folder.manifest().flows()));
    }
  }
}
