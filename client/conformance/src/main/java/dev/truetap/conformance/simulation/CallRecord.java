package dev.truetap.conformance.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the app saw and what the client was handed, across all the runners of one schedule. */
final class CallRecord {
  /**
   * The newest mutation that may have left the client.
   *
   * @param runner the process that it was meant for; null for simctl
   * @param until the deadline of the call that wrote it
   * @param witnessLost whether every try to leave a witness before it went unanswered
   */
  record Doubt(
      ModelRequest order,
      @Nullable ModelRunner runner,
      long since,
      long until,
      boolean witnessLost) {}

  /** How the runner ended a mutation, and what its journal kept. */
  record Ending(ModelReply answer, Fault.Memory memory, ModelRequest order) {}

  private record Touch(int use, int number) {}

  private record Struck(Fault.RequestType type, long at) {}

  private final int touches;
  private final List<Touch> effects = new ArrayList<>();
  private final List<Touch> arrivals = new ArrayList<>();
  private final List<Struck> strikes = new ArrayList<>();
  private final Set<String> onTheirWay = new HashSet<>();
  private final Set<String> admitted = new HashSet<>();
  private final Map<String, Ending> endings = new HashMap<>();
  private @Nullable Doubt doubt;
  private boolean handedProof;
  private boolean witnessLost;
  private int use;

  CallRecord(int touches) {
    this.touches = touches;
  }

  /** Which use of the key is under way, from 0. */
  int use() {
    return use;
  }

  void nextUse() {
    use++;
    handedProof = false;
    witnessLost = false;
  }

  /** The app has seen the first so many touches of the request. */
  void effects(ModelRequest order, int steps) {
    order.touches().subList(0, steps).forEach(n -> effects.add(new Touch(order.use(), n)));
  }

  void arrival(ModelRequest order) {
    order.touches().forEach(n -> arrivals.add(new Touch(order.use(), n)));
  }

  void written(ModelRequest order, @Nullable ModelRunner runner, long now, long deadline) {
    doubt = new Doubt(order, runner, now, deadline, witnessLost);
  }

  void begun(ModelRequest order) {
    onTheirWay.add(order.id());
  }

  /** A request has reached a journal, which let it run or did not. */
  void accepted(ModelRequest order, boolean runs) {
    if (order.type() == Fault.RequestType.MUTATION) {
      onTheirWay.remove(order.id());
      if (runs) {
        admitted.add(order.id());
      }
    }
  }

  void finished(ModelRequest order, ModelReply answer, Fault.Memory memory) {
    if (order.type() == Fault.RequestType.MUTATION) {
      endings.put(order.id(), new Ending(answer, memory, order));
    }
  }

  void handedProof() {
    handedProof = true;
  }

  void witness(boolean answered) {
    witnessLost = !answered;
  }

  void struck(Fault.RequestType type, long at) {
    strikes.add(new Struck(type, at));
  }

  /** How often the app saw each touch, of the uses up to this one. */
  List<Integer> effects(int lastUse) {
    int[] counts = new int[touches];
    effects.stream().filter(one -> one.use() <= lastUse).forEach(one -> counts[one.number() - 1]++);
    return IntStream.of(counts).boxed().toList();
  }

  int mostArrivals() {
    return arrivals.stream().mapToInt(one -> Collections.frequency(arrivals, one)).max().orElse(0);
  }

  /**
   * Whether this use knew the outcome without searching: it got a reply, or nothing was written.
   */
  boolean obvious() {
    return handedProof || doubt == null;
  }

  @Nullable Doubt doubt() {
    return doubt;
  }

  boolean onItsWay(String id) {
    return onTheirWay.contains(id);
  }

  boolean admitted(String id) {
    return admitted.contains(id);
  }

  @Nullable Ending ending(String id) {
    return endings.get(id);
  }

  boolean struck(Fault.RequestType type, Span span) {
    return strikes.stream()
        .anyMatch(one -> one.type() == type && one.at() >= span.from() && one.at() <= span.to());
  }
}
