package dev.truetap.stub.internal.app;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds what a finger reaches in one tree. */
final class HitTest {
  /** A navigation bar that starts no lower than this also covers the status bar above it. */
  private static final double STATUS_BAR = 62;

  private final Node root;
  private final List<Node> nodes;

  /** The alert or sheet that takes every touch. */
  final @Nullable Node alert;

  final @Nullable Node keyboard;

  /** The bar of suggestions above the keyboard. */
  final @Nullable Node assistant;

  /** The backdrop of the foremost presented screen, or else the root. */
  private final Node layer;

  HitTest(Node root) {
    this.root = root;
    this.nodes = root.flatten();
    this.alert = last(node -> ElementTypes.isModal(node.type) && node.shows());
    this.keyboard = last(node -> node.type.equals("Keyboard") && node.shows());
    this.assistant = last(node -> Keyboard.isAssistant(node) && node.shows());
    Node backdrop = last(node -> node.backdrop);
    this.layer = backdrop == null ? root : backdrop;
  }

  /** Every node of the tree, parents first. */
  List<Node> nodes() {
    return nodes;
  }

  /** The foremost of the {@code wanted} nodes that can be reached at this point. */
  @Nullable Node at(double x, double y, Predicate<Node> wanted) {
    Predicate<Node> there = node -> !node.transparent && node.showsAt(x, y) && wanted.test(node);
    Node modal = alert;
    if (!root.rect.contains(x, y)) {
      return null;
    } else if (modal != null) {
      Node inside = lastWithin(modal, there);
      Node behind = modal.parent;
      return inside == null && behind != null && behind.backdrop ? behind : inside;
    } else if (isOnKeyboard(y)) {
      Node key = last(there.and(this::isKeyboardPart));
      return key == null ? keyboard : key;
    }
    Node found = lastWithin(layer, there);
    Node bar = lastWithin(layer, node -> isBarOver(node, x, y));
    if (bar == null || (found != null && !liesUnder(found, bar))) {
      return found;
    }
    Node item = lastWithin(bar, there);
    return item == null ? bar : item;
  }

  /** The keyboard covers more than its frame: the bar above it, and the strip below it. */
  boolean isOnKeyboard(double y) {
    return keyboard != null
        && (y >= keyboard.rect.y() || (assistant != null && y >= assistant.rect.y()));
  }

  /** Whether it is in the keyboard, in its bar, or in a window in front of the app's first. */
  private boolean isKeyboardPart(Node node) {
    return node.closest(up -> up.equals(keyboard) || up.equals(assistant)) != null
        || (node.closest(up -> up.type.equals("Window")) != null
            && !node.isWithin(root.children.get(0)));
  }

  private static boolean isBarOver(Node node, double x, double y) {
    if (!ElementTypes.isBar(node.type) || !node.shows()) {
      return false;
    }
    boolean atTop = node.type.equals("NavigationBar") && node.rect.y() <= STATUS_BAR;
    return node.showsAt(x, atTop ? Math.max(y, node.shownPart().y()) : y);
  }

  /** UIKit lists a bar before the content that runs under it. A small control may float over it. */
  private static boolean liesUnder(Node node, Node bar) {
    return !node.isWithin(bar)
        && (node.closest(Node::scrolls) != null || node.rect.height() > 2 * bar.rect.height());
  }

  private @Nullable Node lastWithin(Node ancestor, Predicate<Node> test) {
    return last(test.and(node -> node.isWithin(ancestor)));
  }

  private @Nullable Node last(Predicate<Node> test) {
    for (int i = nodes.size() - 1; i >= 0; i--) {
      if (test.test(nodes.get(i))) {
        return nodes.get(i);
      }
    }
    return null;
  }
}
