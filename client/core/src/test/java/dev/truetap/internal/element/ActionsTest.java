package dev.truetap.internal.element;

import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Locator;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.Selector;
import dev.truetap.Snapshot;
import dev.truetap.StubFault;
import dev.truetap.TruetapException;
import dev.truetap.internal.contract.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ActionsTest {
  @RegisterExtension final Lab lab = new Lab();

  @Test
  void aWarmTapTakesOneRoundTripAtAPointAndTwoOnAnElement() {
    // A pause of 5 s on a busy host rightly adds a probe, so the best of three counts.
    Map<Integer, List<Runnable>> taps =
        Map.of(
            1, List.of(() -> lab.device().tap(195, 270)),
            2,
                List.of(
                    lab.find("label=Pay")::tap,
                    lab.find("id=pay")::tap,
                    lab.find(lab.ref("id=pay"))::tap));
    taps.forEach(
        (trips, calls) -> {
          for (Runnable tap : calls) {
            List<Integer> counts = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
              lab.mark();
              tap.run();
              counts.add(lab.arrivals().size());
              assertThat(lab.done()).containsExactly("tap pay", "app charge");
            }
            assertThat(Collections.min(counts)).isEqualTo(trips);
          }
        });
  }

  @Test
  void aTapGoesThroughTheRunnersSelectorSoItFindsAnElementThatHasMoved() {
    lab.open("list");
    Snapshot before = lab.device().snapshot();
    lab.find("id=refresh").tap();
    lab.inject(Lab.showing(before));

    lab.find("label=\"Row 3\"").tap();

    assertThat(lab.done()).endsWith("tap row-3", "app pick");
  }

  @Test
  void aTouchAtAPointLooksAgainIfTheRunnerIsRestartedFirst() {
    lab.mark();
    lab.inject(StubFault.on("snapshot", AFTER_EFFECT, "fatal"));

    lab.find("id=pay").longPress(Duration.ofMillis(10));

    assertThat(lab.commands()).containsExactly("snapshot", "snapshot", "longPress");
    assertThat(lab.done()).containsOnlyOnce("longPress pay");
  }

  @Test
  void aTapFallsBackToAFreshPointIfTheRunnerSeesATwinThatSnapshotsLeaveOut() {
    lab.open("list");

    Receipt receipt = lab.find("id=row-1").tap();

    assertThat(receipt.steps()).isEqualTo(1);
    assertThat(lab.commands()).containsExactly("snapshot", "tap", "snapshot", "tap");
    assertThat(lab.done()).containsExactly("tap row-1", "app pick");
  }

  @Test
  void aTapThatTheRunnerCallsUnhittableIsNotForcedAtAPoint() {
    assertThat(lab.inVain(device -> device.find("id=veiled").tap()).code())
        .isEqualTo("ELEMENT_COVERED");
    assertThat(lab.inVain(device -> device.find("id=veiled").doubleTap()).code())
        .isEqualTo("ELEMENT_COVERED");

    assertThat(lab.done()).isEmpty();
  }

  @Test
  void anActionWaitsUntilItsElementIsThereAndEnabled() {
    lab.find("id=arm").tap();
    lab.find("label=Locked").tap();
    lab.find("label=Late").tap();

    assertThat(lab.done()).containsExactly("tap arm", "tap locked", "tap late");
  }

  @Test
  void anElementThatSlidesInIsTouchedWhereItComesToRest() {
    lab.inject(Lab.showing(new Screens().snapshot()));
    for (int y : new int[] {720, 500, 250, 250}) {
      Screens screen = new Screens();
      screen.add(0, "Button", null, "pay", y);
      lab.inject(Lab.showing(screen.snapshot()));
    }

    lab.find("id=pay").doubleTap();

    assertThat(lab.done()).containsExactly("doubleTap pay", "app zoom");
  }

  @Test
  void eachActionMutatesOnce() {
    lab.find("id=pay").longPress(Duration.ofMillis(10));
    lab.find("id=note").fill("first");
    lab.find("placeholder=Note").fill("second");
    lab.find("id=note").expect().toHaveValue("second");
    lab.find("id=note").clear();
    lab.find("id=note").expect().toHaveValue("");

    assertThat(lab.done())
        .containsExactly("longPress pay", "app menu", "type note", "type note", "type note");
  }

  @Test
  void anElementBelowTheFoldIsRefusedAndNothingScrolls() {
    assertThat(lab.inVain(device -> device.find("id=beyond").tap()).code())
        .isEqualTo("ELEMENT_NOT_FOUND");
    lab.open("shelves");

    assertThat(lab.inVain(device -> device.find("id=large-15").tap()))
        .hasMessageContaining("Scroll");
    assertThat(lab.commands()).containsOnly("snapshot");
  }

  @Test
  void theKeyboardIsNeverTappedInPlaceOfAnElement() {
    lab.find("id=note").tap();

    TruetapException error = lab.inVain(device -> device.find("id=low").tap());
    lab.find("id=half").tap();

    assertThat(error).hasMessageContainingAll("under the keyboard", "Dismiss");
    assertThat(lab.done()).containsExactly("tap note", "tap half");
  }

  @Test
  void anAlertOrAnotherControlIsNeverTappedInPlaceOfAnElement() {
    assertThat(lab.inVain(device -> device.find("label=Buried").tap()))
        .hasMessageContaining("under Button \"Lid\"");
    lab.find("id=ask").tap();
    assertThat(lab.inVain(device -> device.find("label=Pay").tap()))
        .hasMessageContaining("under Alert \"Sure?\"");
    lab.find("label=Yes").tap();

    assertThat(lab.done()).hasSize(3).startsWith("tap ask").endsWith("app agreed");
  }

  @Test
  void severalMatchesAreListedAndNoneIsTapped() {
    lab.open("shelves");

    assertThatThrownBy(lab.find("label=\"Item 2\"")::tap)
        .hasMessageContainingAll(
            "2 elements match", "id=small-2", "id=large-2", "[dispatched: no]");
    assertThat(lab.commands()).containsExactly("snapshot");
  }

  @Test
  void noMatchListsTheNearestLabels() {
    assertThat(lab.inVain(device -> device.find("label=shelfs").tap()))
        .hasMessageContaining("Nearest: Button \"Shelves\"");
  }

  @Test
  void badInputIsRefusedBeforeAnythingIsSent() {
    Locator note = lab.find("id=note");
    List<Runnable> calls =
        List.of(
            () -> lab.find("label=\"Pay"),
            () -> lab.device().find((Selector) null),
            () -> lab.device().withPostcondition("Paid"),
            () -> note.longPress(Duration.ofSeconds(-1)),
            () -> note.fill((String) null),
            () -> note.fill((Secret) null),
            () -> note.fill("x".repeat(3_000_000)),
            () -> note.swipe(null),
            () -> note.scrollIntoView(null),
            () -> note.expect().toHaveText(null),
            () -> note.expect().toHaveCount(-1));

    for (Runnable call : calls) {
      assertThat(catchThrowableOfType(Failure.class, call::run).isBadInput()).isTrue();
    }
    assertThat(lab.arrivals()).isEmpty();
  }

  @Test
  void aLostReplyIsRecoveredWithoutASecondTap() {
    lab.inject(
        StubFault.on("snapshot", AFTER_EFFECT, "close"),
        StubFault.on("tap", AFTER_EFFECT, "close"));

    assertThat(lab.find("id=pay").tap().dispatched()).isEqualTo(Dispatched.YES);
    assertThat(lab.done()).containsExactly("tap pay", "app charge");
  }

  @Test
  void aPostconditionLetsTheCallerGoOnButIsNoProof() {
    StubFault doubt =
        StubFault.on("tap", AFTER_EFFECT, "error").with("code", "XCTEST_RECORDED_FAILURE");
    lab.inject(doubt.times(2));

    Receipt shown = lab.device().withPostcondition("id=receipt").find("id=pay").tap();
    Receipt hidden = lab.device().withPostcondition(Selector.id("due"), false).tap(195, 740);

    for (Receipt receipt : List.of(shown, hidden)) {
      assertThat(receipt.dispatched()).isEqualTo(Dispatched.UNKNOWN);
      assertThat(receipt.postcondition()).isTrue();
    }
    assertThat(lab.done()).containsExactly("tap pay", "app charge", "tap low");
  }

  @Test
  void aPostconditionThatCannotBeJudgedLeavesTheVerdictUnknown() {
    lab.inject(StubFault.on("tap", BEFORE_ACCEPT, "error").with("code", "XCTEST_RECORDED_FAILURE"));
    // Several anchors end the check at once, which spares the test a wait.
    Device device = lab.device().withPostcondition("id=receipt below(type=Button)");

    TruetapException error =
        catchThrowableOfType(TruetapException.class, device.find("id=pay")::tap);

    assertThat(error.dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(error.details().postcondition()).isNull();
    assertThat(lab.commands()).containsOnlyOnce("tap");
  }

  @Test
  void aKeyedActionIsReplayedEvenWhenItsElementIsGone() {
    Device keyed = lab.device().withKey("open-list");
    String ref = lab.ref("id=to-list");
    keyed.find(ref).tap();
    lab.mark();

    assertThat(keyed.find(ref).tap().replayed()).isTrue();
    assertThatThrownBy(keyed.find("id=refresh")::tap).hasMessageContaining("different call");
    assertThat(catchThrowableOfType(TruetapException.class, () -> keyed.find("id=\"")).dispatched())
        .as("a typo does not hide what the key has done")
        .isNotEqualTo(Dispatched.NO);
    assertThat(lab.arrivals()).isEmpty();
  }

  @Test
  void aKeyThatFoundNoElementTriesAfresh() {
    lab.inVain(device -> device.withKey("late").find("id=late").tap());
    lab.find("id=arm").tap();

    assertThat(lab.device().withKey("late").find("id=late").tap().replayed()).isFalse();
    assertThat(lab.done()).containsExactly("tap arm", "tap late");
  }

  @Test
  void aRefReachesItsRowAfterTheListHasShifted() {
    lab.open("list");
    String ref = lab.ref("Row 3");
    lab.find("id=refresh").tap();
    lab.device().outline();

    lab.find(ref).longPress(Duration.ZERO);

    assertThat(lab.done()).containsExactly("tap refresh", "longPress row-3", "app pick");
  }

  @Test
  void aRefWhoseRowHasLeftTheScreenIsRefused() {
    lab.open("list");
    String last = lab.ref("Row 13");
    lab.find("id=refresh").tap();

    for (String ref : List.of(last, "@e999999")) {
      assertThatThrownBy(lab.find(ref)::tap)
          .isInstanceOfSatisfying(
              TruetapException.class, error -> assertThat(error.code()).isEqualTo("STALE_REF"))
          .hasMessageContainingAll(ref, "[dispatched: no]");
    }
    assertThat(lab.done()).containsExactly("tap refresh");
  }
}
