package dev.truetap.conformance.bench;

import dev.truetap.conformance.bench.DecodeBenchmark.Subject;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Decoding a snapshot and resolving a locator, beside Jackson's tree, by JMH in a 128 MB heap. */
final class Decoding implements Measurement {
  @Override
  public List<Figure> measure(BenchSetup setup) throws RunnerException {
    Map<Subject, Samples> times = new EnumMap<>(Subject.class);
    for (BenchmarkResult fork : new Runner(options(setup)).runSingle().getBenchmarkResults()) {
      int iteration = 0;
      for (IterationResult result : fork.getIterationResults()) {
        times
            .computeIfAbsent(Subject.ofIteration(iteration++), subject -> new Samples())
            .add(result.getPrimaryResult().getScore());
      }
    }
    double tree = median(times, Subject.JACKSON_SMALL);
    double small = median(times, Subject.TRUETAP_SMALL);
    double large = median(times, Subject.TRUETAP_LARGE);
    return List.of(
        Figure.ofMillis(
                "Decode 5,000 nodes and resolve a locator", small, "Jackson `readTree`", tree)
            .atMost(1),
        Figure.ofMillis("The same with 50,000 nodes, in a 128 MB heap", large, "5,000 nodes", small)
            .atMost(12));
  }

  private static double median(Map<Subject, Samples> times, Subject subject) {
    return Objects.requireNonNull(times.get(subject)).median();
  }

  private static Options options(BenchSetup setup) {
    int subjects = Subject.values().length;
    TimeValue turn = TimeValue.milliseconds(setup.size(1, 300));
    return new OptionsBuilder()
        .include(DecodeBenchmark.class.getName())
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.MILLISECONDS)
        .forks(setup.size(1, 3))
        .jvmArgs("-Xms128m", "-Xmx128m", "-XX:TieredStopAtLevel=" + setup.size(1, 4))
        .warmupIterations(subjects * setup.size(0, 7))
        .warmupTime(turn)
        .measurementIterations(subjects * setup.size(1, 10))
        .measurementTime(turn)
        .shouldFailOnError(true)
        .output(setup.folder().resolve("jmh.log").toString())
        .build();
  }
}
