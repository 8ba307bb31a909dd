package dev.truetap.internal.policy;

import static dev.truetap.Attempt.Route.DIRECT;
import static dev.truetap.Attempt.Route.SIMCTL;
import static dev.truetap.internal.policy.Observation.Purpose.CHECK_WITNESS;
import static dev.truetap.internal.policy.Observation.Purpose.FENCE;
import static dev.truetap.internal.policy.Observation.Purpose.LEAVE_WITNESS;
import static dev.truetap.internal.policy.Observation.Purpose.PROBE;
import static dev.truetap.internal.policy.Observation.Purpose.SEND;
import static dev.truetap.internal.policy.Observation.Purpose.STATUS;
import static dev.truetap.internal.policy.Story.BROKEN;
import static dev.truetap.internal.policy.Story.OK;
import static dev.truetap.internal.policy.Story.READ;
import static dev.truetap.internal.policy.Story.REFUSED;
import static dev.truetap.internal.policy.Story.TAP;
import static dev.truetap.internal.policy.Story.TIMED_OUT;
import static dev.truetap.internal.policy.Story.error;
import static dev.truetap.internal.policy.Story.journal;
import static dev.truetap.internal.policy.Story.ok;
import static dev.truetap.internal.policy.Story.retained;
import static dev.truetap.internal.policy.Story.times;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.policy.Observation.LogProgress;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The fence, its witness, and the questions beside a send that hangs. */
class FencePolicyTest {
  private static final Outcome ABSENT = journal("notAccepted");
  private static final Outcome CLOSES = error("INVALID_ARGS");
  private static final String FENCE_NAME = Request.FENCE_COMMAND;

  private final Story unseen = Story.of(TAP).sent(BROKEN).asked(ABSENT);

  private static Outcome entry(String command, String state, String code) {
    return ok(
        Json.object()
            .put("lifecycleState", state)
            .put("lifecycleCommand", command)
            .put("lifecycleErrorCode", code)
            .toString());
  }

  private static Outcome failed(String command, String code) {
    return entry(command, "failed", code);
  }

  @Test
  void aFenceThatReachesTheMainThreadProvesNoUnlessTheLogObjects() {
    unseen.tries(FENCE, DIRECT);
    unseen.fenced(CLOSES).failsAfterLog(Row.FENCED);
    unseen.fenced(CLOSES).interrupted().failsAfterLog(Row.FENCED);
    unseen.fenced(CLOSES).logProves().fails(Row.LOG_COMPLETED);
  }

  @Test
  void aFenceWhoseReplyIsLostIsFoundInTheJournal() {
    Story lost = unseen.fenced(BROKEN).logSilent();
    lost.tries(STATUS, DIRECT);
    lost.asked(ABSENT).tries(FENCE, DIRECT);
    lost.asked(entry(FENCE_NAME, "started", null)).logSilent().tries(STATUS, DIRECT);
    lost.asked(failed(FENCE_NAME, "INVALID_ARGS")).failsAfterLog(Row.FENCED);
    lost.asked(failed(FENCE_NAME, "MAIN_THREAD_TIMEOUT")).failsAfterLog(Row.FENCED);
  }

  @Test
  void aFenceThatIsTurnedAwayClosesNothingAndItsEntryIsNotTheCommands() {
    for (String code : List.of("RUNNER_BUSY", "RUNNER_WEDGED")) {
      Story refused = unseen.fenced(error(code)).logSilent();
      refused.tries(STATUS, DIRECT);
      refused.asked(failed(FENCE_NAME, code)).tries(FENCE, DIRECT);
      refused.asked(failed(FENCE_NAME, code)).left(0).failsAfterLog(Row.STATUS_NOT_ACCEPTED);
    }
    unseen
        .fenced(error("RUNNER_BUSY"))
        .asked(failed("tap", "RUNNER_BUSY"))
        .fails(Row.STATUS_FAILED_RUNNER_BUSY);
  }

  @Test
  void noFenceGoesToARunnerThatSaysItIsBusy() {
    Story.of(TAP)
        .sent(BROKEN)
        .asked(ok("{\"lifecycleState\":\"notAccepted\",\"runnerMainThreadBusy\":true}"))
        .logSilent()
        .tries(STATUS, DIRECT);
  }

  @Test
  void aFenceThatComesSecondBringsTheCommandsOwnOutcome() {
    unseen.fenced(OK).succeeds();
    unseen.fenced(error("ELEMENT_NOT_FOUND")).fails(new Row("ios-runner.reply.ELEMENT_NOT_FOUND"));
    unseen
        .fenced(error("MAIN_THREAD_TIMEOUT"))
        .asked(failed("tap", "MAIN_THREAD_TIMEOUT"))
        .fails(Row.STATUS_FAILED);
  }

