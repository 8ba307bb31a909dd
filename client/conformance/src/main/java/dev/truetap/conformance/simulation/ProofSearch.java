package dev.truetap.conformance.simulation;

import dev.truetap.Attempt;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Works out from the model's record whether the client could have found proof. It never looks at
 * what the client decided.
 */
record ProofSearch(ModelSession session) {
  private static final long PROBE = TimeUnit.SECONDS.toNanos(3);

  /**
   * Whether a full probe before the deadline, a delivered line or a reachable journal held proof.
   */
  boolean proofAProbeBeforeDeadline() {
    long from = session.record().doubtUntil() - PROBE;
    return logProvedBy(from)
        || session.runners().stream().anyMatch(process -> reachable(process, from));
  }

  boolean logProvedBy(long time) {
    return !session.schedule().attached()
        && session.runners().stream().anyMatch(process -> process.log().proofAt() <= time);
  }

  /** Whether a journal held proof and could be reached for a full probe at any time at all. */
  boolean proofEverInReach() {
    for (ModelRunner process : session.runners()) {
      List<Span> obstacles = new ArrayList<>(process.shutSpans());
      session.schedule().faults(Fault.Outage.class).forEach(o -> obstacles.add(Span.of(o)));
      // A clear stretch begins when the proof does, or when an obstacle ends.
      boolean found =
          Stream.concat(Stream.of(process.proofAt() - 1), obstacles.stream().map(Span::to))
              .filter(end -> end < session.record().doubtUntil() - PROBE)
              .anyMatch(end -> reachable(process, end + 1));
      if (found) {
        return true;
      }
    }
    return false;
  }

  /** Whether the journal had proof by then, and one route would have served it for a full probe. */
  private boolean reachable(ModelRunner process, long from) {
    Span probe = new Span(from, from + PROBE);
    if (process.proofAt() > from
        || session.script().silencesStatus()
        || session.record().questionSpoiltBetween(probe.from(), probe.to())) {
      return false;
    }
    return session.routes().stream()
        .anyMatch(route -> process.serves(route, probe) && clear(route, probe));
  }

  private boolean clear(Attempt.Route route, Span span) {
    return session.schedule().faults(Fault.Outage.class).stream()
        .noneMatch(outage -> outage.routes().contains(route) && Span.of(outage).meets(span));
  }
}
