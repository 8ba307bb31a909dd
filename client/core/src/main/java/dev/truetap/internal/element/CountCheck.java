package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An {@code nth} counts the matches in a snapshot, and a snapshot lacks what has scrolled away. So
 * after a scroll it means the same element only if every match that was counted is still there.
 */
final class CountCheck {
  private static final double SLACK = 2;

  private CountCheck() {}

  /** Throws if a scroll of this list, between the two looks, may have changed what was counted. */
  static void require(SearchResult before, SearchResult after, int list) {
    for (Query counting : before.query().counting()) {
      List<Integer> earlier = before.resolver().counted(counting);
      List<Integer> later = after.resolver().counted(counting);
      // Counted from the end, a match that has come into view shifts the others too.
      int nth = Objects.requireNonNull(counting.nth);
      boolean fromEnd = nth < 0;
      if (earlier.isEmpty()) {
        continue;
      }
      Optional<Point> shift = shift(before.tree(), after.tree(), list);
      int needed = fromEnd ? earlier.size() : Math.min(earlier.size(), nth + 1);
      boolean same =
          shift.isPresent() && (fromEnd ? later.size() == needed : later.size() >= needed);
      for (int i = 0; same && i < needed; i++) {
        Point moved =
            before.tree().holds(list, earlier.get(i)) ? shift.orElseThrow() : new Point(0, 0);
        same =
            isAt(
                before.tree().node(earlier.get(i)).rect(),
                moved,
                after.tree().node(later.get(i)).rect());
      }
      if (!same) {
        throw Failure.of(
            Row.ELEMENT_AMBIGUOUS,
            "Scrolling has changed the matches that `"
                + counting
                + "` counts, so nth would pick another element. Name the row by what it holds, as with hasText= or has(...).");
      }
    }
  }

  /** How far the list has moved, by an uncut element that both trees have exactly once. */
  private static Optional<Point> shift(ElementTree before, ElementTree after, int list) {
    Map<List<?>, List<Node>> earlier = byLooks(before.descendants(list).stream().map(before::node));
    Map<List<?>, List<Node>> later = byLooks(after.snapshot().nodes().stream());
    return earlier.entrySet().stream()
        .filter(
            one ->
                one.getValue().size() == 1
                    && later.getOrDefault(one.getKey(), List.of()).size() == 1)
        .findFirst()
        .map(
            one -> {
              Rect from = one.getValue().get(0).rect();
              Rect to = later.getOrDefault(one.getKey(), one.getValue()).get(0).rect();
              return new Point(to.x() - from.x(), to.y() - from.y());
            });
  }

  private static Map<List<?>, List<Node>> byLooks(Stream<Node> nodes) {
    return nodes
        .filter(node -> node.label() != null)
        .collect(
            Collectors.groupingBy(
                node ->
                    List.of(
                        node.type(),
                        Texts.orEmpty(node.label()),
                        Math.round(node.rect().width()),
                        Math.round(node.rect().height())),
                LinkedHashMap::new,
                Collectors.toList()));
  }

  /** The runner cuts a frame at the edge of its list, so one of two opposite corners must agree. */
  private static boolean isAt(Rect from, Point shift, Rect to) {
    double dx = to.x() - from.x() - shift.x();
    double dy = to.y() - from.y() - shift.y();
    return Math.hypot(dx, dy) <= SLACK
        || Math.hypot(dx + to.width() - from.width(), dy + to.height() - from.height()) <= SLACK;
  }
}
