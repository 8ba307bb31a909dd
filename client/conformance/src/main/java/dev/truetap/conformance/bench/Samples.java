package dev.truetap.conformance.bench;

import java.util.Arrays;

/** Times, in milliseconds. */
public final class Samples {
  private double[] millis = new double[1024];
  private int count;

  /** Work to be timed. */
  public interface Work {
    void run() throws Exception;
  }

  void time(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    add((System.nanoTime() - start) / 1e6);
  }

  void add(double sample) {
    if (count == millis.length) {
      millis = Arrays.copyOf(millis, count * 2);
    }
    millis[count++] = sample;
  }

  void clear() {
    count = 0;
  }

  public double median() {
    return percentile(50);
  }

  /** The least sample that this many in a hundred do not exceed. */
  double percentile(int percent) {
    double[] sorted = Arrays.copyOf(millis, count);
    Arrays.sort(sorted);
    return sorted[(int) ((count * (long) percent + 99) / 100) - 1];
  }
}
