package dev.truetap.conformance.simulation;

import java.util.List;

/** A stretch of simulated time in nanoseconds, both ends included. */
record Span(long from, long to) {
  static Span of(Fault.Outage outage) {
    long from = ModelClock.nanos(outage.fromMillis());
    return new Span(from, from + ModelClock.nanos(outage.millis()));
  }

  boolean meets(Span other) {
    return from <= other.to && other.from <= to;
  }

  boolean meetsAny(List<Span> others) {
    for (Span other : others) {
      if (meets(other)) {
        return true;
      }
    }
    return false;
  }
}
