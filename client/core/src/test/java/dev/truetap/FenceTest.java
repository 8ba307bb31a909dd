package dev.truetap;

import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;
import static dev.truetap.rig.StubRig.tap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.internal.contract.Row;
import dev.truetap.rig.Programs;
import dev.truetap.rig.StubRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A request is lost on its way in, or its connection hangs. The deadline is never waited out. */
@Timeout(120)
class FenceTest {
  @RegisterExtension static final StubRig RIG = StubRig.sharingARunner();

  private static final Duration LONG = Duration.ofMinutes(10);
  private static final StubFault DROPPED = StubFault.on("tap", BEFORE_ACCEPT, "close");

  private static Device owner() {
    return RIG.open(RIG.builder().timeout(LONG));
  }

  private static Device attached() throws IOException {
    Target runner =
        Target.runner("http://127.0.0.1:" + RIG.launch().port(), Secret.of(RIG.launch().token()));
    return RIG.open(RIG.builder().target(runner).timeout(LONG));
  }

  private static TruetapException failedTap(Device device, Row row) {
    TruetapException error = catchThrowableOfType(TruetapException.class, () -> tap(device));
    assertThat(error).isNotNull();
    assertThat(error.row()).as(error.getMessage()).isEqualTo(row.id());
    return error;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTapThatArrivesAfterItsFenceDoesNotRun(boolean byCurl) throws IOException {
    if (byCurl) {
      RIG.blockDirect();
    }
    RIG.inject(StubFault.on("tap", BEFORE_ACCEPT, "late").with("millis", 1_500));
    Device device = owner();

    TruetapException error = catchThrowableOfType(TruetapException.class, () -> tap(device));

    // On a slow machine the tap can win the race. Then it is a success, and no fence says
    // otherwise.
    String id = RIG.arrivals("tap").get(0).commandId();
    if (error != null) {
      Path log = Path.of(error.details().logPath());
      Programs.soon()
          .until(
              () ->
                  Files.readString(log)
                      .matches(
                          "(?s).*(ALREADY_FINISHED|COALESCED) command=tap commandId=" + id + ".*"));
      assertThat(error.dispatched()).isEqualTo(Dispatched.NO);
      assertThat(device.status(id)).isEqualTo(CommandState.NOT_ACCEPTED);
    }
    assertThat(RIG.effects("tap")).hasSize(error == null ? 1 : 0);
    assertThat(RIG.arrivals("tap")).hasSize(1);
  }

  @Test
  void aFenceThatIsRefusedOrLostIsFollowedByAnotherAndChangesNothing() {
    RIG.inject(
        DROPPED,
        StubFault.on("fence", BEFORE_ACCEPT, "error").with("code", "RUNNER_BUSY"),
        StubFault.on("fence", BEFORE_ACCEPT, "close"),
        StubFault.on("fence", AFTER_EFFECT, "reset").with("skip", 1));

    failedTap(owner(), Row.FENCED);

    assertThat(RIG.arrivals("fence")).hasSizeGreaterThanOrEqualTo(3);
    assertThat(RIG.effects("tap")).isEmpty();
    assertThat(RIG.effects("pasteboardWrite")).isEmpty();
  }

  @Test
  void aFenceFetchesTheReplyWhenNoQuestionGetsThrough() {
    RIG.inject(
        StubFault.on("tap", AFTER_EFFECT, "close").with("log", false),
        StubFault.on("status", BEFORE_ACCEPT, "close").always());

    assertThat(tap(owner()).dispatched()).isEqualTo(Dispatched.YES);
    assertThat(RIG.effects("tap")).hasSize(1);
  }

  @Test
  void anAttachedRunnerSaysNoOnlyWhileItKnowsTheWitness() throws IOException {
    Device device = attached();
    RIG.inject(DROPPED);
    assertThat(failedTap(device, Row.FENCED).details().attempts())
        .extracting(Attempt::command)
        .containsSubsequence("witness", "tap", "status", "fence", "status");

    RIG.inject(StubFault.on("tap", AFTER_EFFECT, "close").with("journal", "forget"));
    failedTap(device, Row.FENCED_WITHOUT_WITNESS);
    assertThat(RIG.effects("tap")).hasSize(1);
  }

  @Test
  void aKeyInDoubtSettlesItselfAndIsThenPerformedOnce() {
    Device keyed = owner().withKey(UUID.randomUUID().toString());
    RIG.inject(
        DROPPED,
        StubFault.on("status", BEFORE_ACCEPT, "error").with("code", "INVALID_ARGS").always());
    failedTap(keyed.withTimeout(Duration.ofSeconds(3)), Row.STATUS_UNAVAILABLE);
    RIG.inject(StubFault.of("clear"));

    assertThat(tap(keyed).replayed()).isFalse();
    assertThat(tap(keyed).replayed()).isTrue();
    assertThat(RIG.effects("tap")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReplyThatHangsIsFetchedOnASecondConnection(boolean byCurl) {
    if (byCurl) {
      RIG.blockDirect();
    }
    RIG.inject(StubFault.on("tap", AFTER_EFFECT, "hang"));
    List<Thread> told = new CopyOnWriteArrayList<>();
    DispatchListener listener =
        new DispatchListener() {
          @Override
          public void onAttempt(Attempt attempt) {
            told.add(Thread.currentThread());
          }
        };

    Receipt receipt = tap(RIG.open(RIG.builder().timeout(LONG).listener(listener)));

    assertThat(receipt.attempts())
        .extracting(Attempt::command)
        .containsSubsequence("tap", "status");
    assertThat(told).containsOnly(Thread.currentThread());
    assertThat(RIG.effects("tap")).hasSize(1);
    assertThat(RIG.arrivals("tap")).hasSize(1);
  }

  @Test
  void aRequestThatIsSwallowedIsHungUpOnAndFenced() {
    RIG.inject(StubFault.on("tap", BEFORE_ACCEPT, "hang"));

    failedTap(owner(), Row.FENCED);
    assertThat(RIG.effects("tap")).isEmpty();
  }
}
