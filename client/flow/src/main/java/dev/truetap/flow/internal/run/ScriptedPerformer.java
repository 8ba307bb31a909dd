package dev.truetap.flow.internal.run;

import static java.util.Objects.requireNonNull;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.evidence.EvidenceLog;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.expr.ScriptException;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Step;
import dev.truetap.flow.internal.script.Evaluation;
import dev.truetap.flow.internal.script.ScriptRecord;
import dev.truetap.flow.internal.script.ScriptState;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.Next;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.flow.internal.walk.Walk;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Does the scripted actions of a flow, and passes all others on with the values that scripts have
 * computed for them. Its state follows from the log and the record of scripts alone, so it is
 * rebuilt in the same way for a resume and after a script that went past a limit.
 */
final class ScriptedPerformer implements Performer, Closeable {
  private final Performer device;
  private final Flow flow;
  private final FlowFolder folder;
  private final Redactor redactor;
  private final EvidenceLog log;
  private final RowWriter writer;
  private @Nullable ScriptRecord record;
  private ScriptState state;
  private boolean stateLost;

  /** The evaluation that has begun and not ended, or 0, and the requests logged for it. */
  private int open;

  private int requestsLogged;
  private LogRow.@Nullable Finding finding;

  /** The last launch, if a script computed any of its values. */
  private @Nullable Launched launched;

  private record Launched(@Nullable String planned, @Nullable String computed) {}

  /** Appends a row to the flow's log within an attempt, durably. */
  @FunctionalInterface
  interface RowWriter {
    void write(LogRow row) throws IOException;
  }

  ScriptedPerformer(
      Performer device,
      Flow flow,
      FlowFolder folder,
      Redactor redactor,
      EvidenceLog log,
      RowWriter writer) {
    this.writer = writer;
    this.device = device;
    this.flow = flow;
    this.folder = folder;
    this.redactor = redactor;
    this.log = log;
    this.state = new ScriptState(device.clipboard());
  }

  @Override
  public Optional<String> contradiction(List<LogRow> rows) {
    return device.contradiction(rows).or(() -> restore(rows));
  }

  private Optional<String> restore(List<LogRow> rows) {
    String advice = " Restore the run's folder, or start a new run.";
    try {
      record = ScriptRecord.of(folder);
      int attempts = (int) rows.stream().filter(LogRow.Intent.class::isInstance).count();
      if (record.lastAttempt() > attempts) {
        return Optional.of(
            folder.scriptRecord() + " holds a step that " + folder.log() + " lacks." + advice);
      }
      rebuild(rows);
      return open > 0 && record.sendings(open) < requestsLogged
          ? Optional.of(folder.scriptRecord() + " lacks a request that was sent." + advice)
          : Optional.empty();
    } catch (IOException e) {
      return Optional.of(
          folder.scriptRecord() + " cannot be used: " + e.getMessage() + "." + advice);
    } catch (Evaluation.Diverged e) {
      return Optional.of(diverged(e) + advice);
    } catch (ScriptException e) {
      return Optional.of(unavailable(e) + " Resume again.");
    }
  }

  private String diverged(Evaluation.Diverged e) {
    return "A script cannot be run again from "
        + folder.scriptRecord()
        + ": "
        + e.getMessage()
        + ".";
  }

  private static String unavailable(ScriptException e) {
    return "The scripts cannot be run: " + e.getMessage() + ".";
  }

  /** Runs every evaluation that has ended again, from its record. */
  private void rebuild(List<LogRow> rows) {
    state.close();
    state = new ScriptState(device.clipboard());
    open = 0;
    launched = null;
    Walk walk = Walk.start(flow);
    for (LogRow row : rows) {
      if (row instanceof LogRow.Verdict verdict && ends(verdict) && open > 0) {
        Task task = filled(((Next.Settle) walk.next()).task());
        run(task, new Evaluation(requireNonNull(record), open, task.attempt(), null));
      }
      follow(walk.next(), row);
      walk = walk.step(row);
    }
    stateLost = false;
  }

  private static boolean ends(LogRow.Verdict verdict) {
    return verdict.outcome() != StepOutcome.UNSENT && verdict.outcome() != StepOutcome.UNKNOWN;
  }

  /** Takes note of a row of the log. {@code due} is what the walk called for before it. */
  void follow(Next due, LogRow row) {
    if (due instanceof Next.Run run && row instanceof LogRow.Intent) {
      if (open == 0 && run.task().action() instanceof Action.Scripted) {
        open = run.task().attempt();
        requestsLogged = 0;
        finding = null;
      }
    } else if (row instanceof LogRow.Request) {
      requestsLogged++;
    } else if (row instanceof LogRow.Finding found && due instanceof Next.NeedsReview review) {
      finding = found;
      if (found.yes() && review.doubt() == Next.Doubt.OUTCOME) {
        performed(review.task());
      }
    } else if (row instanceof LogRow.Verdict verdict && ends(verdict)) {
      open = 0;
      if (verdict.outcome() == StepOutcome.PERFORMED || verdict.outcome() == StepOutcome.VOUCHED) {
        performed(due instanceof Next.Settle s ? s.task() : ((Next.NeedsReview) due).task());
      }
    }
  }

