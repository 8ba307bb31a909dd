package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** Builds snapshots by hand. */
final class Screens {
  private final List<Node> nodes = new ArrayList<>();
  private boolean truncated;
  private Rect keyboard;

  Screens() {
    add(-1, "Application", "App", null, new Rect(0, 0, 400, 800));
  }

  /** Adds an element, and returns its index. */
  int add(int parent, String type, String label, String id, Rect rect) {
    return add(parent, type, label, id, null, null, rect, true);
  }

  /** Adds an element as wide as the screen and 40 high. */
  int add(int parent, String type, String label, String id, double y) {
    return add(parent, type, label, id, new Rect(0, y, 400, 40));
  }

  int add(
      int parent,
      String type,
      String label,
      String id,
      String value,
      String placeholder,
      Rect rect,
      boolean enabled) {
    int depth = parent < 0 ? 0 : nodes.get(parent).depth() + 1;
    nodes.add(
        new Node(
            nodes.size(),
            parent,
            depth,
            type,
            label,
            id,
            value,
            placeholder,
            rect,
            enabled,
            null,
            false,
            false,
            false,
            false));
    return nodes.size() - 1;
  }

  /** Adds a control with the text child that UIKit gives it. */
  int control(int parent, String type, String label, String id, double y) {
    int control = add(parent, type, label, id, y);
    add(control, "StaticText", label, null, y);
    return control;
  }

  Screens truncated() {
    truncated = true;
    return this;
  }

  Screens keyboardFrom(double y) {
    keyboard = new Rect(0, y, 400, 800 - y);
    return this;
  }

  Snapshot snapshot() {
    return new Snapshot(nodes, truncated, keyboard);
  }

  ElementTree tree() {
    return new ElementTree(snapshot());
  }

  List<Integer> select(Object selector) {
    return SelectorParser.parse(selector.toString()).select(snapshot()).stream()
        .map(Node::index)
        .toList();
  }

  String outline(Refs refs, boolean interactive, boolean diff) {
    return new Outliner(tree(), interactive, false).withRefs(refs, "app", diff).text();
  }
}
