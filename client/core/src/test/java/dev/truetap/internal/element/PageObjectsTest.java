package dev.truetap.internal.element;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Dispatched;
import dev.truetap.Locator;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.TruetapException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Locators as page objects use them, on the bank app. */
class PageObjectsTest {
  @RegisterExtension final Lab lab = new Lab(Path.of("../../fixtures/apps/bank.json"));

  @BeforeEach
  void signIn() {
    lab.device().launch(List.of("-demo", "YES"), Map.of());
  }

  private List<String> told(String name) {
    return lab.effects().stream()
        .filter(effect -> effect.kind().equals("app") && name.equals(effect.name()))
        .map(StubSimulator.Effect::text)
        .toList();
  }

  private static TruetapException failure(Runnable call) {
    return catchThrowableOfType(TruetapException.class, call::run);
  }

  @Test
  void aButtonInOneOfSeveralLikeRowsIsReachedByWhatTheRowHolds() {
    lab.find("id=tab-payees").tap();
    Locator row = lab.find("type=Cell").hasText("Alex").has("label=\"Account 38\"");
    assertThat(row.isVisible()).isFalse();

    row.find("label=Pay").scrollIntoView();

    assertThat(row.count()).isOne();
    assertThat(row.find("id=payee-name").text()).isEqualTo("Alex Kim");
    assertThat(lab.find("id=payee-account").leftOf(row.find("label=Pay")).text())
        .isEqualTo("Account 38");
    lab.find("label=Pay").rightOf(lab.find("label=\"Account 38\"")).tap();
    lab.find("id=amount").fill("5");
    assertThat(lab.find("id=amount").value()).isEqualTo("5");
    lab.find("id=recipient").expect().toContainText("38");
  }

  @Test
  void aFilterAfterNthAppliesToThatMatchAlone() {
    lab.find("id=tab-payees").tap();
    Locator rows = lab.find("type=Cell");

    assertThat(rows.nth(0).hasText("Alex Kim").count()).isZero();
    assertThat(rows.hasText("Alex Kim").nth(0).find("id=payee-account").text())
        .isEqualTo("Account 3");
  }

  @Test
  void scrollingToTheNthMatchReachesItOrRefuses() {
    lab.find("id=tab-payees").tap();
    List<Integer> rows = List.of(3, 12, 17, 38);
    int refused = 0;
    for (int nth = 0; nth < rows.size(); nth++) {
      signIn();
      lab.find("id=tab-payees").tap();
      Locator name = lab.find("label=\"Alex Kim\" nth=" + nth);
      TruetapException error = failure(name::scrollIntoView);
      if (error == null) {
        name.tap();
        assertThat(told("open-payee")).last().isEqualTo(rows.get(nth) + " Alex Kim");
      } else {
        assertThat(error.code()).isEqualTo("AMBIGUOUS_MATCH");
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 3);
  }

  @Test
  void aSwitchIsTappedOnlyIfItMustChange() {
    lab.find("id=tab-cards").tap();
    Locator freeze = lab.find("id=freeze");

    assertThat(freeze.uncheck().dispatched()).isEqualTo(Dispatched.NO);
    assertThat(freeze.check().dispatched()).isEqualTo(Dispatched.YES);
    assertThat(freeze.check().dispatched()).isEqualTo(Dispatched.NO);

    freeze.expect().toBeChecked();
    assertThat(told("freeze")).hasSize(1);
    assertThat(failure(lab.find("id=limit")::check).code()).isEqualTo("WRONG_CONTROL");
  }

  @Test
  void aSliderIsDraggedOnceEvenIfTheReplyIsLost() {
    lab.find("id=tab-cards").tap();
    lab.inject(StubFault.on("gesture", StubFault.Phase.AFTER_EFFECT, "close"));

    lab.find("type=Slider value=40%").setSlider(0.75);

    assertThat(lab.find("id=limit").value()).isEqualTo("75%");
    assertThat(lab.commands()).containsOnlyOnce("gesture");
    assertThat(failure(() -> lab.find("id=limit").setSlider(75)).dispatched())
        .isEqualTo(Dispatched.NO);
  }

  @Test
  void aWheelIsTurnedEitherWayAndAMissingValueSaysThatItWasTurned() {
    lab.find("id=tab-payees").tap();
    lab.find("label=Pay nth=0").tap();
    Locator wheel = lab.find("id=schedule");

    wheel.choose("Quarterly");
    wheel.choose("Weekly");
    assertThat(wheel.value()).isEqualTo("Weekly");

    TruetapException error = failure(() -> wheel.choose("Daily"));
    assertThat(error.dispatched()).isEqualTo(Dispatched.YES);
    assertThat(error).hasMessageContaining("Weekly, Monthly, Quarterly, Yearly, Once");
  }

  @Test
  void aSelectorPastItsLimitsIsRefused() {
    assertThat(failure(() -> lab.find("id=a ".repeat(200_000))))
        .hasMessageContaining("at most 20000 characters");
    assertThat(failure(() -> lab.find("id=a ".repeat(101))))
        .hasMessageContaining("at most 100 terms");
  }

  @Test
  @Timeout(120) // Unchecked, this search takes many minutes.
  void theCostliestSelectorWithinTheLimitsEndsWithItsCall() {
    Screens screen = new Screens();
    for (int i = 0; i < 2000; i++) {
      screen.add(0, "Button", "a".repeat(100) + i, null, 100);
    }
    lab.inject(Lab.showing(screen.snapshot()).always());
    lab.mark();
    String selector = "label~='(.?){900}[0-9]$' ".repeat(100);

    TruetapException error = null;
    // On a busy host, the first deadline can run out before the screen is read.
    for (int seconds : List.of(2, 20)) {
      Locator costly = lab.device().withTimeout(Duration.ofSeconds(seconds)).find(selector);
      error = failure(costly::tap);
      if (error.getMessage().contains("was searched")) {
        break;
      }
    }

    assertThat(error).hasMessageStartingWith("The deadline ran out while the screen was searched");
    assertThat(error.dispatched()).isEqualTo(Dispatched.NO);
    assertThat(lab.effects()).isEmpty();
  }
}
