package dev.truetap.tape.internal.format;

import static dev.truetap.tape.internal.Samples.LOST;
import static dev.truetap.tape.internal.Samples.completedWith;
import static dev.truetap.tape.internal.Samples.error;
import static dev.truetap.tape.internal.Samples.journal;
import static dev.truetap.tape.internal.Samples.ok;
import static dev.truetap.tape.internal.Samples.request;
import static dev.truetap.tape.internal.Samples.status;
import static dev.truetap.tape.internal.Samples.step;
import static dev.truetap.tape.internal.Samples.tap;
import static dev.truetap.tape.internal.Samples.tape;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A tape must read a reply as the client does. */
class EffectTest {
  private final TapeRequest sequence = request("{'command':'sequence','steps':[{},{}]}");

  @TempDir Path folder;

  private Effect effect(TapeExchange... steps) {
    try (Tape tape = tape(folder, 0, steps)) {
      List<TapeEntry> entries = tape.entries();
      return Effect.of(entries.get(0), entries.subList(1, entries.size()));
    }
  }

  @Test
  void aSequenceWithNoCompletedStepIsUndecided() {
    TapeOutcome none = ok("{'completedSteps':0,'failedStepIndex':0}");

    assertThat(
            List.of(
                effect(step(sequence, none)),
                effect(step(sequence, ok("{}"))),
                effect(step(sequence, LOST), step(status(sequence), completedWith(none))),
                effect(step(sequence, LOST), step(status(sequence), journal("completed")))))
        .containsOnly(Effect.UNDECIDED);
  }

  @Test
  void oneCompletedStepOrAnOkToATapIsPerformed() {
    TapeRequest tap = tap("pay");

    assertThat(
            List.of(
                effect(step(sequence, ok("{'completedSteps':1,'failedStepIndex':1}"))),
                effect(step(sequence, ok("{'completedSteps':2}"))),
                effect(step(tap, ok("[]"))),
                effect(step(tap, LOST), step(status(tap), journal("completed")))))
        .containsOnly(Effect.PERFORMED);
  }

  @Test
  void onlyACodeThatProvesItIsARefusal() {
    assertThat(effect(step(tap("pay"), error("ELEMENT_NOT_FOUND")))).isEqualTo(Effect.REFUSED);
    assertThat(effect(step(tap("pay"), error("TAPE_MISS")))).isEqualTo(Effect.UNDECIDED);
  }
}
