package dev.truetap.internal.trace;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.internal.element.ElementTypes;
import dev.truetap.internal.trace.TraceLine.Element;
import dev.truetap.internal.trace.TraceLine.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns one device's snapshots into differences, in time that is linear in their size. */
final class ScreenDiffer {
  private final UnaryOperator<String> hide;
  private @Nullable Snapshot last;
  private List<Element> before = List.of();
  private int id;

  ScreenDiffer(UnaryOperator<String> hide) {
    this.hide = hide;
  }

  /** The id of the screen that was given last. */
  int id() {
    return id;
  }

  /** The line for this snapshot, unless it is the same as the one before. */
  Optional<TraceLine> next(String device, Snapshot snapshot) {
    if (snapshot.equals(last)) {
      return Optional.empty();
    }
    List<Element> now = snapshot.nodes().stream().map(node -> element(node, text -> text)).toList();
    Map<Element, Integer> places = new HashMap<>();
    for (int i = before.size() - 1; i >= 0; i--) {
      places.put(before.get(i), i);
    }
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < now.size(); ) {
      int from = places.getOrDefault(now.get(i), before.size());
      int count = 0;
      while (from + count < before.size()
          && i + count < now.size()
          && before.get(from + count).equals(now.get(i + count))) {
        count++;
      }
      parts.add(
          count > 0
              ? new Part(from, count, null)
              : new Part(0, 0, element(snapshot.nodes().get(i), hide)));
      i += Math.max(1, count);
    }
    last = snapshot;
    before = now;
    return Optional.of(
        new TraceLine.ScreenDiff(
            device,
            ++id,
            parts,
            snapshot.keyboard(),
            snapshot.systemSurface(),
            snapshot.truncated()));
  }

  /**
   * What a field holds is never kept: it may have been typed in pieces, or by another process. Nor
   * is an inherited label, which can be a copy of it.
   */
  static Element element(Node node, UnaryOperator<String> hide) {
    UnaryOperator<@Nullable String> shown = text -> text == null ? null : hide.apply(text);
    String value = shown.apply(node.value());
    if (ElementTypes.isField(node)) {
      value = ElementTypes.value(node).isEmpty() ? null : TraceLine.HIDDEN;
    }
    Rect frame = node.rect();
    return new Element(
        node.type(),
        node.depth(),
        List.of(frame.x(), frame.y(), frame.width(), frame.height()),
        shown.apply(node.label()),
        shown.apply(node.identifier()),
        value,
        shown.apply(node.placeholder()),
        !node.enabled(),
        node.focused(),
        node.selected());
  }
}
