package dev.truetap.flow.internal.report;

import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.walk.Outcome;
import dev.truetap.flow.internal.walk.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One start of one step, with all its attempts.
 *
 * @param number how often the step has started, this time included
 * @param outcome of its last attempt; null while that has no verdict
 */
public record StepReport(int number, List<Row> rows, @Nullable Outcome outcome) {
  static final String RESUMED = "The run was resumed here.";

  /** Its title, and how often it has started if that is more than once. */
  public String title() {
    return first().title() + (number > 1 ? " (#" + number + ")" : "");
  }

  /** Its outcome, title and time, and then each of its warnings, indented by its depth. */
  public List<String> lines() {
    String indent = "  ".repeat(Math.max(0, Math.min(first().depth() - 1, 20)));
    return Stream.concat(
            Stream.of(line(indent)), warnings().stream().map(text -> "warning " + indent + text))
        .toList();
  }

  private String line(String indent) {
    String disclosure = uneventful() ? "" : ", dispatched: " + dispatched();
    return String.format(
        Locale.ROOT,
        "%-8s%s%s (%s s%s)",
        word(),
        indent,
        title(),
        RunReport.seconds(millis()),
        disclosure);
  }

  /** Whether it went as written. */
  boolean uneventful() {
    return outcome == Outcome.PASSED || outcome == Outcome.PERFORMED || outcome == Outcome.SKIPPED;
  }

  public Row.Intent first() {
    return (Row.Intent) rows.get(0);
  }

  /** Its last attempt. */
  public int attempt() {
    return only(Row.Intent.class).mapToInt(Row.Intent::attempt).max().orElseThrow();
  }

  private <T> Stream<T> only(Class<T> type) {
    return rows.stream().filter(type::isInstance).map(type::cast);
  }

  /** The time spent in its attempts, without the time between a crash and the resume. */
  public long millis() {
    long millis = 0;
    for (int i = 1; i < rows.size(); i++) {
      if (rows.get(i) instanceof Row.Verdict && rows.get(i - 1) instanceof Row.Intent intent) {
        millis += Math.max(0, rows.get(i).at() - intent.at());
      }
    }
    return millis;
  }

  /** Whether the step as a whole changed the app, by the last verdict on each attempt. */
  public Dispatched dispatched() {
    Map<Integer, Dispatched> byAttempt = new HashMap<>();
    only(Row.Intent.class).forEach(intent -> byAttempt.put(intent.attempt(), Dispatched.UNKNOWN));
    only(Row.Verdict.class)
        .forEach(verdict -> byAttempt.put(verdict.attempt(), verdict.dispatched()));
    // What a person found is no proof of ours, but an attempt that they ruled out is out.
    only(Row.Finding.class).filter(f -> !f.yes()).forEach(f -> byAttempt.remove(f.attempt()));
    if (byAttempt.containsValue(Dispatched.UNKNOWN)) {
      return Dispatched.UNKNOWN;
    }
    return byAttempt.containsValue(Dispatched.YES) ? Dispatched.YES : Dispatched.NO;
  }

  /** The outcome in a word. */
  public String word() {
    if (outcome == null) {
      return "open";
    }
    return switch (outcome) {
      // A block's own row comes before its steps, so it cannot say how they went.
      case PASSED -> first().block() ? "entered" : "passed";
      case PERFORMED -> "passed";
      case UNSENT -> "stopped";
      default -> outcome.toString();
    };
  }

  /** What was said about it, in order. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (Row row : rows) {
      if (row instanceof Row.Verdict verdict) {
        verdict
            .restarts()
            .forEach(reason -> notes.add("The runner was restarted: " + reason + "."));
        Optional.ofNullable(verdict.message()).ifPresent(notes::add);
      } else if (row instanceof Row.Finding finding) {
        notes.add("A person answered " + (finding.yes() ? "yes." : "no."));
      } else if (row instanceof Row.Visit) {
        notes.add(RESUMED);
      }
    }
    return notes;
  }

  /** What the receipts of its mutations warn of, such as a tap that may have acted twice. */
  public List<String> warnings() {
    return only(Row.Verdict.class).flatMap(verdict -> verdict.warnings().stream()).toList();
  }

  /** The contract rows of its errors. */
  public List<String> contractRows() {
    return only(Row.Verdict.class)
        .flatMap(v -> Stream.ofNullable(v.contractRow()))
        .distinct()
        .toList();
  }

  /** What went over the wire for it, apart from reads that were simply answered. */
  public List<Attempt> sends() {
    return only(Row.Verdict.class).flatMap(verdict -> verdict.sends().stream()).toList();
  }

  public int restarts() {
    return only(Row.Verdict.class).mapToInt(verdict -> verdict.restarts().size()).sum();
  }
}
