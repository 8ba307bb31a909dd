package dev.truetap.internal.element;

import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Direction;
import dev.truetap.Dispatched;
import dev.truetap.Node;
import dev.truetap.Outline;
import dev.truetap.Selector;
import dev.truetap.StubFault;
import dev.truetap.TruetapException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Locators on screens that are shaped as those of iOS, judged by what the stub's app did. */
class RealScreensTest {
  @RegisterExtension final Lab lab = new Lab("layers.json");

  private List<String> appEffects() {
    return lab.done().stream().filter(effect -> effect.startsWith("app ")).toList();
  }

  private String refusal(String selector) {
    return lab.inVain(device -> device.find(selector).tap()).code();
  }

  @Test
  void aRowWithItsButtonAndTextIsOneMatchAndTakesTwoRoundTrips() {
    lab.open("rows");

    lab.find("label=General").tap();
    lab.find("label=About").tap();

    assertThat(appEffects()).containsExactly("app general", "app about");
    assertThat(lab.commands()).containsExactly("snapshot", "tap", "snapshot", "tap");
  }

  @Test
  void aTapOnASwitchRowGoesToTheSwitch() {
    lab.open("rows");

    for (String row : List.of("label=Wi-Fi", "label=Wi-Fi type=Cell", "label=Sound", "id=sound")) {
      lab.find(row).tap();
    }

    assertThat(appEffects()).containsExactly("app wifi", "app wifi", "app sound", "app sound");
  }

  @Test
  void aLabelThatHasScrolledAwayMatchesNoWrapper() {
    lab.open("page");
    lab.find("id=end").scrollIntoView();
    lab.mark();

    assertThat(refusal("label=Top")).isEqualTo("ELEMENT_NOT_FOUND");
    lab.find("label=Top").expect().toBeHidden();
    assertThat(lab.done()).isEmpty();
  }

  @Test
  void aListIsStillFoundByALabelOfItsOwn() {
    lab.open("page");

    lab.find("label=Results").swipe(Direction.UP);

    assertThat(lab.done()).containsExactly("drag results");
    assertThat(lab.find("type=Cell within(label=Results)").all()).isNotEmpty();
  }

  @Test
  void whatAFieldHoldsIsNotItsLabel() {
    String ref = lab.ref("id=name");

    lab.find("label=Name").fill("Ada");

    lab.find("label=Ada").expect().toHaveCount(0);
    lab.find(ref).expect().toHaveValue("Ada");
  }

  @Test
  void fillRefusesWhatIsNoFieldAndFindsTheOneInABox() {
    TruetapException error =
        catchThrowableOfType(TruetapException.class, () -> lab.find("id=delete").fill("text"));

    assertThat(error.code()).isEqualTo("NOT_A_FIELD");
    assertThat(error.dispatched()).isEqualTo(Dispatched.NO);
    assertThat(lab.commands()).containsExactly("snapshot");
    lab.find("id=box").fill("text");
    lab.find("id=name").expect().toHaveValue("text");
  }

  @Test
  void theKeyboardCoversItsBarAndTheStripBelowIt() {
    lab.find("id=name").tap();
    lab.mark();

    for (String id : List.of("id=above-keys", "id=below-keys")) {
      assertThat(lab.inVain(device -> device.find(id).longPress(Duration.ZERO)))
          .hasMessageContaining("under the keyboard");
    }
    assertThat(lab.done()).isEmpty();
  }

  @Test
  void anAlertWinsOverTheSameLabelBehindIt() {
    lab.find("label=Delete").tap();
    lab.find("label=Delete").tap();

    assertThat(appEffects()).containsExactly("app deleted");
  }

  @Test
  void aSheetCoversAllButItself() {
    lab.find("id=share").tap();

    assertThat(lab.inVain(device -> device.find("id=locate").doubleTap()))
        .hasMessageContaining("under Sheet");
    lab.find("label=Copy within(type=Sheet)").tap();
    assertThat(appEffects()).containsExactly("app copied");
  }

