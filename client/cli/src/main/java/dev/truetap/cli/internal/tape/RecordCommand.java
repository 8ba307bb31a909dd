package dev.truetap.cli.internal.tape;

import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.run.LiveRunner;
import dev.truetap.tape.internal.run.Program;
import dev.truetap.tape.internal.run.Recording;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Run a program against the target, and record what the runner told it.",
    customSynopsis = "truetap record [OPTIONS] TAPE -- COMMAND...",
    description = "The exit status is the program's, except that 2, 3 and 4 become 1.",
    footer = {"%nExamples:", "  truetap --stub record good.tape -- mvn test"})
final class RecordCommand implements CommandAction {
  @Parameters(index = "0", paramLabel = "TAPE", description = "The tape to write.")
  private Path tape = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "COMMAND",
      description = "The program and its arguments.")
  private List<String> command = List.of();

  @Option(names = "--unmasked", description = "Keep typed text on the tape, passwords too.")
  private boolean unmasked;

  @Mixin private ProgramOptions options = new ProgramOptions();

  private record Report(String tape, Ending program, int requests, int faults) {}

  @Override
  public CommandResult run(Invocation in) throws InterruptedException {
    return TapeSupport.run(() -> report(in, record(in)));
  }

  private Recording record(Invocation in) throws InterruptedException {
    Program program = options.program(in, command, ProgramOptions.attended(in));
    TapeWriter.requireReplaceable(tape);
    try (LiveRunner target = LiveRunner.behind(in.device(), in.target())) {
      TapeWriter writer = Recording.start(tape, target, !unmasked);
      return TapeSupport.reachingDevice(true, () -> Recording.make(writer, program, target));
    }
  }

  private CommandResult report(Invocation in, Recording made) {
    in.progress(summary(made));
    if (made.requests() == 0 && !made.keptEarlierTape()) {
      in.progress("note: the program sent nothing. Does it use TRUETAP_RUNNER_URL?");
    }
    Ending end = made.ending();
    return new CommandResult(
        new Report(tape.toString(), end, made.requests(), made.faults()),
        "",
        TapeSupport.exitStatus(end));
  }

  private String summary(Recording made) {
    String ending = made.ending().describe();
    if (made.keptEarlierTape()) {
      return "The program failed before its first request (%s), so %s is unchanged."
          .formatted(ending, tape);
    }
    return "Recorded %s with %s in %s (%s)."
        .formatted(
            TapeSupport.count(made.requests(), "request", "requests"),
            TapeSupport.count(made.faults(), "fault", "faults"),
            tape,
            ending);
  }
}
