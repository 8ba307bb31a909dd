package dev.truetap.flow.internal.drive;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.internal.element.ElementTypes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One snapshot as Maestro sees it: without what is off the screen. */
final class View {
  /** What is seen of an app that is not running. */
  static final View NO_APP = new View(new Snapshot(List.of(), false, null), new Rect(0, 0, 0, 0));

  private static final double LEAST_SHOWN = 0.1;

  private final Snapshot snapshot;
  private final Rect screen;
  private final Map<Integer, Node> byIndex = new HashMap<>();
  private final List<Node> shown;

  View(Snapshot snapshot, Rect screen) {
    this.snapshot = snapshot;
    this.screen = screen;
    snapshot.nodes().forEach(node -> byIndex.put(node.index(), node));
    Set<Integer> kept = ancestorsOf(snapshot.nodes().stream().filter(this::showsItself).toList());
    this.shown =
        snapshot.nodes().stream().filter(n -> showsItself(n) || kept.contains(n.index())).toList();
  }

  private boolean showsItself(Node node) {
    return share(node) >= LEAST_SHOWN;
  }

  Snapshot snapshot() {
    return snapshot;
  }

  Rect screen() {
    return screen;
  }

  /** In tree order. */
  List<Node> nodes() {
    return shown;
  }

  /** How much of the element is on the screen, from 0 to 1. One that covers it all counts as 1. */
  double share(Node node) {
    Rect rect = node.rect();
    double seen = rect.intersection(screen).map(part -> part.width() * part.height()).orElse(0.0);
    if (seen == 0) {
      return 0;
    }
    return seen >= screen.width() * screen.height() ? 1 : seen / (rect.width() * rect.height());
  }

  /** The indexes of all that enclose any of these. */
  Set<Integer> ancestorsOf(List<Node> nodes) {
    Set<Integer> ancestors = new HashSet<>();
    for (Node node : nodes) {
      Node parent = byIndex.get(node.parentIndex());
      while (parent != null && ancestors.add(parent.index())) {
        parent = byIndex.get(parent.parentIndex());
      }
    }
    return ancestors;
  }

  /** The indexes of all that this element encloses. */
  Set<Integer> descendantsOf(Node ancestor) {
    Set<Integer> inside = new HashSet<>();
    for (Node node : shown) {
      if (node.parentIndex() == ancestor.index() || inside.contains(node.parentIndex())) {
        inside.add(node.index());
      }
    }
    return inside;
  }

  /** Whether the element is the keyboard or one of its keys. */
  boolean belongsToKeyboard(Node node) {
    return Stream.concat(Stream.of(node), ancestorsOf(List.of(node)).stream().map(byIndex::get))
        .anyMatch(ElementTypes::isKeyboard);
  }

  /** The frame that the runner measured, or else that of the keyboard's own element. */
  Optional<Rect> keyboard() {
    return Optional.ofNullable(snapshot.keyboard())
        .or(
            () ->
                shown.stream()
                    .filter(node -> node.type().equals("Keyboard"))
                    .map(Node::rect)
                    .findFirst());
  }

  boolean showsKeyboard() {
    return keyboard().isPresent();
  }
}
