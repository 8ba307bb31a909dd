package dev.truetap.cli.internal.tape;

import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.contract.Failure;
import dev.truetap.tape.internal.blame.Blame;
import dev.truetap.tape.internal.compare.Difference;
import dev.truetap.tape.internal.compare.TapeComparison;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.run.BlamedProgram;
import dev.truetap.tape.internal.run.LiveRunner;
import dev.truetap.tape.internal.run.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Find the reply that made a run fail, by re-running with one reply put right.",
    customSynopsis = "truetap blame [OPTIONS] GOOD BAD -- COMMAND...",
    description = "Exits 0 once every candidate has a verdict, whatever the verdicts are.",
    footer = {
      "%nExamples:",
      "  truetap blame good.tape bad.tape -- mvn test",
      "  truetap blame --live --reset 'truetap launch' good.tape bad.tape -- sh buy.sh"
    })
final class BlameCommand implements CommandAction {
  private static final int MOST_RUNS = 1000;

  @Parameters(index = "0", paramLabel = "GOOD", description = "The tape of the run that passed.")
  private Path goodPath = Path.of("");

  @Parameters(index = "1", paramLabel = "BAD", description = "The tape of the run that failed.")
  private Path badPath = Path.of("");

  @Parameters(
      index = "2..*",
      paramLabel = "COMMAND",
      description = "The program and its arguments.")
  private List<String> command = List.of();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs for each candidate and each unpatched tape. Default: 3.")
  private int runsEach = 3;

  @Option(
      names = "--step",
      paramLabel = "N",
      description = "Test only this step of the bad tape. May be repeated.")
  private List<Integer> steps = new ArrayList<>();

  @Option(
      names = "--live",
      description = "Go on against the target. This repeats real actions, and needs --reset.")
  private boolean live;

  @Option(
      names = "--reset",
      paramLabel = "CMD",
      description = "A shell command to run before each run.")
  private @Nullable String reset;

  @Option(names = "--show-output", description = "Show the program's output on stderr.")
  private boolean showOutput;

  @Mixin private ProgramOptions options = new ProgramOptions();

  @Override
  public boolean readOnly() {
    return !live && reset == null;
  }

  @Override
  public CommandResult run(Invocation in) throws InterruptedException {
    if (runsEach < 1 || runsEach > MOST_RUNS) {
      throw Failure.badInput(
          "--runs must be from 1 to " + MOST_RUNS + ", but is " + runsEach + ".");
    }
    if (live && (reset == null || reset.isBlank())) {
      throw Failure.badInput(
          "--live repeats real actions in every run, so it needs --reset CMD to put the app back first.");
    }
    return TapeSupport.run(() -> blame(in));
  }

  private CommandResult blame(Invocation in) throws InterruptedException {
    Program.Streams streams = showOutput ? Program.Streams.UNATTENDED : Program.Streams.SILENT;
    Program program = options.program(in, command, streams);
    Optional<Program> resetter =
        Optional.ofNullable(reset)
            .map(script -> options.any(in, List.of("/bin/sh", "-c", script), streams));
    try (Tape good = TapeSupport.open(in, goodPath);
        Tape bad = TapeSupport.open(in, badPath)) {
      TapeComparison runs = TapeComparison.of(good, bad);
      List<Difference> candidates = Blame.select(runs, steps);
      try (LiveRunner target =
          live && !candidates.isEmpty() ? LiveRunner.behind(in.device(), in.target()) : null) {
        Blame.Subject subject =
            new BlamedProgram(bad.header(), program, resetter, Optional.ofNullable(target));
        Blame blame = new Blame(runs, subject, runsEach, in::progress);
        return TapeSupport.reachingDevice(
            !readOnly(), () -> BlameReport.result(runs, blame.test(candidates)));
      }
    }
  }
}
