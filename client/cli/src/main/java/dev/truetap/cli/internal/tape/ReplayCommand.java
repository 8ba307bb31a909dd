package dev.truetap.cli.internal.tape;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.run.LiveRunner;
import dev.truetap.tape.internal.run.Program;
import dev.truetap.tape.internal.run.Replay;
import dev.truetap.tape.internal.serve.Miss;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Run a program against a tape, with no device.",
    customSynopsis = "truetap replay [OPTIONS] TAPE -- COMMAND...",
    description =
        "The exit status is the program's, except that 2, 3 and 4 become 1, as does 0 if the run did not match the tape.",
    footer = {
      "%nExamples:",
      "  truetap replay bad.tape -- mvn test",
      "  truetap --stub replay --live bad.tape -- sh buy.sh"
    })
final class ReplayCommand implements CommandAction {
  @Parameters(index = "0", paramLabel = "TAPE", description = "The tape to play.")
  private Path path = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "COMMAND",
      description = "The program and its arguments.")
  private List<String> command = List.of();

  @Option(
      names = "--live",
      description =
          "Relay misses to the target. To keep it in step, every mutation really happens.")
  private boolean live;

  @Mixin private ProgramOptions options = new ProgramOptions();

  private record Report(
      String tape,
      Ending program,
      @Nullable Ending recorded,
      int served,
      List<Missed> misses,
      List<Integer> unplayedSteps) {}

  private record Missed(
      JsonNode actual, @Nullable JsonNode expected, @Nullable Integer step, String handling) {
    static Missed of(Miss miss) {
      return new Missed(
          miss.actual().stable(),
          miss.expected().map(entry -> entry.load().request().stable()).orElse(null),
          miss.expected().map(TapeEntry::step).orElse(null),
          miss.handling().name().toLowerCase(Locale.ROOT));
    }
  }

  @Override
  public boolean readOnly() {
    return !live;
  }

  @Override
  public CommandResult run(Invocation in) throws InterruptedException {
    return TapeSupport.run(() -> replay(in));
  }

  private CommandResult replay(Invocation in) throws InterruptedException {
    Program program = options.program(in, command, ProgramOptions.attended(in));
    try (Tape tape = TapeSupport.open(in, path);
        LiveRunner runner = live ? LiveRunner.behind(in.device(), in.target()) : null) {
      Optional<LiveRunner> target = Optional.ofNullable(runner);
      target.ifPresent(each -> each.requireFitFor(tape.header()));
      return TapeSupport.reachingDevice(
          live, () -> report(in, tape, Replay.run(tape, program, target, miss -> tell(in, miss))));
    }
  }

  private static void tell(Invocation in, Miss miss) {
    boolean relayed = miss.handling() == Miss.Handling.RELAYED;
    in.progress("Miss: " + miss.describe() + (relayed ? "; relayed to the target" : ""));
  }

  private CommandResult report(Invocation in, Tape tape, Replay replay) {
    if (!replay.unplayed().isEmpty()) {
      TapeEntry first = replay.unplayed().get(0);
      in.progress(
          "Never sent: %s, from %s (step %s) on"
              .formatted(
                  TapeSupport.count(
                      replay.unplayed().size(), "recorded mutation", "recorded mutations"),
                  first.load().request().describe(),
                  first.step()));
    }
    Ending end = replay.ending();
    String comparison =
        tape.ending()
            .map(was -> was.equals(end) ? ", as recorded" : "; recorded: " + was.describe())
            .orElse("");
    in.progress(
        "Replayed %s with %s from %s (%s)."
            .formatted(
                TapeSupport.count(replay.served(), "command", "commands"),
                TapeSupport.count(replay.misses().size(), "miss", "misses"),
                path,
                end.describe() + comparison));
    int status = TapeSupport.exitStatus(end);
    return new CommandResult(
        new Report(
            path.toString(),
            end,
            tape.ending().orElse(null),
            replay.served(),
            replay.misses().stream().map(Missed::of).toList(),
            replay.unplayed().stream().map(TapeEntry::step).toList()),
        "",
        status == 0 && !replay.complete() ? 1 : status);
  }
}
