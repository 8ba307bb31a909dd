package dev.truetap.tape.internal.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Lines two lists up by the names of their items. */
final class Alignment {
  private Alignment() {}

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
    List<String> goodNames = good.stream().map(name).toList();
    List<String> badNames = bad.stream().map(name).toList();
    int common = 0;
    while (common < Math.min(good.size(), bad.size())
        && goodNames.get(common).equals(badNames.get(common))) {
      paired.accept(good.get(common), bad.get(common));
      common++;
    }
    List<AbstractDelta<String>> deltas =
        DiffUtils.diff(
                goodNames.subList(common, good.size()),
                badNames.subList(common, bad.size()),
                new MyersDiffWithLinearSpace<>())
            .getDeltas();
    int inGood = common;
    int inBad = common;
    int next = 0;
    while (inGood < good.size() || inBad < bad.size()) {
      int goodEnd = inGood;
      int badEnd = inBad;
      while (next < deltas.size()
          && common + deltas.get(next).getSource().getPosition() == goodEnd) {
        goodEnd += deltas.get(next).getSource().size();
        badEnd += deltas.get(next++).getTarget().size();
      }
      if (goodEnd == inGood && badEnd == inBad) {
        paired.accept(good.get(inGood++), bad.get(inBad++));
      } else {
        unpaired.accept(good.subList(inGood, goodEnd), bad.subList(inBad, badEnd));
        inGood = goodEnd;
        inBad = badEnd;
      }
    }
  }
}
