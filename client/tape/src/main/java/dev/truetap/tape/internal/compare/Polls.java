package dev.truetap.tape.internal.compare;

import java.util.ArrayList;
import java.util.List;

/** Compares the answers that two runs got to one read, between the same two mutations. */
final class Polls {
  private Polls() {}

  /**
   * The answers that differ, poll by poll. The same answers after more or fewer polls are no
   * difference, and a bad answer that repeats is one.
   */
  static List<Difference> compare(List<Turn> good, List<Turn> bad) {
    List<String> goods = good.stream().map(Turn::signature).toList();
    List<String> bads = bad.stream().map(Turn::signature).toList();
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
                Difference.Type.REPLY, facing(good, from, to, bad.size()), bad.subList(from, to)));
      }
      from = Math.max(to, from + 1);
    }
    return differences;
  }

  private static boolean differs(List<String> goods, List<String> bads, int poll) {
    return !facing(goods, poll, poll + 1, bads.size()).stream().allMatch(bads.get(poll)::equals);
  }

  /**
   * The good run's polls that face the bad run's {@code from} to {@code to}. Its last answer stands
   * for all later polls, and the bad run's last poll faces all that are left.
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
