package dev.truetap.tape.internal.compare;

import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Two runs, aligned by their mutations. It reads from the tapes, so they must stay open. */
public final class TapeComparison {
  private final Tape good;
  private final Tape bad;
  private final List<Segment> goodSegments;
  private final List<Segment> badSegments;
  private final List<Difference> differences = new ArrayList<>();
  private final List<Difference> candidates = new ArrayList<>();
  private int sharedSegments;
  private boolean parted;

  /**
   * The first place where the runs ask for different things.
   *
   * @param good what the good run asked for; empty if it had ended
   */
  public record Fork(Optional<TapeEntry> good, Optional<TapeEntry> bad) {}

  private TapeComparison(Tape good, Tape bad) {
    this.good = good;
    this.bad = bad;
    this.goodSegments = Segment.of(good.entries());
    this.badSegments = Segment.of(bad.entries());
  }

  public static TapeComparison of(Tape good, Tape bad) {
    if (good.header().masked() != bad.header().masked()) {
      Tape plain = good.header().masked() ? bad : good;
      throw new TapeException(
          "Only "
              + plain.path()
              + " was recorded with --unmasked. Record both tapes the same way.");
    }
    TapeComparison comparison = new TapeComparison(good, bad);
    Alignment.walk(
        comparison.goodSegments,
        comparison.badSegments,
        Segment::key,
        comparison::paired,
        comparison::unpaired);
    return comparison;
  }

  private void paired(Segment first, Segment second) {
    List<Difference> found = new ArrayList<>();
    if (!first
        .mutation()
        .map(RequestTries::signature)
        .equals(second.mutation().map(RequestTries::signature))) {
      found.add(
          new Difference(
              Difference.Type.REPLY,
              first.mutation().stream().toList(),
              second.mutation().stream().toList()));
    }
    if (first.failedProbes().isEmpty() != second.failedProbes().isEmpty()) {
      found.add(new Difference(Difference.Type.REPLY, failedProbes(first), failedProbes(second)));
    }
    second
        .reads()
        .forEach(
            (key, polls) -> {
              List<RequestTries> goodPolls = first.reads().get(key);
              found.addAll(
                  goodPolls == null ? List.of(onlyInBad(polls)) : Polls.compare(goodPolls, polls));
            });
    found.sort(Comparator.comparing(difference -> difference.badStep().orElse(Integer.MAX_VALUE)));
    readsOnlyIn(first, second).forEach(polls -> found.add(onlyInGood(polls)));
    differences.addAll(found);
    if (!parted) {
      sharedSegments++;
      found.stream()
          .filter(d -> d.type() == Difference.Type.REPLY && !d.bad().isEmpty())
          .forEach(candidates::add);
    }
  }

  private void unpaired(List<Segment> first, List<Segment> second) {
    parted = true;
    first.forEach(segment -> differences.add(onlyInGood(segment.mutation().stream().toList())));
    second.forEach(segment -> differences.add(onlyInBad(segment.mutation().stream().toList())));
  }

  private static List<RequestTries> failedProbes(Segment segment) {
    return segment.failedProbes().stream()
        .map(probe -> new RequestTries(List.of(), probe, List.of()))
        .toList();
  }

  private static List<List<RequestTries>> readsOnlyIn(Segment segment, Segment other) {
    return segment.reads().values().stream()
        .filter(polls -> !other.reads().containsKey(polls.get(0).last().key()))
        .toList();
  }

  private static Difference onlyInGood(List<RequestTries> turns) {
    return new Difference(Difference.Type.ONLY_IN_GOOD, turns, List.of());
  }

  private static Difference onlyInBad(List<RequestTries> turns) {
    return new Difference(Difference.Type.ONLY_IN_BAD, List.of(), turns);
  }

