package dev.truetap.cli.internal.tape;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.tape.internal.compare.Difference;
import dev.truetap.tape.internal.compare.TapeComparison;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "Show where two recorded runs differ, and where they fork.",
    description = "Exits 0 if they are the same, and 1 if they differ.",
    footer = {"%nExamples:", "  truetap diff good.tape bad.tape"})
final class DiffCommand implements Reading {
  @Parameters(index = "0", paramLabel = "GOOD", description = "The tape of the run that passed.")
  private Path goodPath = Path.of("");

  @Parameters(index = "1", paramLabel = "BAD", description = "The tape of the run that failed.")
  private Path badPath = Path.of("");

  private record Report(
      boolean same, @Nullable ForkReport fork, List<DifferenceReport> differences) {}

  @Override
  public CommandResult run(Invocation in) throws InterruptedException {
    return TapeSupport.run(() -> diff(in));
  }

  private CommandResult diff(Invocation in) {
    try (Tape good = TapeSupport.open(in, goodPath);
        Tape bad = TapeSupport.open(in, badPath)) {
      TapeComparison runs = TapeComparison.of(good, bad);
      List<DifferenceReport> differences =
          runs.differences().stream().map(DifferenceReport::of).toList();
      List<String> lines = new ArrayList<>();
      differences.forEach(difference -> lines.add(difference.text()));
      lines.add(ForkReport.text(runs));
      if (!good.ending().equals(bad.ending())) {
        lines.add("good run: " + ending(good) + "; bad run: " + ending(bad));
      }
      boolean same = differences.isEmpty();
      return new CommandResult(
          new Report(same, ForkReport.of(runs), differences),
          String.join("\n", lines),
          same ? 0 : 1);
    }
  }

  private static String ending(Tape tape) {
    return tape.ending().map(Ending::describe).orElse("cut short");
  }

  /** Where two runs part. A side is absent if that run asked for nothing more. */
  record ForkReport(@Nullable Side good, @Nullable Side bad) {
    record Side(int step, JsonNode request) {
      static Side of(TapeEntry entry) {
        return new Side(entry.step(), entry.load().request().stable());
      }
    }

    static @Nullable ForkReport of(TapeComparison runs) {
      return runs.fork()
          .map(
              fork ->
                  new ForkReport(
                      fork.good().map(Side::of).orElse(null),
                      fork.bad().map(Side::of).orElse(null)))
          .orElse(null);
    }

    static String text(TapeComparison runs) {
      return runs.fork()
          .map(
              fork ->
                  "fork:\n  good run: "
                      + text(fork.good(), fork.bad())
                      + "\n  bad run:  "
                      + text(fork.bad(), fork.good()))
          .orElse(
              runs.differences().isEmpty()
                  ? "no fork: both runs made the same requests and got the same replies"
                  : "no fork: both runs made the same requests");
    }

    private static String text(Optional<TapeEntry> side, Optional<TapeEntry> other) {
      return side.map(
              entry ->
                  entry.load().request().describeBeside(other.orElse(entry).load().request())
                      + " (step "
                      + entry.step()
                      + ")")
          .orElse("nothing more");
    }
  }

  /** One difference between two runs. */
  record DifferenceReport(
      String type,
      @Nullable Integer goodStep,
      @Nullable Integer badStep,
      JsonNode request,
      List<Difference.Change> changes) {
    private static final int CHANGES_IN_TEXT = 8;

    static DifferenceReport of(Difference difference) {
      return new DifferenceReport(
          difference.type().name().toLowerCase(Locale.ROOT),
          difference.goodStep().orElse(null),
          difference.badStep().orElse(null),
          difference.request().stable(),
          difference.changes());
    }

    /** A line that places it, and one for each of its first changes. */
    String text() {
      String steps =
          Stream.of(
                  badStep == null ? null : "bad step " + badStep,
                  goodStep == null ? null : "good step " + goodStep)
              .filter(Objects::nonNull)
              .collect(Collectors.joining(", "));
      StringBuilder text = new StringBuilder(steps);
      text.append(changes.isEmpty() ? " alone: " : ": ")
          .append(new TapeRequest(request).describe());
      changes.stream()
          .limit(CHANGES_IN_TEXT)
          .forEach(change -> text.append("\n  ").append(change.describe()));
      if (changes.size() > CHANGES_IN_TEXT) {
        text.append("\n  and ")
            .append(changes.size() - CHANGES_IN_TEXT)
            .append(" more; --json has all");
      }
      return text.toString();
    }
  }
}
