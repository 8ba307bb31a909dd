package dev.truetap.tape.internal.compare;

import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A mutation and what the program saw before its next one. A run's first segment has no mutation.
 *
 * @param reads the polls of each distinct read, by its key
 * @param failedProbes the readiness probes that got no answer
 */
public record Segment(
    Optional<RequestTries> mutation,
    Map<String, List<RequestTries>> reads,
    List<TapeEntry> failedProbes) {

  private static Segment after(Optional<RequestTries> mutation) {
    return new Segment(mutation, new LinkedHashMap<>(), new ArrayList<>());
  }

  /** The mutation's key; empty for the first segment. */
  public String key() {
    return mutation.map(turn -> turn.last().key()).orElse("");
  }

  /** Splits a run into segments. A mutation that was refused and then repeated counts once. */
  public static List<Segment> of(List<TapeEntry> entries) {
    Map<String, List<TapeEntry>> statuses = new HashMap<>();
    for (TapeEntry entry : entries) {
      if (entry.kind().followsUp()) {
        statuses.computeIfAbsent(entry.subjectId(), id -> new ArrayList<>()).add(entry);
      }
    }
    List<Segment> segments = new ArrayList<>(List.of(after(Optional.empty())));
    for (TapeEntry entry : entries) {
      Segment current = segments.get(segments.size() - 1);
      List<TapeEntry> asked = statuses.getOrDefault(entry.subjectId(), List.of());
      if (entry.kind() == TapeRequest.Kind.MUTATION) {
        List<TapeEntry> failures =
            current.isRefusalOf(entry) ? takeBack(segments) : new ArrayList<>();
        segments.add(after(Optional.of(new RequestTries(failures, entry, asked))));
      } else if (entry.kind() == TapeRequest.Kind.READ) {
        current.addRead(entry, asked);
      } else if (entry.kind() == TapeRequest.Kind.UPTIME && entry.faulted()) {
        current.failedProbes.add(entry);
      }
    }
    return segments;
  }

  private boolean isRefusalOf(TapeEntry next) {
    return key().equals(next.key()) && mutation.orElseThrow().effect() == Effect.REFUSED;
  }

  /** Merges the last segment into the one before, as nothing happened between them. */
  private static List<TapeEntry> takeBack(List<Segment> segments) {
    Segment refused = segments.remove(segments.size() - 1);
    Segment before = segments.get(segments.size() - 1);
    refused.reads.forEach((key, turns) -> before.polls(key).addAll(turns));
    before.failedProbes.addAll(refused.failedProbes);
    return asFailures(refused.mutation.orElseThrow());
  }

  /**
   * All the entries of a turn that is being replaced. Its list is reused, as a copy for each try
   * would be quadratic.
   */
  private static List<TapeEntry> asFailures(RequestTries replaced) {
    List<TapeEntry> failures = replaced.failures();
    failures.add(replaced.last());
    failures.addAll(replaced.statuses());
    return failures;
  }

  private void addRead(TapeEntry entry, List<TapeEntry> statuses) {
    List<RequestTries> polls = polls(entry.key());
    boolean resent = !polls.isEmpty() && polls.get(polls.size() - 1).toldNothing();
    List<TapeEntry> failures =
        resent ? asFailures(polls.remove(polls.size() - 1)) : new ArrayList<>();
    polls.add(new RequestTries(failures, entry, statuses));
  }

  private List<RequestTries> polls(String key) {
    return reads.computeIfAbsent(key, k -> new ArrayList<>());
  }
}
