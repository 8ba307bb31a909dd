package dev.truetap.tape.internal.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Lines two lists up by the names of their items, in linear time. The best alignment takes
 * quadratic time, so it is sought only for short stretches. Long lists are first cut where they
 * come to agree again.
 */
final class Alignment {
  /** The most items, of both lists together, whose best alignment is sought. */
  private static final int MOST_FOR_BEST = 1000;

  /** How many names in a row must agree before that is taken for more than chance. */
  private static final int TELLING_RUN = 16;

  private final List<String> good;
  private final List<String> bad;
  private final List<Place> pairs = new ArrayList<>();

  /** A position in each list. */
  private record Place(int good, int bad) {
    Place next() {
      return new Place(good + 1, bad + 1);
    }
  }

  private Alignment(List<String> good, List<String> bad) {
    this.good = good;
    this.bad = bad;
  }

  /**
   * Visits both lists in order. A common beginning is always paired, item by item.
   *
   * @param paired hears of two items with one name
   * @param unpaired hears of the items of each list that lie between two pairs
   */
  static <T> void walk(
      List<T> good,
      List<T> bad,
      Function<T, String> name,
      BiConsumer<T, T> paired,
      BiConsumer<List<T>, List<T>> unpaired) {
    Alignment names =
        new Alignment(good.stream().map(name).toList(), bad.stream().map(name).toList());
    Place from = new Place(0, 0);
    Place end = new Place(good.size(), bad.size());
    names.align(from, end, TELLING_RUN);
    names.pairs.add(end);
    for (Place pair : names.pairs) {
      if (!pair.equals(from)) {
        unpaired.accept(good.subList(from.good, pair.good), bad.subList(from.bad, pair.bad));
      }
      if (!pair.equals(end)) {
        paired.accept(good.get(pair.good), bad.get(pair.bad));
      }
      from = pair.next();
    }
  }

  /** Pairs a stretch. A long one is cut where {@code run} names in a row agree. */
  private void align(Place start, Place end, int run) {
    Place from = pairEqual(start, end);
    while (from.good < end.good && from.bad < end.bad) {
      if (end.good - from.good + end.bad - from.bad <= MOST_FOR_BEST) {
        pairBest(from, end);
        return;
      }
      Place agreed = nextAgreement(from, end, run);
      if (run > 1) {
        align(from, agreed, 1);
      }
      from = pairEqual(agreed, end);
    }
  }

  /** Pairs items for as long as their names agree, and returns where they stop doing so. */
  private Place pairEqual(Place from, Place end) {
    Place at = from;
    while (at.good < end.good && at.bad < end.bad && good.get(at.good).equals(bad.get(at.bad))) {
      pairs.add(at);
      at = at.next();
    }
    return at;
  }

  private void pairBest(Place from, Place end) {
    Place at = from;
    for (AbstractDelta<String> delta :
        DiffUtils.diff(
                good.subList(from.good, end.good),
                bad.subList(from.bad, end.bad),
                new MyersDiffWithLinearSpace<>())
            .getDeltas()) {
      at = pairEqual(at, new Place(from.good + delta.getSource().getPosition(), end.bad));
      at = new Place(at.good + delta.getSource().size(), at.bad + delta.getTarget().size());
    }
    pairEqual(at, end);
  }

  /**
   * The nearest place at which {@code run} names agree, or else the end. It looks no further ahead
   * than the place that it returns, which keeps the whole alignment linear.
   */
  private Place nextAgreement(Place from, Place end, int run) {
    Map<List<String>, Integer> inGood = new HashMap<>();
    Map<List<String>, Integer> inBad = new HashMap<>();
    for (Place at = from; at.good < end.good || at.bad < end.bad; at = at.next()) {
      if (at.good + run <= end.good) {
        List<String> names = good.subList(at.good, at.good + run);
        Integer match = inBad.get(names);
        if (match != null) {
          return new Place(at.good, match);
        }
        inGood.putIfAbsent(names, at.good);
      }
      if (at.bad + run <= end.bad) {
        List<String> names = bad.subList(at.bad, at.bad + run);
        Integer match = inGood.get(names);
        if (match != null) {
          return new Place(match, at.bad);
        }
        inBad.putIfAbsent(names, at.bad);
      }
    }
    return end;
  }
}
