package dev.truetap.flow.internal.report;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.report.internal.StepReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers rows into the steps that people see. It needs no flow, only the log. */
public final class Timeline {
  static final String RESUMED = "The run was resumed here.";

  private final List<Start> steps = new ArrayList<>();
  private final Map<Integer, Integer> starts = new HashMap<>();
  private final Map<Integer, Start> stepOfAttempt = new HashMap<>();

  public Timeline(List<LogRow> rows) {
    rows.forEach(this::add);
  }

  /** Takes the next row of the log. */
  public void add(LogRow row) {
    if (row instanceof LogRow.Request request) {
      Optional.ofNullable(stepOfAttempt.get(request.attempt())).ifPresent(Start::sendsRequest);
      return;
    }
    if (row instanceof LogRow.Counts) {
      return;
    }
    if (row instanceof LogRow.Intent intent) {
      if (!continues(intent)) {
        steps.add(new Start(intent, starts.merge(intent.step(), 1, Integer::sum)));
      }
      stepOfAttempt.put(intent.attempt(), steps.get(steps.size() - 1));
    }
    if (row instanceof LogRow.Finding finding) {
      Optional.ofNullable(stepOfAttempt.get(finding.attempt())).ifPresent(step -> step.add(row));
    } else if (!steps.isEmpty()) {
      steps.get(steps.size() - 1).add(row);
    }
  }

  /** Whether this intent is a further part, scroll or try of the step before it. */
  public boolean continues(LogRow.Intent intent) {
    Start last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    return last != null
        && last.first.step() == intent.step()
        && (intent.part() > 0
            || last.outcome == StepOutcome.UNSENT
            || last.outcome == StepOutcome.PERFORMED);
  }

  /** The step that the last intent belongs to. */
  public StepReport last() {
    return steps.get(steps.size() - 1).report();
  }

  boolean endsInDoubt() {
    return !steps.isEmpty() && List.of("open", "unknown").contains(last().word());
  }

  List<StepReport> steps() {
    return steps.stream().map(Start::report).toList();
  }

  Optional<StepReport> stepOf(int attempt) {
    return Optional.ofNullable(stepOfAttempt.get(attempt)).map(Start::report);
  }

  /** What the rows so far say of one start of one step. */
  private static final class Start {
    private final LogRow.Intent first;
    private final int number;
    private final Map<Integer, Dispatched> byAttempt = new HashMap<>();
    private final List<LogRow.Verdict> verdicts = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private LogRow previous;
    private int attempt;
    private boolean requestSent;
    private long millis;
    private @Nullable StepOutcome outcome;

    Start(LogRow.Intent first, int number) {
      this.first = first;
      this.previous = first;
      this.number = number;
    }

    void sendsRequest() {
      requestSent = true;
    }

    void add(LogRow row) {
      if (row instanceof LogRow.Intent intent) {
        // A script goes on after a finding, and its next verdict covers all of its requests.
        if (requestSent) {
          byAttempt.remove(attempt, Dispatched.UNKNOWN);
        }
        requestSent = false;
        attempt = intent.attempt();
        byAttempt.put(attempt, Dispatched.UNKNOWN);
        outcome = null;
      } else if (row instanceof LogRow.Verdict verdict) {
        millis += previous instanceof LogRow.Intent ? Math.max(0, row.at() - previous.at()) : 0;
        byAttempt.put(verdict.attempt(), verdict.dispatched());
        outcome = verdict.outcome();
        verdicts.add(verdict);
        verdict.restarts().forEach(why -> notes.add("The runner was restarted: " + why + "."));
        Optional.ofNullable(verdict.message()).ifPresent(notes::add);
      } else if (row instanceof LogRow.Finding finding) {
        notes.add("A person answered " + (finding.yes() ? "yes." : "no."));
        // What a person found is no proof of ours, but an attempt that they ruled out is out.
        if (!finding.yes()) {
          byAttempt.remove(finding.attempt());
        }
        if (outcome == StepOutcome.ASKED) {
          outcome = finding.yes() ? StepOutcome.PASSED : StepOutcome.FAILED;
        } else if (outcome == StepOutcome.UNKNOWN) {
          outcome = finding.yes() ? StepOutcome.PERFORMED : StepOutcome.UNSENT;
        }
      } else if (row instanceof LogRow.Visit) {
        notes.add(RESUMED);
      }
      previous = row;
    }

    StepReport report() {
      return new StepReport(
          first.step(),
          attempt,
          first.title() + (number > 1 ? " (#" + number + ")" : ""),
          first.where(),
          first.depth(),
          word(),
          millis,
          Stream.of(Dispatched.UNKNOWN, Dispatched.YES)
              .filter(byAttempt::containsValue)
              .findFirst()
              .orElse(Dispatched.NO),
          all(LogRow.Verdict::restarts).size(),
          List.copyOf(notes),
          all(LogRow.Verdict::warnings),
          verdicts.stream().flatMap(v -> Stream.ofNullable(v.contractRow())).distinct().toList(),
          all(LogRow.Verdict::sends));
    }

    private <T> List<T> all(Function<LogRow.Verdict, List<T>> part) {
      return verdicts.stream().map(part).flatMap(List::stream).toList();
    }

    private String word() {
      if (outcome == null) {
        return "open";
      }
      return switch (outcome) {
        // A block's own row comes before its steps, so it cannot say how they went.
        case PASSED -> first.block() ? "entered" : "passed";
        case PERFORMED -> "passed";
        case UNSENT -> "stopped";
        default -> outcome.toString();
      };
    }
  }
}