  @Test
  void alreadyFinishedProvesNeitherYesNorNo() {
    Story finished = unseen.fenced(error("COMMAND_ALREADY_FINISHED"));
    finished.tries(STATUS, DIRECT);
    finished.asked(ABSENT).log(false, LogProgress.ABSENT).fails(Row.STATUS_NOT_ACCEPTED);
    finished.asked(ABSENT).logProves().fails(Row.LOG_COMPLETED);
    finished
        .asked(entry("tap", "completed", null))
        .fails(Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY);
  }

  @Test
  void aFenceThatNoJournalTookInProvesNothingAndIsNotRepeated() {
    byte[] undecodable = "{\"ok\":false,\"error\":{\"code\":\"INVALID_ARGS\"}}".getBytes(UTF_8);
    for (Outcome answer :
        List.of(
            Outcome.ofResponse(400, true, undecodable),
            error("UNAUTHORIZED"),
            error("TAPE_MISS"))) {
      Story still = unseen.fenced(answer).asked(ABSENT).logSilent();
      still.tries(STATUS, DIRECT);
      still.left(0).fails(Row.STATUS_NOT_ACCEPTED);
    }
  }

  @Test
  void anEntryThatCouldBeALostClipboardWriteOrItsFenceIsReadForTheWorse() {
    Story lost = Story.of(new Requests("app").pasteboardWrite("text")).sent(BROKEN);
    lost.asked(failed(FENCE_NAME, "RUNNER_BUSY")).fails(Row.STATUS_FAILED_RUNNER_BUSY);

    Story fenced = lost.asked(ABSENT).fenced(BROKEN);
    fenced.asked(failed(FENCE_NAME, "RUNNER_BUSY")).tries(FENCE, DIRECT);
    fenced.asked(failed(FENCE_NAME, "MAIN_THREAD_TIMEOUT")).fails(Row.STATUS_FAILED);
    fenced.asked(failed(FENCE_NAME, "INVALID_ARGS")).failsAfterLog(Row.FENCED);
    fenced
        .asked(entry(FENCE_NAME, "completed", null))
        .fails(Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY);

    Story.inherited(lost.request(), Witness.UNCHECKED)
        .asked(failed(FENCE_NAME, "RUNNER_BUSY"))
        .tries(FENCE, DIRECT);
  }

  @Test
  void aWitnessIsLeftBeforeAMutationAndGivenUpAfterTwoTries() {
    Story bare = Story.attached(TAP, Witness.MISSING);
    bare.tries(LEAVE_WITNESS, DIRECT);
    bare.tried(LEAVE_WITNESS, CLOSES, 1).tries(SEND, DIRECT);
    Story once = bare.tried(LEAVE_WITNESS, BROKEN, 1);
    once.tries(PROBE, DIRECT);
    once.probed(OK).tries(LEAVE_WITNESS, DIRECT);
    Story twice = once.probed(OK).tried(LEAVE_WITNESS, BROKEN, 1).probed(OK);
    twice.tries(SEND, DIRECT);
    twice.sent(BROKEN).asked(ABSENT).logSilent().tries(STATUS, DIRECT);
    Story.attached(READ, Witness.MISSING).tries(SEND, DIRECT);
  }

  @Test
  void whereAWitnessIsNeededOnlyItsOwnEntryTurnsAClosedFenceIntoNo() {
    Story closed = Story.attached(TAP, Witness.UNCHECKED).sent(BROKEN).asked(ABSENT).fenced(CLOSES);
    closed.tries(CHECK_WITNESS, DIRECT);
    closed.checked(BROKEN).tries(CHECK_WITNESS, DIRECT);
    closed.checked(failed("appState", "INVALID_ARGS")).failsAfterLog(Row.FENCED);
    for (Outcome gone :
        List.of(ABSENT, CLOSES, journal("completed"), failed(FENCE_NAME, "INVALID_ARGS"))) {
      closed.checked(gone).log(false, LogProgress.ABSENT).fails(Row.FENCED_WITHOUT_WITNESS);
    }
    closed.left(0).failsAfterLog(Row.FENCED_WITHOUT_WITNESS);
  }

  @Test
  void theFenceOfAnEarlierCallNeedsTheWitnessToo() {
    Outcome earlier = failed(FENCE_NAME, "INVALID_ARGS");
    Story.inherited(TAP, Witness.UNCHECKED).asked(earlier).tries(CHECK_WITNESS, DIRECT);
    Story.inherited(TAP, Witness.MISSING)
        .asked(earlier)
        .impatient()
        .failsAfterLog(Row.FENCED_WITHOUT_WITNESS);
  }

