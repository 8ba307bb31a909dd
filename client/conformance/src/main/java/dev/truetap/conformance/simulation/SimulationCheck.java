package dev.truetap.conformance.simulation;

import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Grid;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Violation;
import dev.truetap.internal.text.WireNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Plays consecutive seeds against the model, and then the negative controls. */
public final class SimulationCheck implements Check {
  private static final int COUNTEREXAMPLES_SHOWN = 5;

  /** Each control must be caught within this many seeds. */
  private static final int CONTROL_SEEDS = 5_000;

  /**
   * The counts of a run.
   *
   * @param firstSeeds the first seed that ended unknown for each cause
   * @param rows how many failures each contract row explained
   * @param controls the seed on which each control was caught; one that is missing was not
   */
  record Findings(
      int schedules,
      Map<Claim.Verdict, Integer> verdicts,
      Map<Violation, Integer> violations,
      Map<UnknownCause, Integer> unknowns,
      Map<UnknownCause, Long> firstSeeds,
      Map<String, Integer> rows,
      Map<NegativeControl, Long> controls,
      List<Counterexample> counterexamples) {
    boolean passed() {
      return violations.isEmpty()
          && unknowns.keySet().stream().noneMatch(UnknownCause::forbidden)
          && controls.size() == NegativeControl.values().length;
    }
  }

  private final Client client;

  public SimulationCheck() {
    this(Client.TRUETAP);
  }

  SimulationCheck(Client client) {
    this.client = client;
  }

  @Override
  public String name() {
    return "simulation";
  }

  @Override
  public String summary() {
    return "Seeded fault schedules against a model runner (quick: 20,000; full: 1,000,000).";
  }

  @Override
  public boolean byDefault() {
    return true;
  }

  @Override
  public Result run(Context context) {
    Findings findings =
        new Findings(
            context.size(20_000, 1_000_000),
            new TreeMap<>(),
            new TreeMap<>(),
            new TreeMap<>(),
            new TreeMap<>(),
            new TreeMap<>(),
            new TreeMap<>(),
            new ArrayList<>());
    for (int done = 0; done < findings.schedules(); done++) {
      play(context.seed() + done, findings, context);
      context.progress(done + 1L, findings.schedules());
    }
    for (NegativeControl control : NegativeControl.values()) {
      LongStream.range(context.seed(), context.seed() + CONTROL_SEEDS)
          .filter(
              seed ->
                  new Simulation(Schedules.any(seed), control)
                      .violations()
                      .contains(control.violation()))
          .findFirst()
          .ifPresent(seed -> findings.controls().put(control, seed));
    }
    return new Result(findings.passed(), text(findings), findings);
  }

  private void play(long seed, Findings findings, Context context) {
    Simulation run = new Simulation(Schedules.any(seed), client);
    findings.verdicts().merge(run.claim().verdict(), 1, Integer::sum);
    if (!run.claim().detail().isEmpty()) {
      findings.rows().merge(run.claim().detail(), 1, Integer::sum);
    }
    run.cause()
        .ifPresent(
            cause -> {
              findings.unknowns().merge(cause, 1, Integer::sum);
              if (findings.firstSeeds().putIfAbsent(cause, seed) == null && cause.forbidden()) {
                context.say("unknown on seed " + seed + ", because " + cause.meaning());
              }
            });
    for (Violation violation : run.violations()) {
      findings.violations().merge(violation, 1, Integer::sum);
      if (findings.counterexamples().size() < COUNTEREXAMPLES_SHOWN) {
        findings.counterexamples().add(Counterexample.of(seed, violation, client));
        context.say(violation + " on seed " + seed);
      }
    }
  }

  private static String text(Findings findings) {
    Grid counts = new Grid("Of " + findings.schedules() + " simulated schedules", "Count");
    for (Claim.Verdict verdict : Claim.Verdict.values()) {
      counts.row("ended as " + verdict, findings.verdicts().getOrDefault(verdict, 0));
    }
    for (Violation violation : Violation.values()) {
      counts.row("violation: " + violation, findings.violations().getOrDefault(violation, 0));
    }
    Grid causes = new Grid("Unknown, because", "Count", "First seed");
    for (UnknownCause cause : UnknownCause.values()) {
      Long seed = findings.firstSeeds().get(cause);
      causes.row(
          cause.meaning(), findings.unknowns().getOrDefault(cause, 0), seed == null ? "" : seed);
    }
    Grid controls = new Grid("Negative control", "Violation", "Caught");
    for (NegativeControl control : NegativeControl.values()) {
      Long seed = findings.controls().get(control);
      controls.row(
          WireNames.dashed(control), control.violation(), seed == null ? "NO" : "on seed " + seed);
    }
    return counts
        + "\n"
        + causes
        + "\n"
        + controls
        + findings.counterexamples().stream()
            .map(found -> "\n" + found)
            .collect(Collectors.joining());
  }
}
