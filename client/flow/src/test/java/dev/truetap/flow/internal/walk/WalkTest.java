package dev.truetap.flow.internal.walk;

import static dev.truetap.flow.internal.walk.StepOutcome.FAILED;
import static dev.truetap.flow.internal.walk.StepOutcome.PASSED;
import static dev.truetap.flow.internal.walk.StepOutcome.PERFORMED;
import static dev.truetap.flow.internal.walk.StepOutcome.SKIPPED;
import static dev.truetap.flow.internal.walk.StepOutcome.UNKNOWN;
import static dev.truetap.flow.internal.walk.StepOutcome.VOUCHED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.flow.internal.Flows;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WalkTest {
  @TempDir Path folder;
  private final Map<String, Deque<StepOutcome>> script = new HashMap<>();
  private final StringBuilder trace = new StringBuilder();
  private Walk walk;

  /** The step that selects this letter ends in these ways first, and succeeds after that. */
  private void script(String letter, StepOutcome... outcomes) {
    script.put(letter, new ArrayDeque<>(List.of(outcomes)));
  }

  private Next run(String flow) {
    walk = Walk.start(Flows.flow(folder, flow));
    return goOn();
  }

  private Next goOn() {
    while (walk.next() instanceof Next.Run run) {
      Task task = run.task();
      String letter = task.step().title().replaceAll("^[^\"]*\"?|\".*", "");
      trace.append(letter);
      StepOutcome outcome = script.getOrDefault(letter, new ArrayDeque<>()).poll();
      LogRow verdict = Rows.verdict(task, outcome == null ? Rows.success(task) : outcome);
      walk = walk.step(task.intent(0, "")).step(verdict);
    }
    return walk.next();
  }

  private Next resolve(boolean yes) {
    walk = walk.step(new LogRow.Finding(0, ((Next.NeedsReview) walk.next()).task().attempt(), yes));
    return goOn();
  }

  @Test
  void aFailureHaltsButTheClosingHookRuns() {
    script("b", FAILED);
    script("z", FAILED);

    Next end =
        run("onFlowStart: [tapOn: a]\nonFlowComplete: [tapOn: z]\n---\n[tapOn: b, tapOn: c]");

    assertThat(trace).hasToString("abz");
    assertThat(end).as("the first failure is the cause").isEqualTo(new Next.Halted(4));
  }

  @Test
  void optionalAndContinueGoOn() {
    script("a", FAILED);
    script("b", FAILED);

    assertThat(
            run("[tapOn: {text: a, optional: true}, tapOn: {text: b, onFail: continue}, tapOn: c]"))
        .isInstanceOf(Next.Complete.class);
    assertThat(trace).hasToString("abc");
  }

  @Test
  void retryRunsItsWholeBlockAtMostFourTimes() {
    script("b", FAILED, FAILED, FAILED, FAILED, FAILED);

    assertThat(run("- retry: {maxRetries: 9, commands: [tapOn: a, assertVisible: b]}"))
        .isInstanceOf(Next.Halted.class);
    assertThat(trace).hasToString("abababab");
  }

  @Test
  void repeatEndsByItsCountOrItsCondition() {
    script("w", PASSED, PASSED, SKIPPED);

    run(
        """
        - repeat: {times: 3, commands: [tapOn: a]}
        - repeat: {times: 9, while: {visible: w}, commands: [tapOn: b]}
        """);

    assertThat(trace).hasToString("aaawbwbw");
  }

  @Test
  void eachEdgeHasItsOwnBudgetForTheWholeRun() {
    script("b", FAILED, PASSED, FAILED, PASSED, FAILED);
    script("c", FAILED, FAILED);

    Next end =
        run(
            """
            - tapOn: {text: a, label: '"a"'}
            - runFlow:
                commands:
                  - assertVisible: {text: b, onFail: {returnTo: '"a"', attempts: 2}}
            - assertVisible: {text: c, onFail: {returnTo: '"a"', attempts: 5}}
            """);

    assertThat(trace).hasToString("ababcababcab");
    assertThat(end).isInstanceOf(Next.Halted.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "- retry: {commands: [tapOn: a]}",
        "- tapOn: {text: a, optional: true}",
        "- tapOn: {text: a, onFail: continue}",
        "- tapOn: {text: a, label: '\"a\"', onFail: {returnTo: '\"a\"'}}",
        "onFlowComplete: [tapOn: z]\n---\n- tapOn: a"
      })
  void unknownNeedsReviewWhateverTheFlowSays(String flow) {
    script("a", UNKNOWN);

    assertThat(run(flow)).isInstanceOf(Next.NeedsReview.class);
    assertThat(trace).hasToString("a");
  }

  @Test
  void aFindingOfNoRunsTheStepAgainAndYesGoesOn() {
    script("a", UNKNOWN, UNKNOWN);
    run("[tapOn: a, tapOn: b]");

    assertThat(resolve(false)).isInstanceOf(Next.NeedsReview.class);
    assertThat(resolve(true)).isInstanceOf(Next.Complete.class);
    assertThat(trace).hasToString("aab");
  }

  @Test
  void aPostconditionLetsTheWalkGoOnButNotBack() {
    script("a", VOUCHED);
    script("b", FAILED);

    Next next =
        run(
            "- retry: {commands: [tapOn: x, tapOn: {text: a, expect: {visible: e}}, assertVisible: b]}");

    assertThat(trace).hasToString("xab");
    assertThat(((Next.NeedsReview) next).doubt()).isEqualTo(Next.Doubt.REPEAT);
    assertThat(resolve(false)).isInstanceOf(Next.Complete.class);
  }

  @Test
  void aPersonsNoFailsTheStep() {
    run("[confirm: {question: q, optional: true}, confirm: r]");

    assertThat(resolve(false)).isInstanceOf(Next.NeedsReview.class);
    assertThat(resolve(false)).isInstanceOf(Next.Halted.class);
  }

  @Test
  void aSearchScrollsUntilItSees() {
    script("a", PERFORMED, PERFORMED, PASSED);
    run("[scrollUntilVisible: {element: a}, tapOn: b]");

    assertThat(trace).hasToString("aaab");
  }

  @Test
  void aVerdictThatNoRunCouldGiveBreaksTheWalk() {
    script("a", VOUCHED);
    assertThat(run("- tapOn: a")).isInstanceOf(Next.Broken.class);

    script("a", PERFORMED);
    assertThat(run("- assertVisible: a")).isInstanceOf(Next.Broken.class);
  }
}
