package dev.truetap.internal.element;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Device;
import dev.truetap.Expectation;
import dev.truetap.TruetapException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ExpectationTest {
  @RegisterExtension final Lab lab = new Lab();

  @Test
  void assertionsRetryUntilTheyHold() {
    lab.find("id=receipt").expect().toBeHidden();
    lab.find("id=beyond").expect().toBeHidden();
    lab.find("id=locked").expect().toBeDisabled();
    lab.find("id=pay").tap();
    lab.find("id=receipt").expect().toBeVisible();
    lab.find("id=receipt").expect().toHaveText("Paid");
    lab.find("id=receipt").expect().toContainText("ai");
    lab.find("id=arm").tap();
    lab.find("id=locked").expect().toBeEnabled();
    lab.find("label~=^L type=Button").expect().toHaveCount(5);

    assertThat(lab.find("label=Late").waitFor().identifier()).isEqualTo("late");
    assertThat(lab.done()).containsExactly("tap pay", "app charge", "tap arm");
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        failure("id=beyond", Expectation::toBeVisible, "No element matches `id=beyond`"),
        failure("label=Pey", Expectation::toBeVisible, "Nearest: Button \"Pay\""),
        failure("label=Pay", Expectation::toBeHidden, "shows Button \"Pay\" id=pay"),
        failure("id=locked", Expectation::toBeEnabled, "which is disabled"),
        failure("id=pay", Expectation::toBeDisabled, "which is enabled"),
        failure("id=due", it -> it.toHaveText("Du"), "which reads \"Due\""),
        failure("id=note", it -> it.toHaveValue("Note"), "which is empty"),
        failure("id*=to-", it -> it.toHaveCount(2), "Found 3: Button \"List\""));
  }

  private static Arguments failure(String selector, Consumer<Expectation> check, String shown) {
    return Arguments.of(selector, check, shown);
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("failures")
  void aFailedAssertionShowsWhatWasThere(
      String selector, Consumer<Expectation> check, String shown) {
    TruetapException error = lab.inVain(device -> check.accept(device.find(selector).expect()));

    assertThat(error).hasMessageContaining(shown);
    assertThat(error.code()).isEqualTo("EXPECTATION_FAILED");
  }

  @Test
  void aRefIsHiddenWhenItsElementIsGoneButNotWhenItHasOnlyChanged() {
    String due = lab.ref("id=due");
    String pay = lab.ref("id=pay");
    lab.find("id=pay").tap();
    lab.find(due).expect().toBeHidden();
    Screens renamed = new Screens();
    renamed.add(0, "Button", "Pay again", "pay", 250);
    lab.inject(Lab.showing(renamed.snapshot()).always());

    assertThat(lab.inVain(device -> device.find(pay).expect().toBeHidden()).code())
        .isEqualTo("STALE_REF");
  }

  @Test
  void aTruncatedSnapshotProvesPresenceButNeverAbsence() {
    Screens screen = new Screens().truncated();
    screen.add(0, "Button", "Pay", "pay", 250);
    lab.inject(Lab.showing(screen.snapshot()).always());
    List<Consumer<Device>> calls =
        List.of(
            device -> device.find("id=due").expect().toBeHidden(),
            device -> device.find("id=pay").expect().toHaveCount(1),
            device -> device.find("id=due").tap(),
            device -> device.find("type=Button nth=-1").tap(),
            device -> device.find("id=pay").all());

    lab.find("id=pay").expect().toBeVisible();
    for (Consumer<Device> call : calls) {
      assertThat(lab.inVain(call).code()).isEqualTo("SNAPSHOT_TRUNCATED");
    }
    assertThat(lab.device().outline().text()).startsWith("(truncated");
    assertThat(lab.done()).isEmpty();
  }
}
