package dev.truetap.tape.internal.format;

import static dev.truetap.tape.internal.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.tape.internal.compare.RequestTries;
import dev.truetap.tape.internal.compare.Segment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredTapeTest {
  @Test
  void aTapeOfVersionOneStillOpensAndTellsThatTheLostPaymentWentThrough() {
    Path path = Path.of(System.getProperty("truetap.checkout"), "fixtures/formats/tape-v1.tape");
    try (Tape tape = Tape.open(path)) {
      assertThat(tape.header()).isEqualTo(new Tape.Header(true, "dev.truetap.shop", true));
      assertThat(tape.ending()).contains(new Ending(0));
      List<Segment> segments = Segment.of(tape.entries());
      assertThat(segments.stream().flatMap(segment -> segment.mutation().stream()))
          .extracting(turn -> turn.last().load().request().describe())
          .containsExactly(
              "targetReset",
              "tap x=195 y=425",
              "tap x=195 y=170",
              "tap x=335 y=72",
              "type text=\"{{typed:1}}\" x=195 y=222",
              "tap x=195 y=425");
      RequestTries pay = segments.get(6).mutation().orElseThrow();
      assertThat(pay.last().faulted()).isTrue();
      assertThat(pay.effect()).isEqualTo(Effect.PERFORMED);
      assertThat(at(pay.statuses().get(0).load().outcome(), "/data/lifecycleState"))
          .isEqualTo("completed");
    }
  }
}
