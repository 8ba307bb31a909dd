package dev.truetap.conformance.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the app saw and what the client was handed, across all the runners of one schedule. */
final class CallRecord {
  private final int[] effects;
  private final int[] arrivals;
  private final List<Long> spoiltQuestions = new ArrayList<>();
  private boolean handedProof;
  private long doubtUntil = -1;

  CallRecord(int touches) {
    effects = new int[touches];
    arrivals = new int[touches];
  }

  void effect(int touch) {
    effects[touch - 1]++;
  }

  void arrival(ModelRequest order) {
    order.touches().forEach(touch -> arrivals[touch - 1]++);
  }

  /** A mutation may have left the client, which had until this deadline to learn its fate. */
  void written(long deadline) {
    doubtUntil = deadline;
  }

  void handed(ModelReply answer) {
    handedProof |= answer.proof();
  }

  void spoiltQuestion(long at) {
    spoiltQuestions.add(at);
  }

  List<Integer> effects() {
    return Arrays.stream(effects).boxed().toList();
  }

  int mostArrivals() {
    return Arrays.stream(arrivals).max().orElse(0);
  }

  /**
   * Whether the client knew the outcome without searching: it got a reply, or never wrote a
   * mutation.
   */
  boolean obvious() {
    return handedProof || doubtUntil < 0;
  }

  long doubtUntil() {
    return doubtUntil;
  }

  boolean questionSpoiltBetween(long from, long to) {
    return spoiltQuestions.stream().anyMatch(at -> at >= from && at <= to);
  }
}
