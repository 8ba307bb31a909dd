package dev.truetap.cli.internal.tape;

import dev.truetap.cli.internal.CommandResult;
import dev.truetap.internal.io.Printable;
import dev.truetap.tape.internal.blame.Blame;
import dev.truetap.tape.internal.blame.ProgramRun;
import dev.truetap.tape.internal.compare.TapeComparison;
import dev.truetap.tape.internal.format.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What blame found. */
record BlameReport(
    DiffCommand.@Nullable ForkReport fork,
    @Nullable String doubt,
    Controls controls,
    List<Candidate> candidates,
    List<Integer> untestedSteps) {
  record Controls(List<Run> good, List<Run> bad) {}

  record Candidate(
      DiffCommand.DifferenceReport difference, String verdict, String why, List<Run> runs) {
    static Candidate of(Blame.Finding finding) {
      return new Candidate(
          DiffCommand.DifferenceReport.of(finding.candidate()),
          word(finding.verdict()),
          finding.why(),
          Run.of(finding.tries()));
    }

    String text() {
      String grounds =
          runs.isEmpty() ? "" : " (" + TapeSupport.count(runs.size(), "run", "runs") + ")";
      return difference.text() + "\n  " + verdict.replace('_', ' ') + ": " + why + grounds;
    }
  }

  record Run(String followed, Ending program) {
    static List<Run> of(List<ProgramRun> tries) {
      return tries.stream().map(each -> new Run(word(each.followed()), each.ending())).toList();
    }
  }

  static CommandResult result(TapeComparison runs, Blame.Result found) {
    BlameReport report =
        new BlameReport(
            DiffCommand.ForkReport.of(runs),
            found.doubt().orElse(null),
            new Controls(Run.of(found.onGoodTape()), Run.of(found.onBadTape())),
            found.findings().stream().map(Candidate::of).toList(),
            runs.stepsPastTheFork());
    List<String> lines = new ArrayList<>(List.of(DiffCommand.ForkReport.text(runs)));
    report.candidates.forEach(candidate -> lines.add(candidate.text()));
    if (!report.untestedSteps.isEmpty()) {
      lines.add(
          "not tested, as they come after the fork and may follow from it: steps "
              + report.untestedSteps);
    }
    lines.add(conclusion(runs, found));
    return CommandResult.of(report, String.join("\n", lines));
  }

  private static String conclusion(TapeComparison runs, Blame.Result found) {
    if (found.findings().isEmpty()) {
      return runs.fork().isPresent()
          ? "nothing to blame: no reply differs before the fork, so the program or its input changed"
          : "nothing to blame: no reply differs";
    }
    List<String> causes = steps(found, Blame.Finding.Verdict.RECOVERED);
    if (!causes.isEmpty()) {
      return "cause: "
          + String.join(" or ", causes)
          + " of "
          + Printable.of(runs.bad().path().toString());
    }
    List<String> open = steps(found, Blame.Finding.Verdict.INCONCLUSIVE);
    return open.isEmpty()
        ? "no cause found: none of these replies recovers the run by itself"
        : "no cause found: inconclusive at " + String.join(", ", open);
  }

  private static List<String> steps(Blame.Result found, Blame.Finding.Verdict verdict) {
    return found.findings().stream()
        .filter(finding -> finding.verdict() == verdict)
        .map(finding -> "step " + finding.candidate().badStep().orElseThrow())
        .toList();
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
