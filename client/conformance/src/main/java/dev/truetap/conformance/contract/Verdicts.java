package dev.truetap.conformance.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.StubSimulator;
import dev.truetap.TruetapException;
import dev.truetap.internal.contract.Contract;

/** Judges a driver's error by what the stub saw. */
record Verdicts(Driver.Expectation expected, Scene scene, TruetapException error) {
  /** The promise itself, which no load on the host can excuse. */
  void keepThePromise() {
    assertThat(scene.arrivals())
        .filteredOn(arrival -> !"fence".equals(arrival.command()))
        .extracting(StubSimulator.Arrival::commandId)
        .as("the ids that reached the runner, but for fences")
        .doesNotHaveDuplicates();
    assertThat(scene.effects()).as("what the app did").hasSizeLessThanOrEqualTo(expected.effects);
    if (error.dispatched() == Dispatched.NO) {
      assertThat(scene.effects()).as("what the app did, after: %s", error).isEmpty();
      if (expected.effects > 0) {
        assertThat(scene.arrivals())
            .as("what may yet land, after: %s", error)
            .noneMatch(arrival -> expected.command.equals(arrival.command()));
      }
    } else if (error.dispatched() == Dispatched.YES) {
      assertThat(scene.effects()).as("what the app did, after: %s", error).isNotEmpty();
    }
  }

  void matchTheRow() {
    Contract.Terms terms = expected.row.terms();
    assertThat(error.row()).as("the row of: %s %s", error, error.details()).isEqualTo(terms.id());
    assertThat(error.dispatched()).isEqualTo(expected.verdict);
    assertThat(error.code()).isEqualTo(expected.code != null ? expected.code : terms.code());
    assertThat(error.reason()).isEqualTo(terms.reason());
    assertThat(error)
        .hasMessageEndingWith("[dispatched: " + expected.verdict + "] " + terms.hint());
    awaitEffects();
    assertThat(scene.arrivals())
        .as("the sends of %s", expected.command)
        .filteredOn(arrival -> expected.command.equals(arrival.command()))
        .hasSize(expected.sends);
  }

  /** Through a proxy the evidence can be poorer, so the verdict may be more cautious. */
  void matchOrAreMoreCautious() {
    assertThat(error.dispatched())
        .as("the verdict of: %s", error)
        .isIn(expected.verdict, Dispatched.UNKNOWN);
    awaitEffects();
  }

  private void awaitEffects() {
    Scene.await(() -> scene.effects().size() >= expected.effects);
  }
}
