package dev.truetap.conformance.bench;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Point;
import dev.truetap.TruetapException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Counts verdicts in constant space, to be set beside what the stub's app really did. */
final class VerdictCounts {
  /** The points of the taps are a square grid on the shop's Help button. */
  private static final int SIDE = 2_000;

  private static final double STEP = 0.02;
  private static final Point CORNER = new Point(100, 475);

  static final int MOST_CALLS = SIDE * SIDE;

  private final BitSet sent;
  private final BitSet saidYes;
  private final BitSet saidNo;
  private int calls;
  private int failedReads;

  /**
   * The verdicts of a soak, and how they compare with the truth.
   *
   * @param doubled commands that reached a runner twice, and calls that tapped twice
   * @param untrue calls that said {@code yes} and did not tap, or said {@code no} and did
   */
  record Account(
      int calls, int failedReads, int yes, int no, int unknown, int doubled, int untrue) {}

  VerdictCounts(int capacity) {
    sent = new BitSet(capacity);
    saidYes = new BitSet(capacity);
    saidNo = new BitSet(capacity);
  }

  int calls() {
    return calls;
  }

  void read(Runnable call) {
    calls++;
    try {
      call.run();
    } catch (TruetapException e) {
      failedReads++;
    }
  }

  void tap(Device device) {
    tap(
        point -> {
          try {
            return device.tap(point.x(), point.y()).dispatched();
          } catch (TruetapException e) {
            return e.dispatched();
          }
        });
  }

  /** Each call taps a point of its own, by which the app's record names the call. */
  void tap(Function<Point, Dispatched> tap) {
    int call = calls++;
    int row = call / SIDE;
    Dispatched verdict =
        tap.apply(new Point(CORNER.x() + call % SIDE * STEP, CORNER.y() + row * STEP));
    sent.set(call);
    saidYes.set(call, verdict == Dispatched.YES);
    saidNo.set(call, verdict == Dispatched.NO);
  }

  /** Compares the verdicts with the taps that landed, and the ids of those that arrived. */
  Account settle(List<Point> taps, List<String> commandIds) {
    BitSet landed = new BitSet();
    for (Point tap : taps) {
      long row = Math.round((tap.y() - CORNER.y()) / STEP);
      landed.set((int) (row * SIDE + Math.round((tap.x() - CORNER.x()) / STEP)));
    }
    int doubled =
        taps.size() - landed.cardinality() + commandIds.size() - Set.copyOf(commandIds).size();
    long untrue =
        sent.stream()
            .filter(call -> landed.get(call) ? saidNo.get(call) : saidYes.get(call))
            .count();
    int yes = saidYes.cardinality();
    int no = saidNo.cardinality();
    return new Account(
        calls, failedReads, yes, no, sent.cardinality() - yes - no, doubled, (int) untrue);
  }
}
