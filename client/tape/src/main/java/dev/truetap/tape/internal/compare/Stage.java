package dev.truetap.tape.internal.compare;

import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.Entry;
import dev.truetap.tape.internal.format.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A mutation and what the program saw before its next one. A run's first stage has no mutation.
 *
 * @param reads the polls of each distinct read, by its key
 * @param failedProbes the readiness probes that got no answer
 */
public record Stage(
    Optional<Turn> mutation, Map<String, List<Turn>> reads, List<Entry> failedProbes) {

  private static Stage after(Optional<Turn> mutation) {
    return new Stage(mutation, new LinkedHashMap<>(), new ArrayList<>());
  }

  /** The mutation's key; empty for the first stage. */
  public String key() {
    return mutation.map(turn -> turn.last().key()).orElse("");
  }

  /** Splits a run into stages. A mutation that was refused and then repeated counts once. */
  public static List<Stage> of(List<Entry> entries) {
    Map<String, List<Entry>> statuses = new HashMap<>();
    for (Entry entry : entries) {
      if (entry.kind() == Request.Kind.STATUS) {
        statuses.computeIfAbsent(entry.subjectId(), id -> new ArrayList<>()).add(entry);
      }
    }
    List<Stage> stages = new ArrayList<>(List.of(after(Optional.empty())));
    for (Entry entry : entries) {
      Stage current = stages.get(stages.size() - 1);
      List<Entry> asked = statuses.getOrDefault(entry.subjectId(), List.of());
      if (entry.kind() == Request.Kind.MUTATION) {
        List<Entry> failures = current.isRefusalOf(entry) ? takeBack(stages) : List.of();
        stages.add(after(Optional.of(new Turn(failures, entry, asked))));
      } else if (entry.kind() == Request.Kind.READ) {
        current.addRead(entry, asked);
      } else if (entry.kind() == Request.Kind.UPTIME && entry.faulted()) {
        current.failedProbes.add(entry);
      }
    }
    return stages;
  }

  private boolean isRefusalOf(Entry next) {
    return key().equals(next.key()) && mutation.orElseThrow().effect() == Effect.REFUSED;
  }

  /** Merges the last stage into the one before, as nothing happened between them. */
  private static List<Entry> takeBack(List<Stage> stages) {
    Stage refused = stages.remove(stages.size() - 1);
    Stage before = stages.get(stages.size() - 1);
    refused.reads.forEach((key, turns) -> before.polls(key).addAll(turns));
    before.failedProbes.addAll(refused.failedProbes);
    return refused.mutation.orElseThrow().entries();
  }

  private void addRead(Entry entry, List<Entry> statuses) {
    List<Turn> polls = polls(entry.key());
    boolean resent = !polls.isEmpty() && polls.get(polls.size() - 1).toldNothing();
    Stream<Entry> failures =
        resent ? polls.remove(polls.size() - 1).entries().stream() : Stream.empty();
    polls.add(new Turn(failures.toList(), entry, statuses));
  }

  private List<Turn> polls(String key) {
    return reads.computeIfAbsent(key, k -> new ArrayList<>());
  }
}
