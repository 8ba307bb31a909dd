package dev.truetap.internal.element;

import static dev.truetap.internal.element.ElementTree.NONE;

import dev.truetap.Direction;
import dev.truetap.Node;
import dev.truetap.Rect;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Picks the list to scroll. A snapshot does not give a list's axis, so that is judged by shape. */
record Scrollers(ElementTree tree) {
  /** The most lists that are compared, since each costs a pass over what lies around it. */
  private static final int MOST = 64;

  /** The part of a list where a finger can start, if any. */
  Optional<Rect> area(int list) {
    return list == NONE || tree.layout().modalOver(list).isPresent()
        ? Optional.empty()
        : tree.layout().clear(list);
  }

  /** The innermost list around an element that may move along this axis. */
  int around(int position, Direction direction) {
    int list = tree.layout().scroller(position);
    while (list != NONE && (area(list).isEmpty() || fit(list, direction) < 0)) {
      list = tree.layout().scroller(list);
    }
    return list;
  }

  /** The lists for a search, best first: preferred, in front, fit for the axis, and then large. */
  List<Integer> likeliest(Direction direction, BitSet preferred) {
    return IntStream.range(0, tree.size())
        .filter(i -> ElementTypes.scrolls(tree.node(i)) && area(i).isPresent())
        .filter(i -> !tree.layout().inKeyboard(i))
        .limit(MOST)
        .boxed()
        .sorted(
            Comparator.<Integer, Boolean>comparing(preferred::get)
                .thenComparing(i -> TouchTarget.layerOver(tree, i, true) == NONE)
                .thenComparing(i -> fit(i, direction))
                .thenComparingDouble(i -> area(i).map(Layout::size).orElse(0.0))
                .reversed())
        .toList();
  }

  static boolean isVertical(Direction direction) {
    return direction == Direction.DOWN || direction == Direction.UP;
  }

  /** 1 if the list seems to move along this axis, -1 if along the other, and 0 if nothing tells. */
  int fit(int list, Direction direction) {
    Node node = tree.node(list);
    int vertical = 0;
    if (node.type().equals("Table") || node.hiddenContentAbove() || node.hiddenContentBelow()) {
      vertical = 1;
    } else if (node.rect().width() > 1.2 * node.rect().height()
        && Layout.size(node.rect()) < Layout.size(tree.layout().screen()) / 2) {
      vertical = -1;
    }
    return isVertical(direction) ? vertical : -vertical;
  }
}
