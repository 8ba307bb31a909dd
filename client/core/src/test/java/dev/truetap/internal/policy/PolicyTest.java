package dev.truetap.internal.policy;

import static dev.truetap.Attempt.Route.DIRECT;
import static dev.truetap.Attempt.Route.SIMCTL;
import static dev.truetap.internal.policy.Observation.Purpose.PROBE;
import static dev.truetap.internal.policy.Observation.Purpose.SEND;
import static dev.truetap.internal.policy.Observation.Purpose.STATUS;
import static dev.truetap.internal.policy.Story.BROKEN;
import static dev.truetap.internal.policy.Story.OK;
import static dev.truetap.internal.policy.Story.READ;
import static dev.truetap.internal.policy.Story.READY;
import static dev.truetap.internal.policy.Story.REFUSED;
import static dev.truetap.internal.policy.Story.SEQUENCE;
import static dev.truetap.internal.policy.Story.TAP;
import static dev.truetap.internal.policy.Story.TIMED_OUT;
import static dev.truetap.internal.policy.Story.error;
import static dev.truetap.internal.policy.Story.failed;
import static dev.truetap.internal.policy.Story.journal;
import static dev.truetap.internal.policy.Story.ok;
import static dev.truetap.internal.policy.Story.retained;
import static dev.truetap.internal.policy.Story.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.policy.Budget.Restarts;
import dev.truetap.internal.policy.Evidence.Standing;
import dev.truetap.internal.policy.Observation.LogProgress;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PolicyTest {
  private static final StartResult FAILED = new StartResult.Failed("No.", true, null);
  private static final StartResult UNENDED = new StartResult.Failed("No.", false, null);
  private static final StartResult PAUSED = new StartResult.Paused();

  private final Story tap = Story.of(TAP);
  private final Story coldTap = Story.of(TAP, Standing.COLD);
  private final Story lostTap = tap.sent(BROKEN);
  private final Story unfenceable = lostTap.fenced(error("TAPE_MISS"));
  private final Story read = Story.of(READ);
  private final Story lostRead = read.sent(BROKEN);

  @Test
  void aMutationGoesOnlyOnARouteThatHasJustAnswered() {
    tap.tries(SEND, DIRECT);
    coldTap.tries(PROBE, DIRECT);
    coldTap.probed(OK).tries(SEND, DIRECT);
    tap.sent(REFUSED).tries(PROBE, SIMCTL);
    tap.sent(REFUSED).probed(OK).tries(SEND, SIMCTL);
  }

  @Test
  void aReadNeedsNoProbe() {
    Story.of(READ, Standing.COLD).tries(SEND, DIRECT);
    read.sent(REFUSED).tries(SEND, SIMCTL);
  }

  @Test
  void refusalsOrTimeoutsOnEveryRouteRestartTheRunner() {
    tap.sent(REFUSED).probed(REFUSED).restartsFor(Policy.CONNECT_FAILED);
    coldTap.probed(TIMED_OUT, REFUSED).restartsFor(Policy.PREFLIGHT_FAILED);
    coldTap.probed(REFUSED, BROKEN, REFUSED).tries(PROBE, SIMCTL);
  }

  @Test
  void brokenProbesAreTriedForFiveRounds() {
    coldTap.probed(times(9, BROKEN)).tries(PROBE, SIMCTL);
    coldTap.probed(times(10, BROKEN)).restartsFor(Policy.PREFLIGHT_FAILED);
  }

  @Test
  void aProbeThatWasCutShortSaysNothingAboutTheRunner() {
    coldTap.probed(REFUSED).tried(PROBE, TIMED_OUT, 149).tries(PROBE, DIRECT);
    coldTap.probed(REFUSED).tried(PROBE, TIMED_OUT, 150).restartsFor(Policy.PREFLIGHT_FAILED);
  }

  @Test
  void aMarkedRunnerIsRestartedFirstIfItIsOurs() {
    Story marked = Story.of(TAP, Standing.MARKED);
    marked.restartsFor(Policy.MARKED);
    marked.restarts(Restarts.SPENT).fails(Row.SESSION_RECYCLE_BUDGET_SPENT);
    marked.restarts(Restarts.NEVER).tries(PROBE, DIRECT);
  }

  @Test
  void aSpentBudgetFailsAtOnceWithNo() {
    coldTap
        .probed(REFUSED, REFUSED)
        .restarts(Restarts.SPENT)
        .fails(Row.SESSION_RECYCLE_BUDGET_SPENT);
  }

  @Test
  void anAttachedRunnerIsTriedForFiveRoundsAndNeverRestarted() {
    Story refused = Story.attached(TAP).sent(REFUSED);
    refused.probed(times(3, REFUSED)).tries(PROBE, DIRECT);
    refused.probed(times(4, REFUSED)).fails(Row.CONNECT_REFUSED_BEFORE_WRITE);
    refused.left(0).fails(Row.CONNECT_REFUSED_BEFORE_WRITE);
  }

  @Test
  void aRestartBuysOneSendOnTheRouteThatAnswered() {
    Story dead = tap.sent(REFUSED).probed(REFUSED);
    dead.restarted(new StartResult.Ready(SIMCTL)).tries(SEND, SIMCTL);
    dead.restarted(READY).sent(REFUSED).fails(Row.READINESS_PREFLIGHT_AFTER_RESTART);
    dead.restarted(READY).left(0).fails(Row.DEADLINE_BEFORE_SEND);
    dead.restarted(FAILED).fails(Row.RESTART_FAILED);
    dead.restarted(PAUSED).fails(Row.SESSION_CRASH_LOOP);
  }

  @Test
  void anInterruptOrTheDeadlineBeforeTheWriteIsNo() {
    tap.interrupted().fails(Row.INTERRUPTED_BEFORE_SEND);
    tap.left(0).fails(Row.DEADLINE_BEFORE_SEND);
    coldTap.left(0).fails(Row.DEADLINE_BEFORE_SEND);
  }

  @Test
  void aReplyStandsEvenAfterAnInterrupt() {
    tap.sent(OK).interrupted().succeeds();
    lostTap.asked(retained("{}")).interrupted().succeeds();
  }

  @Test
  void aBusyRunnerIsReportedForAMutationAndWaitedOutForARead() {
    tap.sent(error("RUNNER_BUSY")).fails(new Row("ios-runner.reply.RUNNER_BUSY"));
    lostTap.asked(failed("RUNNER_BUSY")).fails(Row.STATUS_FAILED_RUNNER_BUSY);
    Story refused = read.sent(times(4, error("RUNNER_BUSY")));
    refused.probed(times(100, ok("{\"runnerMainThreadBusy\":true}"))).tries(PROBE, DIRECT);
    refused.probed(ok("{\"runnerMainThreadBusy\":false}")).tries(SEND, DIRECT);
    refused.left(10_000).tries(SEND, DIRECT);
    read.sent(times(5, error("RUNNER_BUSY"))).fails(new Row("ios-runner.reply.RUNNER_BUSY"));
    read.sent(error("RUNNER_BUSY")).interrupted().fails(new Row("ios-runner.reply.RUNNER_BUSY"));
    read.sent(error("RUNNER_BUSY")).left(0).fails(new Row("ios-runner.reply.RUNNER_BUSY"));
    read.sent(error("APP_NOT_RUNNING")).fails(new Row("ios-runner.reply.APP_NOT_RUNNING"));
  }

  @Test
  void aMutationWaitsForABusyRunnerUntilOnlyItsReserveIsLeft() {
    Story busy =
        Story.of(Story.TAP, Evidence.Standing.COLD).probed(ok("{\"runnerMainThreadBusy\":true}"));
    busy.left(10_001).tries(PROBE, DIRECT);
    busy.left(10_000).tries(SEND, DIRECT);
    busy.probed(Story.OK).tries(SEND, DIRECT);
  }

  @Test
  void theOkOfATouchThroughXctestStandsOnlyIfTheLogShowsNoMutedIssue() {
    Story old = Story.of(Story.TAP.withXctestTaps());
    for (Story said :
        List.of(
            old.sent(Story.OK),
            old.sent(BROKEN).asked(retained("{}")),
            tap.sent(ok("{\"gestureFallback\":\"xctest-coordinate-tap\"}")))) {
      said.readsLog();
      said.logMuted().fails(Row.LOG_MUTED_ISSUE);
      said.logProves().succeeds();
      said.log(false, LogProgress.ABSENT).succeeds();
      said.logSilent().interrupted().succeeds();
      Story lagging = said;
      for (int reads = 0; reads < 8; reads++) {
        assertThat(lagging.decide()).isInstanceOf(Decision.ReadLog.class);
        lagging = lagging.logSilent();
      }
      lagging.succeeds();
    }
    old.sent(BROKEN).asked(journal("completed")).logMuted().fails(Row.LOG_MUTED_ISSUE);
    old.sent(BROKEN)
        .asked(journal("notAccepted"))
        .fenced(error("COMMAND_ALREADY_FINISHED"))
        .logMuted()
        .asked(journal("notAccepted"))
        .fails(Row.LOG_MUTED_ISSUE);
    old.sent(error("ELEMENT_NOT_FOUND")).fails(new Row("ios-runner.reply.ELEMENT_NOT_FOUND"));
    tap.sent(Story.OK).logMuted().succeeds();
  }

  @Test
  void aLostMutationIsAskedAboutUntilTheDeadline() {
    lostTap.tries(STATUS, DIRECT);
    lostTap.asked(BROKEN).tries(STATUS, SIMCTL);
    lostTap.asked(times(100, journal("started"))).impatient().tries(STATUS, DIRECT);
    lostTap.asked(journal("started")).left(0).failsAfterLog(Row.STATUS_STARTED);
    lostTap.asked(journal("started"), BROKEN).left(0).failsAfterLog(Row.STATUS_STARTED);
    lostTap.asked(journal("accepted")).left(0).failsAfterLog(Row.STATUS_ACCEPTED);
    lostTap.asked(BROKEN).left(0).failsAfterLog(Row.STATUS_PROBE_FAILED);
    lostTap.asked(journal("started")).left(0).logProves().fails(Row.LOG_COMPLETED);
  }

  @Test
  void completedWithoutAReplyIsYesExceptForASequence() {
    lostTap.asked(journal("completed")).fails(Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY);
    Story.of(SEQUENCE)
        .sent(BROKEN)
        .asked(journal("completed"))
        .fails(Row.STATUS_SEQUENCE_COMPLETED_WITHOUT_RETAINED_REPLY);
  }

  @Test
  void withoutAFenceNotAcceptedProvesNothingAndIsWaitedOut() {
    Story unseen = unfenceable.asked(journal("notAccepted"));
    unseen.readsLog();
    unseen.logSilent().tries(STATUS, DIRECT);
    unseen.left(0).failsAfterLog(Row.STATUS_NOT_ACCEPTED);
    unseen.impatient().failsAfterLog(Row.STATUS_NOT_ACCEPTED);
  }

  @Test
  void aLogLineGivesYesOnlyOnceTheJournalHasBeenAskedAgain() {
    Story logged = unfenceable.asked(journal("notAccepted")).logProves();
    logged.tries(STATUS, DIRECT);
    logged.asked(retained("{}")).succeeds();
    logged.asked(journal("notAccepted")).fails(Row.LOG_COMPLETED);
    logged.logSilent().asked(journal("notAccepted")).fails(Row.LOG_COMPLETED);
  }

  @Test
  void aLogLineProvesNothingAboutASequence() {
    Story.of(SEQUENCE).sent(BROKEN).restarted(READY).logProves().fails(Row.WRITTEN_THEN_LOST);
  }

  @Test
  void aStalledRunnerIsAskedUntilTheDeadlineAndOnlyThenRestarted() {
    Story stalled = lostTap.asked(times(12, TIMED_OUT)).fenced(TIMED_OUT);
    stalled.readsLog();
    stalled.logSilent().tries(STATUS, DIRECT);
    stalled.logSilent().impatient().tries(STATUS, DIRECT);
    stalled.logSilent().left(0).restartsFor(Policy.REPLY_LOST);
    stalled.left(0).restarts(Restarts.SPENT).failsAfterLog(Row.STATUS_PROBE_FAILED);
  }

  @Test
  void silenceOutweighsWhatTheJournalSaidBeforeIt() {
    lostTap
        .asked(journal("started"), REFUSED, REFUSED)
        .restarts(Restarts.SPENT)
        .left(0)
        .failsAfterLog(Row.STATUS_PROBE_FAILED);
  }

  @Test
  void aRunnerWhoseEndIsLoggedIsGivenUpAtOnce() {
    Story dead = lostTap.asked(REFUSED, REFUSED).log(false, LogProgress.ENDED);
    dead.restartsFor(Policy.REPLY_LOST);
    dead.restarts(Restarts.SPENT).fails(Row.STATUS_PROBE_FAILED);
  }

  @Test
  void aPortThatRefusesForFiveRoundsIsRestartedOrElseWaitedFor() {
    lostTap.asked(times(9, REFUSED)).logSilent().tries(STATUS, SIMCTL);
    lostTap.asked(times(9, REFUSED)).asked(BROKEN, REFUSED).logSilent().tries(STATUS, SIMCTL);
    Story shut = lostTap.asked(times(10, REFUSED)).logSilent();
    shut.restartsFor(Policy.REPLY_LOST);
    shut.restarts(Restarts.SPENT).tries(STATUS, DIRECT);
    shut.restarts(Restarts.NEVER).tries(STATUS, DIRECT);
    shut.restarts(Restarts.NEVER).impatient().fails(Row.STATUS_PROBE_FAILED);
  }

  @Test
  void withTheLogsProofInHandOnlyQuickFailuresAreWaitedOut() {
    lostTap.asked(TIMED_OUT, TIMED_OUT).logProves().restartsFor(Policy.REPLY_LOST);
    Story refusing = lostTap.asked(REFUSED, REFUSED).logProves();
    refusing.tries(STATUS, DIRECT);
    refusing.asked(REFUSED).readsLog();
    refusing.asked(BROKEN).logProves().tries(STATUS, SIMCTL);
    refusing.asked(times(8, REFUSED)).logProves().restarts(Restarts.SPENT).fails(Row.LOG_COMPLETED);
  }

  @Test
  void onceItsRunnerIsEndedOnlyTheLogCanSpeak() {
    lostTap.restarted(READY).failsAfterLog(Row.WRITTEN_THEN_LOST);
    lostTap.restarted(FAILED).failsAfterLog(Row.WRITTEN_THEN_LOST);
    lostTap.logSilent().restarted(READY).readsLog();
    lostTap.restarted(READY).logProves().fails(Row.LOG_COMPLETED);
  }

  @Test
  void aRunnerThatTheRestartLeftAliveIsAskedOnAndNotRestartedAgain() {
    for (StartResult result : List.of(UNENDED, PAUSED)) {
      Story alive = lostTap.asked(times(10, REFUSED)).restarted(result);
      alive.tries(STATUS, DIRECT);
      alive.asked(REFUSED, REFUSED).left(0).failsAfterLog(Row.STATUS_PROBE_FAILED);
    }
  }

  @Test
  void aLostResendIsAskedAboutButBringsNoSecondRestart() {
    Story resent = tap.sent(REFUSED).probed(REFUSED).restarted(READY).sent(BROKEN);
    resent.tries(STATUS, DIRECT);
    resent
        .asked(REFUSED, REFUSED)
        .left(0)
        .failsAfterLog(Row.REPLAY_FAILED_AFTER_UNWRITTEN_FIRST_ATTEMPT);
  }

  @Test
  void whenStatusIsRefusedTheLogIsWatchedWhileItCanGrow() {
    for (String code : List.of("INVALID_ARGS", "UNAUTHORIZED")) {
      Story mute = lostTap.asked(error(code));
      mute.readsLog();
      assertThat(mute.logSilent().decide()).isEqualTo(new Decision.ReadLog(Duration.ofMillis(2)));
      mute.logProves().fails(Row.LOG_COMPLETED);
      mute.logSilent().left(49).fails(Row.STATUS_UNAVAILABLE);
      mute.logSilent().impatient().fails(Row.STATUS_UNAVAILABLE);
      mute.log(false, LogProgress.ABSENT).fails(Row.STATUS_UNAVAILABLE);
    }
    lostTap.asked(error("RUNNER_BUSY")).tries(STATUS, DIRECT);
  }

  @Test
  void anInterruptAfterTheWriteLeavesTimeOnlyForTheLog() {
    lostTap.interrupted().failsAfterLog(Row.INTERRUPTED_AFTER_WRITE);
    lostTap.interrupted().logProves().fails(Row.LOG_COMPLETED);
  }

  @Test
  void aCommandWhoseRunnerIsUnknownHasOnlyTheLog() {
    Story.on(TAP, Standing.COLD, List.of(), Restarts.NEVER)
        .sent(BROKEN)
        .failsAfterLog(Row.STATUS_PROBE_FAILED);
  }

  @Test
  void aLostReadIsResentOnTheOtherRouteOnceTheRunnerIsDoneWithIt() {
    lostRead.tries(STATUS, DIRECT);
    lostRead.asked(journal("started")).tries(STATUS, DIRECT);
    lostRead.asked(retained("{}")).succeeds();
    for (Outcome done :
        List.of(journal("completed"), journal("notAccepted"), error("INVALID_ARGS"))) {
      lostRead.asked(done).tries(SEND, SIMCTL);
      lostRead.asked(done).sent(BROKEN).tries(STATUS, DIRECT);
    }
  }

  @Test
  void aLostReadFailsAsNo() {
    lostRead.left(0).fails(Row.READ_ONLY_WRITTEN_THEN_LOST);
    lostRead.interrupted().fails(Row.INTERRUPTED_BEFORE_SEND);
    read.sent(Outcome.tooLarge()).fails(Row.READ_ONLY_REPLY_TOO_LARGE);
    read.sent(times(5, BROKEN))
        .asked(journal("completed"))
        .fails(Row.STATUS_READ_ONLY_COMPLETED_WITHOUT_RETAINED_REPLY);
  }

  @Test
  void aLostReadRestartsASilentRunnerAndIsResentOnce() {
    Story silent = lostRead.asked(TIMED_OUT, REFUSED);
    silent.restartsFor(Policy.REPLY_LOST);
    silent.restarts(Restarts.SPENT).fails(Row.READ_ONLY_WRITTEN_THEN_LOST);
    silent.restarted(READY).tries(SEND, DIRECT);
    Story resent = silent.restarted(READY).sent(BROKEN);
    resent.tries(STATUS, DIRECT);
    resent.asked(journal("notAccepted")).fails(Row.READ_ONLY_WRITTEN_THEN_LOST);
    resent.asked(REFUSED, REFUSED).fails(Row.READ_ONLY_WRITTEN_THEN_LOST);
  }

  @Test
  void aLostReadOnAnAttachedRunnerIsAskedAboutForFiveRounds() {
    Story lost = Story.attached(READ).sent(BROKEN);
    lost.asked(times(4, REFUSED)).tries(STATUS, DIRECT);
    lost.asked(times(5, REFUSED)).fails(Row.READ_ONLY_WRITTEN_THEN_LOST);
  }

  @Test
  void whateverFollowsALostMutationItIsNeverSentAgainNorCalledNoWithoutAFence() {
    List<Outcome> answers =
        List.of(
            REFUSED,
            BROKEN,
            TIMED_OUT,
            OK,
            journal("notAccepted"),
            journal("started"),
            error("UNAUTHORIZED"));
    Random random = new Random(1);
    for (int run = 0; run < 500; run++) {
      Story story = lostTap.restarts(Restarts.values()[random.nextInt(3)]);
      for (int step = 0; step < 30; step++) {
        story =
            switch (random.nextInt(20)) {
              case 0 ->
                  story.restarted(List.of(READY, FAILED, UNENDED, PAUSED).get(random.nextInt(4)));
              case 1 -> story.left(random.nextInt(200));
              case 2, 3, 4 -> story.log(false, LogProgress.values()[random.nextInt(3)]);
              default -> story.asked(answers.get(random.nextInt(answers.size())));
            };
        Decision decision = story.decide();
        assertThat(decision).isNotInstanceOf(Decision.Succeed.class);
        if (decision instanceof Decision.Try attempt) {
          assertThat(attempt.purpose()).isIn(STATUS, Observation.Purpose.FENCE);
        } else if (decision instanceof Decision.Fail fail) {
          assertThat(fail.row().dispatched()).isEqualTo(Dispatched.UNKNOWN);
        }
      }
    }
  }
}
