package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.Point;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import dev.truetap.internal.io.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The benchmark and the soak can fail. */
class JudgingTest {
  @Test
  void oneMissedTargetFailsTheBenchmark() {
    Figure twice = Figure.ofMillis("ours", 3, "theirs", 1.5);

    assertThat(BenchCheck.judged(List.of(twice, twice.atMost(2), twice.atLeast(2))).passed())
        .isTrue();
    assertThat(BenchCheck.judged(List.of(twice, twice.atLeast(2.1))).passed()).isFalse();
    Result missed = BenchCheck.judged(List.of(twice, twice.atMost(1.9)));
    assertThat(missed.passed()).isFalse();
    assertThat(missed.text()).contains("2.00x", "<= 1.9x MISSED");
    assertThat(Json.text(missed.data())).contains("\"ratio\":2.0", "\"missed\":true");
  }

  @Test
  void unknownRowIsNamedBeforeAnythingRuns(@TempDir Path folder) throws Exception {
    Context.Settings settings = new Context.Settings("full", 1, Map.of("rows", "tap,tpa"));

    Result result = new BenchCheck().run(new Context("bench", settings, folder, line -> {}));

    assertThat(result.passed()).isFalse();
    assertThat(result.text()).contains("\"tpa\"", "decode");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void raceGivesEveryContenderEveryRoundAndDropsTheWarmUp() throws Exception {
    InterleavedTimer timer = new InterleavedTimer(new Random(1));
    List<String> turns = new ArrayList<>();
    AtomicInteger round = new AtomicInteger();
    Samples counted = timer.enter(samples -> samples.add(round.incrementAndGet()));
    timer.time(() -> turns.add(round.toString()));

    timer.run(100, 100);

    assertThat(List.of(counted.percentile(1), counted.median(), counted.percentile(99)))
        .containsExactly(101.0, 150.0, 199.0);
    assertThat(turns).hasSize(200);
    assertThat(Set.copyOf(turns)).as("the order changes").hasSizeLessThan(200);
  }

  @Test
  void steadyGrowthOfAnyKindIsNotFlat() {
    assertThat(flat(lap -> new Footprint(lap < 5 ? lap : 9_000, 20 + lap % 3, 30, 3))).isTrue();
    assertThat(flat(lap -> new Footprint(9_000 + 20 * lap, 20, 30, 3))).isFalse();
    assertThat(flat(lap -> new Footprint(9_000, 20 + lap / 4, 30, 3))).isFalse();
    assertThat(flat(lap -> new Footprint(9_000, 20, 30 + lap / 4, 3))).isFalse();
    assertThat(flat(lap -> new Footprint(9_000, 20, 30, 3 + lap / 30))).isFalse();
  }

  @Test
  void tallyCatchesFalseVerdictsAndDoubledTaps() {
    VerdictCounts counts = new VerdictCounts(4);
    List<Point> points = new ArrayList<>();
    for (Dispatched said :
        List.of(Dispatched.YES, Dispatched.NO, Dispatched.YES, Dispatched.UNKNOWN)) {
      counts.tap(
          point -> {
            points.add(point);
            return said;
          });
    }

    assertThat(
            counts.settle(List.of(points.get(0), points.get(2), points.get(3)), List.of("a", "b")))
        .isEqualTo(new VerdictCounts.Account(4, 0, 2, 1, 1, 0, 0));
    assertThat(
            counts.settle(List.of(points.get(0), points.get(0), points.get(1)), List.of("a", "a")))
        .isEqualTo(new VerdictCounts.Account(4, 0, 2, 1, 1, 2, 2));
  }

  private static boolean flat(LongFunction<Footprint> byLap) {
    List<Footprint> samples = LongStream.range(0, 40).mapToObj(byLap).toList();
    return new Soak.Report(new VerdictCounts(0).settle(List.of(), List.of()), 0, 0, samples, 0)
        .flat();
  }
}