  /** Empty if both runs asked for the same things, whatever they were told. */
  public Optional<Fork> fork() {
    for (int segment = 0; segment < sharedSegments; segment++) {
      Optional<TapeEntry> goodRead =
          firstReadOnlyIn(goodSegments.get(segment), badSegments.get(segment));
      Optional<TapeEntry> badRead =
          firstReadOnlyIn(badSegments.get(segment), goodSegments.get(segment));
      if (goodRead.isPresent()
          || badRead.isPresent()
          || (parted && segment == sharedSegments - 1)) {
        int next = segment + 1;
        return Optional.of(
            new Fork(
                goodRead.or(() -> mutation(goodSegments, next)),
                badRead.or(() -> mutation(badSegments, next))));
      }
    }
    return Optional.empty();
  }

  private static Optional<TapeEntry> firstReadOnlyIn(Segment segment, Segment other) {
    return readsOnlyIn(segment, other).stream().findFirst().map(polls -> polls.get(0).last());
  }

  private static Optional<TapeEntry> mutation(List<Segment> segments, int index) {
    return segments.stream()
        .skip(index)
        .findFirst()
        .flatMap(Segment::mutation)
        .map(RequestTries::last);
  }

  /** Every difference, in the order of the runs. */
  public List<Difference> differences() {
    return List.copyOf(differences);
  }

  /**
   * The replies that could have made the runs part: those that differ before their mutations do.
   */
  public List<Difference> candidates() {
    return List.copyOf(candidates);
  }

  /** The bad run's steps whose replies differ after the mutations have parted and met again. */
  public List<Integer> stepsPastTheFork() {
    Set<Difference> before = Set.copyOf(candidates);
    return differences.stream()
        .filter(d -> d.type() == Difference.Type.REPLY && !before.contains(d))
        .flatMap(d -> d.badStep().stream())
        .toList();
  }

  /** The bad run's turn for the last mutation of the runs' common beginning, if there is one. */
  public Optional<RequestTries> lastSharedMutation() {
    return badSegments.get(sharedSegments - 1).mutation();
  }

  public Tape good() {
    return good;
  }

  public Tape bad() {
    return bad;
  }

  public List<Segment> goodSegments() {
    return goodSegments;
  }

  public List<Segment> badSegments() {
    return badSegments;
  }

  /** Compares the answers that two runs got to one read, between the same two mutations. */
  private static final class Polls {
    private Polls() {}

    /**
     * The answers that differ, poll by poll. The same answers after more or fewer polls are no
     * difference, and a bad answer that repeats is one.
     */
    static List<Difference> compare(List<RequestTries> good, List<RequestTries> bad) {
      List<String> goods = good.stream().map(RequestTries::signature).toList();
      List<String> bads = bad.stream().map(RequestTries::signature).toList();
      if (goods.size() != bads.size() && withoutRepeats(goods).equals(withoutRepeats(bads))) {
        return List.of();
      }
      List<Difference> differences = new ArrayList<>();
      int from = 0;
      while (from < bad.size()) {
        int to = from;
        while (to < bad.size() && bads.get(to).equals(bads.get(from)) && differs(goods, bads, to)) {
          to++;
        }
        if (to > from) {
          differences.add(
              new Difference(
                  Difference.Type.REPLY,
                  facing(good, from, to, bad.size()),
                  bad.subList(from, to)));
        }
        from = Math.max(to, from + 1);
      }
      return differences;
    }

    private static boolean differs(List<String> goods, List<String> bads, int poll) {
      return !facing(goods, poll, poll + 1, bads.size()).stream().allMatch(bads.get(poll)::equals);
    }

    /**
     * The good run's polls that face the bad run's {@code from} to {@code to}. Its last answer
     * stands for all later polls, and the bad run's last poll faces all that are left.
     */
    private static <T> List<T> facing(List<T> good, int from, int to, int badSize) {
      List<T> facing = new ArrayList<>();
      for (int poll = from; poll < (to == badSize ? Math.max(to, good.size()) : to); poll++) {
        facing.add(good.get(Math.min(poll, good.size() - 1)));
      }
      return facing;
    }

    private static List<String> withoutRepeats(List<String> answers) {
      List<String> distinct = new ArrayList<>();
      for (String answer : answers) {
        if (distinct.isEmpty() || !distinct.get(distinct.size() - 1).equals(answer)) {
          distinct.add(answer);
        }
      }
      return distinct;
    }
  }
}
