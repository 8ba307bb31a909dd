package dev.truetap.conformance.bench;

import java.util.List;

/** One row of the benchmark. It throws if what it timed did not do its work. */
interface Measurement {
  List<Figure> measure(BenchSetup setup) throws Exception;
}
