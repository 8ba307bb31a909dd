package dev.truetap.conformance.simulation;

import dev.truetap.Attempt;
import dev.truetap.conformance.simulation.Fault.RequestType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Works out from the model's record whether the client could have found proof about a mutation. It
 * never looks at what the client decided.
 */
record ProofSearch(ModelSession session, CallRecord.Doubt doubt, ModelRunner runner) {
  static final long PROBE = TimeUnit.SECONDS.toNanos(3);

  /** A fence takes a question, itself and the check of its witness. */
  static final long FENCING = 2 * PROBE;

  /** Whether a delivered line, the journal or a fence could have given proof by then. */
  boolean proofBy(long time) {
    return logProvedBy(time - PROBE) || journalProves(time - PROBE) || fenceProves(time - FENCING);
  }

  /** The same for a caller that begins at that time, and has no reason to wait for anything. */
  boolean proofFrom(long time) {
    return logProvedBy(time - 1) || journalProves(time) || fenceProves(time);
  }

  boolean logProvedBy(long time) {
    return !session.schedule().attached() && runner.log().proofAt(id()) <= time;
  }

  /** Whether the journal held proof and could be reached for a full probe at any time at all. */
  boolean proofEverInReach() {
    Span proof = runner.journal().proof(id());
    if (proof == null) {
      return false;
    }
    List<Span> obstacles = new ArrayList<>(runner.shutSpans());
    session.schedule().faults(Fault.Outage.class).forEach(o -> obstacles.add(Span.of(o)));
    // A clear stretch begins when the proof does, or when an obstacle ends.
    return Stream.concat(Stream.of(proof.from() - 1), obstacles.stream().map(Span::to))
        .filter(end -> end < doubt.until() - PROBE)
        .anyMatch(end -> journalProves(end + 1));
  }

  /**
   * Whether the journal had proof for a full probe from then, and one route would have served it.
   */
  private boolean journalProves(long from) {
    Span probe = new Span(from, from + PROBE);
    Span proof = runner.journal().proof(id());
    return proof != null
        && proof.from() <= probe.from()
        && proof.to() > probe.to()
        && answers(RequestType.STATUS, probe);
  }

  /** Whether the mutation never got in, and from then on nothing stood in the way of a fence. */
  private boolean fenceProves(long from) {
    Span span = new Span(from, from + FENCING);
    boolean fenceForgotten =
        session.schedule().faults(Fault.Strike.class).stream()
            .anyMatch(
                one -> one.type() == RequestType.FENCE && one.memory() == Fault.Memory.EVICTED);
    return from >= doubt.since()
        && !session.record().admitted(id())
        && runner.heldUntil() <= from
        && !fenceForgotten
        && !witnessGone()
        && answers(RequestType.STATUS, span)
        && answers(RequestType.FENCE, span);
  }

  /** Whether the schedule may have cost the mutation its witness. */
  boolean witnessGone() {
    Schedule schedule = session.schedule();
    return doubt.witnessLost()
        || (schedule.attached() && session.runners().size() > 1)
        || !schedule.faults(Fault.Crowd.class).isEmpty()
        || schedule.key().filter(key -> key.commandsBetween() > 0).isPresent()
        || schedule.faults(Fault.Strike.class).stream()
            .anyMatch(
                one -> one.type() != RequestType.FENCE && one.memory() == Fault.Memory.EVICTED);
  }

  /** Whether one route would have carried every such request in all of that time. */
  boolean answers(RequestType type, Span span) {
    return !session.script().silences(type)
        && !session.record().struck(type, span)
        && reachable(span);
  }

  boolean reachable(Span span) {
    return session.routes().stream()
        .anyMatch(route -> runner.serves(route, span) && clear(route, span));
  }

  private boolean clear(Attempt.Route route, Span span) {
    return session.schedule().faults(Fault.Outage.class).stream()
        .noneMatch(outage -> outage.routes().contains(route) && Span.of(outage).meets(span));
  }

  private String id() {
    return doubt.order().id();
  }
}
