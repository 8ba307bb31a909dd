package dev.truetap.report.internal;

import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import java.util.List;
import java.util.stream.Stream;

/**
 * One start of one step, with all its attempts.
 *
 * @param attempt the last of them
 * @param word its outcome, such as {@code passed}, or {@code open} while it has no verdict
 * @param millis the time in its attempts, without that between a crash and the resume
 * @param dispatched whether it changed the app, by the last verdict on each attempt
 * @param sends what went over the wire for it, apart from reads that were simply answered
 */
public record StepReport(
    int step,
    int attempt,
    String title,
    String where,
    int depth,
    String word,
    long millis,
    Dispatched dispatched,
    int restarts,
    List<String> notes,
    List<String> warnings,
    List<String> contractRows,
    List<Attempt> sends) {
  /** Whether it went as written. */
  public boolean uneventful() {
    return List.of("passed", "entered", "skipped").contains(word);
  }

  /** Its outcome, title and time, and then each of its warnings, indented by its depth. */
  public List<String> lines() {
    String indent = "  ".repeat(Math.max(0, Math.min(depth - 1, 20)));
    String facts =
        ReportedRun.seconds(millis) + " s" + (uneventful() ? "" : ", dispatched: " + dispatched);
    String line = "%-8s%s%s (%s)".formatted(word, indent, title, facts);
    return Stream.concat(Stream.of(line), warnings.stream().map(text -> "warning " + indent + text))
        .toList();
  }
}
