package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.Stage;
import dev.truetap.tape.internal.format.Request;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The mutations of a run, and the distinct reads between them. Replies and repeats are left out.
 */
final class Course {
  private final List<String> mutations = new ArrayList<>();
  private final List<Set<String>> reads = new ArrayList<>(List.of(new HashSet<>()));
  private boolean lastWasRefused;

  static Course of(List<Stage> stages) {
    Course course = new Course();
    for (Stage stage : stages) {
      stage.mutation().ifPresent(turn -> course.mutate(stage.key(), false));
      course.latestReads().addAll(stage.reads().keySet());
    }
    return course;
  }

  void add(Request request, boolean refused) {
    if (request.kind() == Request.Kind.MUTATION) {
      mutate(request.key(), refused);
    } else if (request.kind() == Request.Kind.READ) {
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

  boolean begins(Course whole) {
    return length() <= whole.length() && whole.mutations.subList(0, length()).equals(mutations);
  }

  boolean mutatesLike(Course other) {
    return mutations.equals(other.mutations);
  }

  boolean readsLike(Course other) {
    return reads.equals(other.reads);
  }
}
