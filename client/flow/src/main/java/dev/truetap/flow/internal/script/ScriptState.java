package dev.truetap.flow.internal.script;

import static java.util.Objects.requireNonNull;

import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.expr.ExpressionException;
import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.flow.internal.expr.Script;
import dev.truetap.flow.internal.expr.ScriptEngine;
import dev.truetap.flow.internal.expr.ScriptException;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Step;
import dev.truetap.flow.internal.walk.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a flow's scripts have made so far: the engine's globals, the values of computed texts, and
 * the steps that were read with those values. The engine starts with the first script.
 */
public final class ScriptState implements AutoCloseable {
  private final Clipboard clipboard;
  private final Map<Text, String> values = new HashMap<>();
  private final Map<Integer, Step.Body> filled = new HashMap<>();
  private ScriptEngine.@Nullable Globals globals;

  /**
   * How an evaluation ended.
   *
   * @param failure why its step fails, if it does
   * @param globalsLost whether this state is of no further use
   */
  public record Ending(@Nullable String failure, List<String> warnings, boolean globalsLost) {}

  public ScriptState(Clipboard clipboard) {
    this.clipboard = clipboard;
  }

  /**
   * Runs the scripts of an action to their end.
   *
   * @throws Evaluation.InDoubt if a reply is lost
   * @throws Evaluation.Diverged if they do not follow their record
   * @throws ScriptException if the engine is not available
   */
  public Ending run(Task task, Evaluation evaluation) {
    if (evaluation.overLimit().isPresent()) {
      return new Ending(evaluation.overLimit().get(), List.of(), false);
    }
    List<String> results = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    String failure = null;
    try {
      if (task.action() instanceof Action.RunScript file) {
        new Computer(evaluation, file.limit()).evaluate(file.script(), file.scope());
      } else {
        compute(task, new Computer(evaluation, Action.Scripted.LIMIT), results, warnings);
      }
    } catch (ScriptException e) {
      failure = String.valueOf(e.getMessage());
      if (e.kind() == ScriptException.Kind.UNAVAILABLE) {
        throw e;
      }
      if (e.kind() == ScriptException.Kind.OVER_LIMIT) {
        evaluation.abandon(failure);
        return new Ending(failure, List.of(), true);
      }
    } catch (ExpressionException e) {
      failure = String.valueOf(e.getMessage());
    }
    // A failure's message names files as they are seen from the working folder, which may change.
    results.add(failure == null ? "passed" : "failed");
    evaluation.finish(results);
    return new Ending(failure == null ? fill(task) : failure, warnings, false);
  }

  private void compute(Task task, Computer computer, List<String> results, List<String> warnings) {
    Action.Evaluate action = (Action.Evaluate) task.action();
    List<Text> texts = action.texts();
    for (Text text : task.round() == 0 ? texts : texts.subList(0, action.everyRound())) {
      computer.gaveUndefined = false;
      String value = text.compute(computer);
      values.put(text, value);
      results.add(value);
      if (computer.gaveUndefined && !text.isLenient()) {
        warnings.add("A ${…} has no value, so it stands for the word 'undefined', as in Maestro.");
      }
    }
  }

  /** Reads the step again with its values, and returns what is wrong with them, if anything. */
  private @Nullable String fill(Task task) {
    if (!(task.action() instanceof Action.Evaluate action) || action.reader() == null) {
      return null;
    }
    Step.Body body;
    try {
      body = action.reader().read(text -> requireNonNull(values.get(text)));
    } catch (IllegalArgumentException e) {
      return "With the value that the script gave, " + e.getMessage() + ".";
    }
    List<Action> planned = task.step().actions();
    if (!kinds(task.step().with(body).actions())
        .equals(kinds(planned.subList(1, planned.size())))) {
      return "A script's value changes what this step consists of. Use runFlow with when instead.";
    }
    filled.put(task.step().id(), body);
    return null;
  }

  /** All that the walk can tell of actions. */
  private static List<List<Boolean>> kinds(List<Action> actions) {
    return actions.stream()
        .map(
            a ->
                List.of(
                    a.mutates(),
                    a instanceof Action.Scripted,
                    a instanceof Action.Launch,
                    a instanceof Action.HideKeyboard))
        .toList();
  }

  /** A step as it was last read with its values, without the action that computed them. */
  public Optional<Step> filled(Step step) {
    return Optional.ofNullable(filled.get(step.id())).map(step::with);
  }

  @Override
  public void close() {
    if (globals != null) {
      globals.close();
    }
  }

  /** Runs the scripts of one evaluation. */
  private final class Computer implements Text.Computer {
    private final Evaluation evaluation;
    private final Duration limit;
    private boolean gaveUndefined;

    Computer(Evaluation evaluation, Duration limit) {
      this.evaluation = evaluation;
      // A script that has ended once must not fail because the machine is busier now.
      this.limit =
          evaluation.isRepeat() ? limit.multipliedBy(2).plus(Action.Scripted.LIMIT) : limit;
    }

    @Override
    public @Nullable String variable(Scope scope, String name) {
      Clipboard recorded = slot -> evaluation.reading("clipboard", () -> clipboard.read(slot));
      return scope.variable(name, recorded, values);
    }

    @Override
    public String evaluate(Script script, Scope scope) {
      if (globals == null) {
        globals = ScriptEngine.find().open();
      }
      String value =
          globals.evaluate(script, evaluation.host(script, name -> visible(scope, name)), limit);
      gaveUndefined |= value.equals("undefined");
      return value;
    }

    /** To a script, a variable that has no value is undefined. */
    private @Nullable String visible(Scope scope, String name) {
      try {
        return variable(scope, name);
      } catch (ExpressionException e) {
        return null;
      }
    }

    @Override
    public String random(ScriptEngine.RandomKind kind, int length) {
      return String.valueOf(
          evaluation.reading("random", () -> ScriptEngine.find().random(kind, length)));
    }
  }
}
