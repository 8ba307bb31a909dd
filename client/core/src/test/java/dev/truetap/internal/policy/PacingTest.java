package dev.truetap.internal.policy;

import static dev.truetap.internal.policy.Story.BROKEN;
import static dev.truetap.internal.policy.Story.OK;
import static dev.truetap.internal.policy.Story.READY;
import static dev.truetap.internal.policy.Story.REFUSED;
import static dev.truetap.internal.policy.Story.TAP;
import static dev.truetap.internal.policy.Story.journal;
import static dev.truetap.internal.policy.Story.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.internal.contract.Row;
import dev.truetap.internal.wire.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;

class PacingTest {
  private final Story tap = Story.of(TAP);
  private final Story cold = Story.of(TAP, Evidence.Standing.COLD);
  private final Story lost = tap.sent(BROKEN);

  private static void paced(Story story, long pause, long timeout) {
    Decision.Try attempt = (Decision.Try) story.decide();
    assertThat(List.of(attempt.pause().toMillis(), attempt.timeout().toMillis()))
        .containsExactly(pause, timeout);
  }

  @Test
  void aSendLeavesAProbeForEachRouteButNoMoreThanAThird() {
    paced(tap, 0, 39_000);
    paced(Story.attached(TAP), 0, 42_000);
    paced(tap.left(3_000), 0, 2_000);
  }

  @Test
  void aSendThatLeavesNoTimeToAskIsNotMade() {
    paced(tap.left(150), 0, 100);
    tap.left(149).fails(Row.DEADLINE_BEFORE_SEND);
  }

  @Test
  void aResendBacksOffExceptAfterARestart() {
    paced(tap.sent(REFUSED).probed(OK), 2, 38_998);
    paced(tap.sent(REFUSED).restarted(READY), 0, 39_000);
  }

  @Test
  void aProbeLeavesAShareForEachOtherRouteAndTheSend() {
    paced(cold, 0, 3_000);
    paced(cold.left(3_000), 0, 1_000);
    paced(cold.probed(BROKEN).left(3_000), 0, 1_500);
    paced(cold.probed(BROKEN, BROKEN).left(3_002), 2, 1_000);
    paced(cold.probed(BROKEN, BROKEN, BROKEN), 0, 3_000);
  }

  @Test
  void questionsBackOffToAQuarterOfASecondBetweenRounds() {
    List<Long> pauses = List.of(0L, 2L, 8L, 32L, 128L, 250L, 250L);
    for (int asked = 0; asked < pauses.size(); asked++) {
      paced(lost.asked(times(asked, journal("started"))), pauses.get(asked), 3_000);
    }
    paced(lost.asked(times(5_000, journal("started"))), 250, 3_000);
    paced(lost.asked(journal("started"), BROKEN), 0, 3_000);
  }

  @Test
  void theNextQuestionGoesOutBesideASlowOneExceptNearTheDeadline() {
    assertThat(((Decision.Try) lost.decide()).patience()).hasMillis(700);
    assertThat(((Decision.Try) lost.left(2_400).decide()).patience()).hasSeconds(1);
  }

  @Test
  void probesOfABusyRunnerBackOff() {
    Outcome busy = Story.ok("{\"runnerMainThreadBusy\":true}");
    paced(cold.probed(busy), 2, 3_000);
    paced(cold.probed(busy, busy, busy), 32, 3_000);
  }

  @Test
  void questionsShortenSoThatEveryRouteIsAskedInTheLastProbe() {
    paced(lost.left(6_000), 0, 2_000);
    paced(lost.left(2_400), 0, 1_000);
    paced(lost.left(1_200), 0, 600);
    paced(lost.asked(BROKEN).left(700), 0, 700);
    paced(lost.asked(times(9, journal("started"))).left(200), 100, 50);
    lost.asked(times(9, journal("started"))).left(199).readsLog();
  }
}