  @Test
  void whenQuestionsAreLostAFenceAsksInTheirPlaceOnEachRouteInTurn() {
    Story deaf = Story.of(TAP).sent(BROKEN).asked(times(4, BROKEN));
    deaf.tries(FENCE, DIRECT);
    deaf.fenced(BROKEN).asked(BROKEN, BROKEN).tries(FENCE, SIMCTL);
  }

  @Test
  void anOverdueSendIsAskedAboutAndEndedOnlyWhenItHasNothingMoreToTell() {
    Story hung = Story.of(TAP).overdue(SEND);
    assertThat(hung.tries(STATUS, DIRECT).pause()).isZero();
    assertThat(hung.asked(journal("started")).tries(STATUS, DIRECT).pause()).hasSeconds(1);
    hung.asked(times(12, TIMED_OUT)).tries(STATUS, DIRECT);
    assertThat(hung.interrupted().decide()).isEqualTo(new Decision.EndSend(Duration.ZERO));
    for (Outcome over : List.of(retained("{}"), journal("completed"), ABSENT)) {
      assertThat(hung.asked(over).decide()).isInstanceOf(Decision.EndSend.class);
    }
    hung.asked(retained("{}")).sent(BROKEN).succeeds();
    hung.asked(ABSENT).sent(REFUSED).tries(PROBE, SIMCTL);
  }

  @Test
  void anOverdueSendIsCutShortOnlyIfSomethingBetterCanFollow() {
    Decision cutShort = new Decision.EndSend(Duration.ofMillis(1_500));
    Story unwitnessed = Story.attached(TAP, Witness.MISSING).overdue(SEND);
    assertThat(unwitnessed.asked(journal("completed")).decide()).isEqualTo(cutShort);
    unwitnessed.asked(ABSENT).tries(STATUS, DIRECT);

    assertThat(Story.of(READ).overdue(SEND).asked(ABSENT).decide()).isEqualTo(cutShort);
    Story.of(READ).sent(BROKEN).asked(ABSENT).overdue(SEND).asked(ABSENT).tries(STATUS, DIRECT);
  }

  @Test
  void aReadThatTheRunnerTurnedAwayIsNoWitness() {
    byte[] refusal = "{\"ok\":false,\"error\":{\"code\":\"INVALID_ARGS\"}}".getBytes(UTF_8);
    Story.attached(TAP, Witness.MISSING)
        .tried(LEAVE_WITNESS, Outcome.ofResponse(400, true, refusal), 1)
        .tries(LEAVE_WITNESS, DIRECT);
  }

  @Test
  void aWitnessEndsWithItsRunnerUnlessTheCommandWentThereToo() {
    Story witnessed = Story.attached(TAP, Witness.UNCHECKED);
    witnessed.sent(REFUSED).restarted(Story.READY).tries(LEAVE_WITNESS, DIRECT);
    assertThat(witnessed.sent(BROKEN).restarted(Story.READY).evidence().witness())
        .isEqualTo(Witness.UNCHECKED);
  }

  @Test
  void aWitnessIsGivenUpOnlyWhenNobodyListensAndTheCallHasNoPatience() {
    Story closed = Story.attached(TAP, Witness.UNCHECKED).sent(BROKEN).asked(ABSENT).fenced(CLOSES);
    assertThat(closed.impatient().tries(CHECK_WITNESS, DIRECT).pause()).isZero();
    Story deaf = closed.checked(times(5, REFUSED));
    deaf.tries(CHECK_WITNESS, DIRECT);
    deaf.impatient().failsAfterLog(Row.FENCED_WITHOUT_WITNESS);
  }

  @Test
  void noFenceGoesWhereNoQuestionCouldBeWritten() {
    Story.of(TAP).sent(BROKEN).asked(BROKEN, BROKEN, REFUSED, REFUSED).readsLog();
  }

  @Test
  void anEarlierCallIsAskedAboutOnTheRouteThatWorkedLast() {
    Evidence evidence = Evidence.inherited("tap", List.of(SIMCTL, DIRECT), Witness.UNCHECKED);
    new Story(TAP, evidence, Story.of(TAP).budget()).tries(STATUS, SIMCTL);
  }

  @Test
  void aQuestionThatIsOverdueYieldsToTheOtherRouteAndItsLateAnswerCounts() {
    Story waiting = Story.of(TAP).sent(BROKEN).overdue(STATUS);
    waiting.tries(STATUS, SIMCTL);
    waiting
        .saw(
            new Observation.Late(
                Observation.Tried.of(STATUS, DIRECT, retained("{}"), Duration.ofSeconds(2))))
        .succeeds();
  }
}
