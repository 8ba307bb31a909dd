package dev.truetap.internal.policy;

import static dev.truetap.internal.policy.Story.BROKEN;
import static dev.truetap.internal.policy.Story.OK;
import static dev.truetap.internal.policy.Story.READY;
import static dev.truetap.internal.policy.Story.REFUSED;
import static dev.truetap.internal.policy.Story.TAP;
import static dev.truetap.internal.policy.Story.TIMED_OUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Attempt;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvidenceTest {
  private final Story tap = Story.of(TAP);

  @Test
  void theWorkingRouteIsTheFirstThatTheCurrentRunnerAnsweredOn() {
    Story second = tap.probed(REFUSED, OK);
    assertThat(tap.probed(REFUSED).evidence().workingRoute()).isEmpty();
    assertThat(second.probed(BROKEN, OK).evidence().workingRoute()).contains(Attempt.Route.SIMCTL);
    assertThat(second.restarted(READY).evidence().workingRoute()).isEmpty();
  }

  @Test
  void theTransportErrorIsTheSendsOrElseTheFirst() {
    Story probed = tap.probed(OK, REFUSED, TIMED_OUT);
    assertThat(tap.evidence().transportError()).isEmpty();
    assertThat(probed.evidence().transportError()).contains("refused");
    assertThat(probed.sent(BROKEN).evidence().transportError()).contains("broken");
  }

  @Test
  void anAnswerALostSendOrARestartEndsASilence() {
    Story silent = tap.probed(REFUSED, REFUSED);
    assertThat(silent.evidence().silence().attempts()).isEqualTo(2);
    for (Story later : List.of(silent.probed(OK), silent.sent(BROKEN), silent.restarted(READY))) {
      assertThat(later.evidence().silence()).isEqualTo(Silence.none(2));
    }
  }
}
