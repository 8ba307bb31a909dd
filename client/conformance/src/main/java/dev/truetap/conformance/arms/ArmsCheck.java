package dev.truetap.conformance.arms;

import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Grid;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.flow.FlowArms;
import dev.truetap.conformance.flow.ScriptArm;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the arms and prints their matrix. */
public final class ArmsCheck implements Check {
  @Override
  public String name() {
    return "arms";
  }

  @Override
  public String summary() {
    return "Kills a process mid-call, then resumes. -Darm=TEXT picks arms by name.";
  }

  @Override
  public boolean byDefault() {
    return true;
  }

  @Override
  public Result run(Context context) {
    String wanted = context.option("arm", "");
    List<Arm> pool = wanted.isEmpty() && context.size(0, 1) == 0 ? quick() : all();
    List<Arm> arms = pool.stream().filter(arm -> arm.name().contains(wanted)).toList();
    List<ArmResult> results = new ArrayList<>();
    Grid matrix = new Grid("Arm", "Lever", "Fired", "The client said", "Effects", "Result");
    StringBuilder failures = new StringBuilder();
    for (Arm arm : arms) {
      ArmResult result = ArmResult.of(arm, context.folder().resolve(arm.name()));
      results.add(result);
      context.say(results.size() + " of " + arms.size() + ", " + arm.name() + ": " + word(result));
      List<ArmResult.Use> uses = result.uses();
      matrix.row(
          arm.name(),
          arm.lever(),
          result.leverFired() ? "yes" : "NO",
          uses.stream()
              .map(use -> use.claim() == null ? "(killed)" : use.claim().verdict().toString())
              .collect(Collectors.joining(", then ")),
          uses.isEmpty() ? "" : uses.get(uses.size() - 1).effects(),
          word(result));
      if (!result.passed()) {
        failures.append('\n').append(result);
      }
    }
    return arms.isEmpty()
        ? new Result(false, "No arm has \"" + wanted + "\" in its name.", results)
        : new Result(failures.isEmpty(), matrix.toString() + failures, results);
  }

  private static String word(ArmResult result) {
    if (!result.passed()) {
      return "FAILED";
    }
    return result.control() == null ? "passed" : "caught: " + result.control();
  }

  static List<Arm> all() {
    return Stream.concat(
            quick().stream(),
            Stream.concat(FlowArms.sweeps().stream(), Stream.of(ScriptArm.everyPoint())))
        .toList();
  }

  /** All but those that start dozens of processes. */
  private static List<Arm> quick() {
    return Stream.of(
            CallerArms.all(),
            RunnerArms.all(),
            ToolArms.all(),
            OrphanArms.all(),
            OwnerArms.all(),
            FlowArms.atThePayment())
        .flatMap(List::stream)
        .toList();
  }
}
