package dev.truetap.tape.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.StableJson;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.mask.Mask;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A place on a tape, and the rules that match a request there.
 *
 * <p>Mutations match in their recorded order, each once. Between two of them, reads match in any
 * order: each distinct read gets its recorded answers in turn, and then the last one again. No
 * answer crosses a mutation.
 */
public final class TapeCursor {
  private final List<TapeEntry> entries;
  private final Map<String, List<TapeEntry>> statusesById = new HashMap<>();
  private final Map<String, NavigableMap<Integer, StatusAnswers>> pollsById = new HashMap<>();
  private final Map<Integer, Deque<Integer>> uptimesAfter = new HashMap<>();
  private final Map<FollowUp, Deque<Integer>> fenceAnswers = new HashMap<>();
  private final Map<String, String> recordedIds = new HashMap<>();
  private final Map<String, Deque<Integer>> reads = new HashMap<>();
  private int lastMutation;
  private int nextMutation;
  private int furthest = -1;
  private long furthestNanos = System.nanoTime();

  /** The fences, or the checks of the witness, for one recorded command. */
  private record FollowUp(TapeRequest.Kind kind, @Nullable String recordedId) {}

  public TapeCursor(List<TapeEntry> entries) {
    this.entries = entries;
    int command = -1;
    for (int i = 0; i < entries.size(); i++) {
      TapeEntry entry = entries.get(i);
      if (entry.kind().followsUp()) {
        statusesById.computeIfAbsent(entry.subjectId(), id -> new ArrayList<>()).add(entry);
      }
      switch (entry.kind()) {
        case MUTATION, READ -> command = i;
        case UPTIME -> uptimesAfter.computeIfAbsent(command, c -> new ArrayDeque<>()).add(i);
        case WITNESS -> {}
        case FENCE, WITNESS_CHECK ->
            fenceAnswers
                .computeIfAbsent(
                    new FollowUp(entry.kind(), entry.subjectId()), f -> new ArrayDeque<>())
                .add(i);
        case STATUS -> {
          pollsById
              .computeIfAbsent(entry.subjectId(), id -> new TreeMap<>())
              .computeIfAbsent(command, c -> new StatusAnswers())
              .add(entry);
        }
      }
    }
    enter(-1);
  }

  /** Finds the answer to a request, masked as the tape is, and moves on. A miss moves nothing. */
  public synchronized Optional<Answer> match(TapeRequest request) {
    return switch (request.kind()) {
      case MUTATION -> mutation(request);
      case READ -> read(request);
      case STATUS -> status(request);
      case FENCE, WITNESS_CHECK ->
          Optional.ofNullable(
                  fenceAnswers.get(
                      new FollowUp(request.kind(), recordedIds.get(request.subjectId()))))
              .map(answers -> Answer.of(entries.get(take(answers))));
      case WITNESS -> Optional.empty();
      case UPTIME ->
          Optional.ofNullable(uptimesAfter.get(furthest))
              .map(answers -> Answer.of(entries.get(take(answers))));
    };
  }

  private Optional<Answer> mutation(TapeRequest request) {
    if (nextMutation == entries.size() || !entries.get(nextMutation).key().equals(request.key())) {
      return Optional.empty();
    }
    TapeEntry entry = serve(nextMutation);
    enter(nextMutation);
    return Optional.of(
        new Answer(entry, statusesById.getOrDefault(entry.subjectId(), List.of()), 0));
  }

  private Optional<Answer> read(TapeRequest request) {
    return Optional.ofNullable(reads.get(request.key()))
        .map(answers -> Answer.of(serve(take(answers))));
  }

  private Optional<Answer> status(TapeRequest request) {
    NavigableMap<Integer, StatusAnswers> polls =
        pollsById.get(recordedIds.get(request.subjectId()));
    if (polls == null) {
      return Optional.empty();
    }
    Map.Entry<Integer, StatusAnswers> nearest = polls.floorEntry(furthest);
    long elapsedMs = (System.nanoTime() - furthestNanos) / 1_000_000;
    return Optional.of((nearest == null ? polls.firstEntry() : nearest).getValue().next(elapsedMs));
  }

  private TapeEntry serve(int index) {
    if (index > furthest) {
      furthest = index;
      furthestNanos = System.nanoTime();
    }
    return entries.get(index);
  }

  private static int take(Deque<Integer> answers) {
    return answers.size() > 1 ? answers.removeFirst() : answers.getFirst();
  }

