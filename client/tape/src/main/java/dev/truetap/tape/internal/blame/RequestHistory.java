package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.Segment;
import dev.truetap.tape.internal.format.TapeRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The mutations of a run, and the distinct reads between them. Replies and repeats are left out.
 */
final class RequestHistory {
  private final List<String> mutations = new ArrayList<>();
  private final List<Set<String>> reads = new ArrayList<>(List.of(new HashSet<>()));
  private boolean lastWasRefused;

  static RequestHistory of(List<Segment> segments) {
    RequestHistory history = new RequestHistory();
    for (Segment segment : segments) {
      segment.mutation().ifPresent(turn -> history.mutate(segment.key(), false));
      history.latestReads().addAll(segment.reads().keySet());
    }
    return history;
  }

  void add(TapeRequest request, boolean refused) {
    if (request.kind() == TapeRequest.Kind.MUTATION) {
      mutate(request.key(), refused);
    } else if (request.kind() == TapeRequest.Kind.READ) {
      latestReads().add(request.key());
    }
  }

  private void mutate(String key, boolean refused) {
    if (lastWasRefused && mutations.get(mutations.size() - 1).equals(key)) {
      Set<String> between = reads.remove(reads.size() - 1);
      latestReads().addAll(between);
    } else {
      mutations.add(key);
    }
    reads.add(new HashSet<>());
    lastWasRefused = refused;
  }

  private Set<String> latestReads() {
    return reads.get(reads.size() - 1);
  }

  boolean isEmpty() {
    return mutations.isEmpty() && latestReads().isEmpty();
  }

  int length() {
    return mutations.size();
  }

  boolean begins(RequestHistory whole) {
    return length() <= whole.length() && whole.mutations.subList(0, length()).equals(mutations);
  }

  boolean mutatesLike(RequestHistory other) {
    return mutations.equals(other.mutations);
  }

  boolean readsLike(RequestHistory other) {
    return reads.equals(other.reads);
  }
}