  private void performed(Task task) {
    if (task.action() instanceof Action.Launch planned) {
      launched = new Launched(planned.app(), ((Action.Launch) filled(task).action()).app());
    }
  }

  /** The task with the values that were computed when its step began. */
  private Task filled(Task task) {
    String app =
        launched != null && Objects.equals(task.app(), launched.planned())
            ? launched.computed()
            : task.app();
    Step step = task.part() == 0 ? null : state.filled(task.step()).orElse(null);
    if (step == null) {
      return task.filled(task.action(), app, task.postcondition());
    }
    Action.Await voucher =
        task.postcondition() == null ? null : ((Step.Leaf) step.body()).postcondition();
    return task.filled(step.actions().get(task.part() - 1), app, voucher);
  }

  @Override
  public Result perform(Task task) {
    if (!(task.action() instanceof Action.Scripted)) {
      return device.perform(filled(task));
    }
    try {
      if (stateLost) {
        rebuild(log.rows());
      }
      return inDoubt() ? settle(task) : evaluate(filled(task));
    } catch (Evaluation.InDoubt e) {
      return ended(StepOutcome.UNKNOWN, e.getMessage());
    } catch (Evaluation.Diverged e) {
      return ended(StepOutcome.UNSENT, diverged(e));
    } catch (ScriptException e) {
      return ended(StepOutcome.UNSENT, unavailable(e));
    }
  }

  private Result evaluate(Task task) {
    Runnable announcer =
        () -> write(new LogRow.Request(System.currentTimeMillis(), task.attempt()));
    Evaluation evaluation = new Evaluation(requireNonNull(record), open, task.attempt(), announcer);
    ScriptState.Ending ending = run(task, evaluation);
    stateLost = ending.globalsLost();
    Result result;
    if (ending.failure() != null) {
      result = ended(StepOutcome.FAILED, ending.failure());
    } else {
      logCounts(task);
      Dispatched sent = record.dispatched(open);
      StepOutcome outcome = sent == Dispatched.NO ? StepOutcome.PASSED : StepOutcome.PERFORMED;
      result = new Result(outcome, sent, null, null, List.of(), List.of(), ending.warnings());
    }
    return evaluation.console().isEmpty() ? result : result.and("Console: " + evaluation.console());
  }

  private ScriptState.Ending run(Task task, Evaluation evaluation) {
    ScriptState.Ending ending = state.run(task, evaluation);
    for (Action action : state.filled(task.step()).map(Step::actions).orElse(List.of())) {
      if (action instanceof Action.Type type) {
        type.text().fixed().ifPresent(redactor::hide);
      }
    }
    return ending;
  }

  /** The walk must follow from the log alone, so it is told counts that differ from the plan's. */
  private void logCounts(Task task) {
    if (task.step().body() instanceof Step.Block planned
        && state.filled(task.step()).orElseThrow().body() instanceof Step.Block computed
        && (planned.rounds() != computed.rounds() || planned.retries() != computed.retries())) {
      write(
          new LogRow.Counts(
              System.currentTimeMillis(), task.attempt(), computed.rounds(), computed.retries()));
    }
  }

  private void write(LogRow row) {
    try {
      writer.write(row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a request of the open evaluation awaits a finding that has not been given. */
  private boolean inDoubt() {
    ScriptRecord lines = requireNonNull(record);
    try {
      if (finding != null) {
        lines.found(open, finding.attempt(), finding.yes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines.inDoubt(open);
  }

  /** Whether the request in doubt is known to have taken effect. */
  boolean lacksOnlyReply() {
    return requireNonNull(record).lacksOnlyReply();
  }

  private Result ended(StepOutcome outcome, @Nullable String message) {
    return Result.of(outcome, requireNonNull(record).dispatched(open), message);
  }

  @Override
  public Result settle(Task task) {
    if (!(task.action() instanceof Action.Scripted)) {
      return device.settle(filled(task));
    }
    return inDoubt()
        ? ended(
            StepOutcome.UNKNOWN,
            "A request of the script may have left, and no reply was recorded.")
        : ended(StepOutcome.UNSENT, "The script was cut short, and goes on from its record.");
  }

  @Override
  public boolean holds(Task task, Action.Await postcondition) {
    Task filled = filled(task);
    return device.holds(filled, requireNonNull(filled.postcondition()));
  }

  @Override
  public void capture(Task task) {
    device.capture(filled(task));
  }

  @Override
  public Clipboard clipboard() {
    return device.clipboard();
  }

  @Override
  public void close() throws IOException {
    device.finish();
    state.close();
    if (record != null) {
      record.close();
    }
  }
}
