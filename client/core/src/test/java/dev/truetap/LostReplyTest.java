package dev.truetap;

import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;
import static dev.truetap.rig.StubRig.tap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.truetap.rig.Programs;
import dev.truetap.rig.StubRig;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The network misbehaves, and the runner stays up. */
class LostReplyTest {
  @RegisterExtension static final StubRig RIG = StubRig.sharingARunner();

  private static void assertOneTap() {
    assertThat(RIG.effects("tap")).hasSize(1);
    assertThat(RIG.arrivals("tap")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "AFTER_EFFECT, close,", "AFTER_EFFECT, reset,", "AFTER_ACCEPT, close,", "MID_REPLY, close,",
    "AFTER_EFFECT, garbage,", "AFTER_EFFECT, http, 307", "AFTER_EFFECT, http, 408",
        "AFTER_EFFECT, http, 503"
  })
  void aTapWhoseReplyIsLostOnAPooledConnectionSucceedsOnce(
      StubFault.Phase phase, String action, Integer status) {
    Device device = RIG.open();
    device.snapshot();
    StubFault fault = StubFault.on("tap", phase, action);
    RIG.inject(status == null ? fault : fault.with("status", status));

    Receipt receipt = tap(device);

    assertThat(receipt.attempts())
        .extracting(Attempt::command, Attempt::outcome)
        .containsSubsequence(
            tuple("tap", Attempt.Ending.LOST), tuple("status", Attempt.Ending.REPLIED));
    assertOneTap();
  }

  @Test
  void aTapWhoseReplyIsLostOnTheCurlRouteSucceedsOnce() {
    RIG.blockDirect();
    RIG.inject(StubFault.on("tap", AFTER_EFFECT, "close"));
    assertThat(tap(RIG.open()).attempts())
        .extracting(Attempt::command, Attempt::route, Attempt::outcome)
        .contains(tuple("tap", Attempt.Route.SIMCTL, Attempt.Ending.LOST));
    assertOneTap();
  }

  @Test
  void aRefusedTapGoesThroughCurlAndLaterCallsStayThere() {
    Device device = RIG.open();
    device.uptime();
    RIG.blockDirect();
    tap(device);
    assertOneTap();
    assertThat(tap(device).attempts())
        .extracting(Attempt::route)
        .containsOnly(Attempt.Route.SIMCTL);
  }

  @Test
  void aReadWhoseReplyIsLostIsSentAgain() {
    RIG.inject(
        StubFault.on("snapshot", BEFORE_ACCEPT, "close"),
        StubFault.on("snapshot", AFTER_EFFECT, "reset"));
    assertThat(RIG.open().snapshot().nodes()).isNotEmpty();
    assertThat(RIG.arrivals("snapshot")).hasSize(3);
  }

  @Test
  void aCommandThatTheTraitsDoNotListIsNeverSentAgain() {
    RIG.inject(StubFault.on("*", BEFORE_ACCEPT, "close").always());
    Device device = RIG.open();
    device.uptime();
    assertThatThrownBy(() -> device.raw("volumeUp", "{}")).hasMessageContaining("[dispatched: no]");
    assertThat(RIG.arrivals("volumeUp")).hasSize(1);
  }

  @Test
  void aConnectionThatTheRunnerClosedWhileIdleLosesNothing() {
    Device device = RIG.open();
    device.snapshot();
    RIG.inject(StubFault.of("dropIdle"));
    assertThat(tap(device).attempts())
        .extracting(Attempt::outcome)
        .containsOnly(Attempt.Ending.REPLIED);
    assertOneTap();
  }

  /** At a byte a second the reply would take minutes. */
  @Test
  @Timeout(60)
  void aReplyThatDripsIsGivenUpInTimeToAskTheJournal() {
    RIG.inject(StubFault.on("tap", AFTER_EFFECT, "drip"));
    Device device = RIG.open();
    device.uptime();
    assertThat(tap(device.withTimeout(Duration.ofSeconds(4))).dispatched())
        .isEqualTo(Dispatched.YES);
    assertOneTap();
  }

  @Test
  @Timeout(60)
  void anXcrunThatNeverExitsEndsWithTheCall() throws IOException {
    String marker = UUID.randomUUID().toString();
    RIG.intercept(
        "xcrun", "sh -c 'sleep 600; :' " + marker + " & head -c 1000000 /dev/zero >&2; wait");
    Device device = RIG.open();
    device.uptime();
    TruetapException error =
        catchThrowableOfType(
            TruetapException.class,
            () -> device.withTimeout(Duration.ofSeconds(1)).openUrl("shop://cart"));
    assertThat(error.code()).isEqualTo("TIMEOUT");
    Programs.soon().until(() -> Programs.mentioning(marker).isEmpty());
  }

  @Test
  void aListenerThatThrowsChangesNoOutcome() {
    DispatchListener broken =
        new DispatchListener() {
          @Override
          public void onAttempt(Attempt attempt) {
            throw new IllegalStateException("broken");
          }
        };
    assertThat(tap(RIG.open(RIG.builder().listener(broken))).dispatched())
        .isEqualTo(Dispatched.YES);
    assertOneTap();
  }
}