  @Test
  void aScreenBehindAnotherIsNotTouchedAndIsNoRival() {
    lab.open("card");

    assertThat(lab.inVain(device -> device.find("id=share").doubleTap()).code())
        .isEqualTo("ELEMENT_COVERED");
    assertThat(lab.done()).isEmpty();
    lab.find("label=Save").tap();
    assertThat(appEffects()).containsExactly("app saved-card");
  }

  @Test
  void aRowUnderAToolbarIsRefusedAndThenScrolledClear() {
    lab.open("rows");
    Node under =
        lab.find("type=Cell").all().stream()
            .filter(row -> row.rect().y() >= 761)
            .findFirst()
            .orElseThrow();
    String selector = Selector.label(under.label()).toString();

    assertThat(refusal(selector)).isEqualTo("ELEMENT_OFFSCREEN");
    lab.find(selector).scrollIntoView();
    lab.find(selector).tap();

    assertThat(lab.effects()).last().extracting(effect -> effect.text()).isEqualTo(under.label());
  }

  @Test
  void aButtonWhoseMiddleIsOffTheScreenIsTouchedWhereItShows() {
    lab.find("label=Peek").tap();

    assertThat(appEffects()).containsExactly("app peeked");
  }

  @Test
  void aSidewaysSearchMovesTheShelfAndNotTheLargerList() {
    lab.open("page");

    lab.find("label=\"Issue 7\"").scrollIntoView(Direction.RIGHT);

    assertThat(lab.done()).containsOnly("drag shelf");
  }

  @Test
  void scrollingLooksAgainIfTheRunnerIsRestartedFirst() {
    lab.open("page");
    lab.inject(StubFault.on("snapshot", AFTER_EFFECT, "fatal"));

    lab.find("id=middle").scrollIntoView();

    assertThat(lab.commands()).startsWith("snapshot", "snapshot");
  }

  @Test
  void aSystemPromptIsReadAndTappedByLabel() {
    lab.find("id=locate").tap();

    lab.find("label=\"For maps.\"").expect().toBeVisible();
    assertThat(lab.find("type=Button").all())
        .extracting(Node::label)
        .containsExactly("Never", "Allow");
    assertThat(lab.device().outline(Outline.Option.DIFF).text())
        .contains("hides the app")
        .doesNotContain("- @e");
    lab.find("label=Allow").tap();

    assertThat(appEffects()).containsExactly("app allowed");
  }

  @Test
  void nothingOfTheAppIsAbsentWhileTheSystemHidesIt() {
    String ref = lab.ref("id=share");
    for (String[] cover :
        new String[][] {{"id=locate", "label=Never"}, {"id=to-login", "label=Close"}}) {
      lab.find(cover[0]).tap();

      assertThat(
              List.of(
                  lab.inVain(device -> device.find("id=share").expect().toBeHidden()),
                  lab.inVain(device -> device.find("id=share").expect().toHaveCount(0)),
                  lab.inVain(device -> device.find("id=share").all()),
                  lab.inVain(device -> device.find(ref).tap())))
          .extracting(TruetapException::code)
          .containsOnly("APP_HIDDEN");
      lab.find(cover[1]).tap();
    }
  }

  @Test
  void aPromptDoesNotMeetAPostconditionThatSomethingIsGone() {
    lab.inject(StubFault.on("tap", AFTER_EFFECT, "error").with("code", "MAIN_THREAD_TIMEOUT"));

    TruetapException error =
        catchThrowableOfType(
            TruetapException.class,
            lab.device()
                    .withTimeout(Duration.ofSeconds(3))
                    .withPostcondition(Selector.id("share"), false)
                    .find("id=locate")
                ::tap);

    assertThat(error.dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(error.details().postcondition()).isNull();
  }

  @Test
  void aTapGoesByPointWhileSnapshotsAreDegraded() {
    lab.inject(StubFault.of("degrade"));

    assertThat(lab.device().snapshot().degraded()).isTrue();
    lab.find("label=Save").tap();

    assertThat(appEffects()).containsExactly("app saved-home");
  }
}
