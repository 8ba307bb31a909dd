package dev.truetap.flow.internal.walk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random flows against random verdicts, crashes and findings. A failure names its seed. */
class WalkPropertiesTest {
  private static final int SEEDS = Integer.getInteger("truetap.flow.seeds", 300);
  private static final List<Trial> TRIALS = new ArrayList<>();

  /** {@code states.get(i)} is what was due after {@code i} rows. */
  private record Trial(int seed, Flow flow, List<LogRow> log, List<Next> states) {}

  @BeforeAll
  static void walkRandomFlows(@TempDir Path folder) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 7919L);
      Writer writer = new Writer(random);
      String header =
          "onFlowStart: %s\nonFlowComplete: %s\n---\n"
              .formatted(writer.list(0, List.of()), writer.list(0, List.of()));
      Flow flow = Flows.flow(folder, header + writer.list(3, List.of()));
      Trial trial = new Trial(seed, flow, new ArrayList<>(), new ArrayList<>());
      Walk walk = Walk.start(flow);
      trial.states().add(walk.next());
      while (!walk.ended()
          && !(walk.next() instanceof Next.Broken)
          && trial.log().size() < 200_000) {
        LogRow row = rowFor(walk.next(), random);
        walk = walk.step(row);
        trial.log().add(row);
        trial.states().add(walk.next());
      }
      TRIALS.add(trial);
    }
  }

  @Test
  void everyWalkTerminatesWithinTheBoundThatItsBudgetsGive() {
    for (Trial trial : TRIALS) {
      long edges =
          trial
              .flow()
              .steps()
              .filter(s -> s.edge() != null)
              .mapToLong(s -> s.edge().budget())
              .sum();
      long decided =
          trial.log().stream()
              .filter(
                  row ->
                      row instanceof LogRow.Verdict v
                          && !Set.of(StepOutcome.UNSENT, StepOutcome.UNKNOWN).contains(v.outcome()))
              .count();
      assertThat(trial.log().get(trial.log().size() - 1))
          .as("seed %s", trial.seed())
          .isInstanceOf(LogRow.End.class);
      assertThat(decided)
          .as("seed %s", trial.seed())
          .isLessThanOrEqualTo((edges + 1) * most(trial.flow().root()));
    }
  }

  private static long most(Step step) {
    if (!(step.body() instanceof Step.Block block)) {
      return step.actions().size();
    }
    long inside =
        Stream.concat(block.steps().stream(), block.always().stream())
            .mapToLong(WalkPropertiesTest::most)
            .sum();
    return (1 + inside) * (block.rounds() + block.retries());
  }

  /** Judged from the intents alone: each start of a step needs a cause that the flow allows. */
  @Test
  void everyBudgetIsKept() {
    int backwardMoves = 0;
    for (Trial trial : TRIALS) {
      Map<Integer, Integer> starts = new HashMap<>();
      LogRow.Intent before = null;
      boolean again = false;
      for (LogRow row : trial.log()) {
        if (row instanceof LogRow.Intent intent) {
          if (!again && intent.part() == 0) {
            starts.merge(intent.step(), 1, Integer::sum);
            backwardMoves += before != null && intent.step() <= before.step() ? 1 : 0;
          }
          before = intent;
        } else if (row instanceof LogRow.Verdict verdict) {
          again =
              verdict.outcome() == StepOutcome.UNSENT || verdict.outcome() == StepOutcome.UNKNOWN;
          again &= verdict.outcome() == StepOutcome.UNSENT || !nextSaysYes(trial, row);
        }
      }
      assertStarts(trial, starts, trial.flow().root(), 1);
    }
    assertThat(backwardMoves).isGreaterThan(SEEDS);
  }

  private static boolean nextSaysYes(Trial trial, LogRow verdict) {
    int attempt = ((LogRow.Verdict) verdict).attempt();
    return trial.log().contains(new LogRow.Finding(0, attempt, true));
  }

  /** A step starts once per start of its block, and once more for each edge taken back over it. */
  private static void assertStarts(
      Trial trial, Map<Integer, Integer> starts, Step step, int arrivals) {
    int started = starts.getOrDefault(step.id(), 0);
    if (!(step.body() instanceof Step.Block block)) {
      assertThat(started)
          .as("seed %s, step %s", trial.seed(), step.id())
          .isLessThanOrEqualTo(arrivals);
      return;
    }
    assertThat(started)
        .as("seed %s, block %s", trial.seed(), step.id())
        .isLessThanOrEqualTo(arrivals * (block.rounds() + block.retries()));
    for (List<Step> list : List.of(block.steps(), block.always())) {
      int allowed = started;
      for (Step child : list) {
        allowed +=
            step.withDescendants()
                .filter(s -> s.edge() != null && child.title().equals(Writer.targetOf(s)))
                .mapToInt(s -> s.edge().budget())
                .sum();
        assertStarts(trial, starts, child, allowed);
      }
    }
  }

  @Test
  void noMutationStartsAgainWhileItsOutcomeIsUnknown() {
    int doubts = 0;
    for (Trial trial : TRIALS) {
      Map<Integer, Integer> stepOf = new HashMap<>();
      Map<Integer, Integer> open = new HashMap<>();
      for (LogRow row : trial.log()) {
        if (row instanceof LogRow.Intent intent) {
          assertThat(open.values()).as("seed %s", trial.seed()).doesNotContain(intent.step());
          stepOf.put(intent.attempt(), intent.step());
        } else if (row instanceof LogRow.Verdict verdict
            && verdict.dispatched() == Dispatched.UNKNOWN) {
          open.put(verdict.attempt(), stepOf.get(verdict.attempt()));
          doubts++;
        } else if (row instanceof LogRow.Verdict verdict) {
          open.remove(verdict.attempt());
        } else if (row instanceof LogRow.Finding finding) {
          open.remove(finding.attempt());
        }
      }
    }
    assertThat(doubts).isGreaterThan(SEEDS);
  }

  @Test
  void aResumeFromAnyPrefixReachesTheSameStates() {
    for (Trial trial : TRIALS) {
      List<LogRow> log = trial.log();
      for (int cut = 0; cut < log.size(); cut += 1 + log.size() / 60) {
        Walk resumed =
            Walk.fold(trial.flow(), log.subList(0, cut)).step(new LogRow.Visit(0, "stub"));
        assertThat(resumed.next())
            .as("seed %s, row %s", trial.seed(), cut)
            .isEqualTo(trial.states().get(cut));
        for (LogRow row : log.subList(cut, log.size())) {
          resumed = resumed.step(row);
        }
        assertThat(resumed.next()).isEqualTo(trial.states().get(log.size()));
      }
    }
  }

  @Test
  void anIntentThatIsLostDoubledOrChangedBreaksTheWalk() {
    for (Trial trial : TRIALS) {
      List<LogRow> intents = trial.log().stream().filter(LogRow.Intent.class::isInstance).toList();
      LogRow.Intent intent =
          (LogRow.Intent) intents.get(new Random(trial.seed()).nextInt(intents.size()));
      LogRow other =
          new LogRow.Intent(
              0,
              intent.attempt(),
              intent.step() + 1,
              intent.part(),
              intent.round(),
              0,
              false,
              "",
              "");
      for (List<LogRow> instead :
          List.of(List.<LogRow>of(), List.<LogRow>of(intent, intent), List.of(other))) {
        List<LogRow> log =
            trial.log().stream()
                .flatMap(r -> r.equals(intent) ? instead.stream() : Stream.of(r))
                .toList();
        assertThat(Walk.fold(trial.flow(), log).next())
            .as("seed %s", trial.seed())
            .isInstanceOf(Next.Broken.class);
      }
    }
  }

  private static LogRow rowFor(Next next, Random random) {
    if (next instanceof Next.Run run) {
      return run.task().intent(0, "");
    }
    if (next instanceof Next.Settle settle) {
      return Rows.verdict(settle.task(), outcome(settle.task(), random));
    }
    if (next instanceof Next.NeedsReview review) {
      return review.doubt() == Next.Doubt.OUTCOME && random.nextInt(3) == 0
          ? Rows.verdict(
              review.task(), random.nextBoolean() ? StepOutcome.PERFORMED : StepOutcome.UNSENT)
          : new LogRow.Finding(0, review.task().attempt(), random.nextBoolean());
    }
    return new LogRow.End(0, next instanceof Next.Halted halted ? halted.failure() : null);
  }

  private static StepOutcome outcome(Task task, Random random) {
    int roll = random.nextInt(100);
    if (roll < 8) {
      return StepOutcome.UNSENT;
    }
    if (task.action() instanceof Action.Enter enter) {
      return roll < 30 && !enter.condition().equals(Condition.ALWAYS)
          ? StepOutcome.SKIPPED
          : StepOutcome.PASSED;
    }
    if (roll < 22 && task.depth() > 0) {
      return StepOutcome.FAILED;
    }
    if (roll < 45 && task.action().mutates()) {
      return task.postcondition() != null && roll < 38 ? StepOutcome.VOUCHED : StepOutcome.UNKNOWN;
    }
    return Rows.success(task);
  }

  /** Writes random flows. A label is "s7", or "s7-s2" for a step with an edge to "s2". */
  private static final class Writer {
    private static final List<String> LEAVES =
        List.of(
            "tapOn: {id: a",
            "tapOn: {id: a, expect: {visible: b}",
            "assertVisible: {id: a",
            "launchApp: {stopApp: true",
            "confirm: {question: q");
    private static final List<String> BLOCKS =
        List.of(
            "retry: {maxRetries: 2",
            "repeat: {times: 2",
            "repeat: {times: 3, while: {visible: a}",
            "runFlow: {when: {visible: a}");

    private final Random random;
    private int steps;

    Writer(Random random) {
      this.random = random;
    }

    static String targetOf(Step step) {
      return step.title().substring(step.title().indexOf('-') + 1);
    }

    String list(int depth, List<String> outerLabels) {
      List<String> labels = new ArrayList<>(outerLabels);
      StringJoiner list = new StringJoiner(", ", "[", "]");
      for (int left = 1 + random.nextInt(4); left > 0; left--) {
        String label = "s" + steps++;
        String failure = random.nextInt(4) == 0 ? ", optional: true" : "";
        if (!labels.isEmpty() && random.nextBoolean()) {
          String target = pick(labels);
          label += "-" + target;
          failure +=
              ", onFail: {returnTo: %s, attempts: %s}".formatted(target, 1 + random.nextInt(2));
        }
        labels.add(label);
        String command =
            depth > 0 && random.nextInt(3) == 0
                ? pick(BLOCKS) + ", commands: " + list(depth - 1, labels)
                : pick(LEAVES);
        list.add(command + ", label: " + label + failure + "}");
      }
      return list.toString();
    }

    private String pick(List<String> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