  private void enter(int mutation) {
    lastMutation = mutation;
    reads.clear();
    nextMutation = mutation + 1;
    while (nextMutation < entries.size()
        && entries.get(nextMutation).kind() != TapeRequest.Kind.MUTATION) {
      TapeEntry entry = entries.get(nextMutation);
      if (entry.kind() == TapeRequest.Kind.READ) {
        reads.computeIfAbsent(entry.key(), key -> new ArrayDeque<>()).add(nextMutation);
      }
      nextMutation++;
    }
  }

  /** Moves to just after one of the tape's mutations, unless it is there already. */
  public synchronized void moveAfter(TapeEntry mutation) {
    int index = entries.indexOf(mutation);
    if (index != lastMutation) {
      furthest = index;
      enter(index);
    }
  }

  /** From now on, answers status probes about {@code request} as they were about {@code entry}. */
  public synchronized void answerStatusAs(TapeRequest request, TapeEntry entry) {
    recordedIds.put(request.subjectId(), entry.subjectId());
  }

  /** Whether the command that this request follows up was answered from the tape. */
  synchronized boolean answered(TapeRequest followUp) {
    return recordedIds.containsKey(followUp.subjectId());
  }

  /** The recorded request to show beside one that missed; empty at the end of the tape. */
  synchronized Optional<TapeEntry> expected(TapeRequest missed) {
    Optional<TapeEntry> mutation = entries.stream().skip(nextMutation).findFirst();
    if (missed.kind() == TapeRequest.Kind.MUTATION) {
      return mutation;
    }
    List<Integer> waiting = reads.values().stream().map(Deque::getFirst).sorted().toList();
    return waiting.stream()
        .sorted(Comparator.comparing(index -> index <= furthest))
        .map(entries::get)
        .filter(entry -> entry.load().request().command().equals(missed.command()))
        .findFirst()
        .or(() -> waiting.stream().filter(i -> i > furthest).findFirst().map(entries::get))
        .or(() -> mutation);
  }

  /** The recorded mutations that have not been asked for. */
  public synchronized List<TapeEntry> unplayed() {
    return entries.subList(nextMutation, entries.size()).stream()
        .filter(entry -> entry.kind() == TapeRequest.Kind.MUTATION)
        .toList();
  }

  /**
   * One recorded run of status polls about one command.
   *
   * <p>The journal's answer depends on how much time has passed, not on how often it is asked. So a
   * changed answer comes about when it did in the recording, however often the program polls: a
   * call that ran out of time before the journal knew still ends as unknown, and a later call with
   * the same key still settles it.
   */
  private static final class StatusAnswers {
    /** Well inside the time that a client waits for a probe. */
    private static final long SLACK_MS = 1_000;

    private final List<TapeEntry> entries = new ArrayList<>();
    private int served = -1;
    private int change;

    void add(TapeEntry status) {
      entries.add(status);
    }

    /** The next answer, {@code elapsedMs} after the command that these polls follow. */
    Answer next(long elapsedMs) {
      if (served < 0) {
        return moveToChange(0);
      }
      if (change == entries.size()) {
        return Answer.of(entries.get(served));
      }
      long earlyMs = entries.get(change).sinceMs() - elapsedMs;
      boolean repeatsLeft = served + 1 < change;
      if (earlyMs < -SLACK_MS || (!repeatsLeft && earlyMs <= SLACK_MS)) {
        return moveToChange(Math.max(0, earlyMs));
      }
      served += repeatsLeft ? 1 : 0;
      return Answer.of(entries.get(served));
    }

    private Answer moveToChange(long holdMs) {
      served = change;
      String answer = digest(served);
      do {
        change++;
      } while (change < entries.size() && digest(change).equals(answer));
      return new Answer(entries.get(served), List.of(), holdMs);
    }

    private String digest(int index) {
      return StableJson.digest(entries.get(index).load().outcome());
    }
  }

  /**
   * The recorded exchange that answers a request.
   *
   * @param statuses for a mutation, the recorded probes that asked about it
   * @param holdMs how long to keep the answer back, because it came later in the recording
   */
  public record Answer(TapeEntry entry, List<TapeEntry> statuses, long holdMs) {

    static Answer of(TapeEntry entry) {
      return new Answer(entry, List.of(), 0);
    }

    public Effect effect() {
      return Effect.of(entry, statuses);
    }

    /** The recorded outcome, with this run's typed text and command id in it. */
    public TapeOutcome play(IncomingCall call, Mask mask) throws InterruptedException {
      call.pause(holdMs);
      TapeOutcome outcome = mask.reveal(entry.load().outcome());
      if (outcome instanceof TapeOutcome.Reply reply
          && reply.data() instanceof ObjectNode data
          && data.has("commandId")) {
        data.put("commandId", call.request().subjectId());
      }
      return outcome;
    }
  }
}
