package dev.truetap.webdriver.internal.source;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.internal.element.ElementTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The screen at one moment, as WebDriverAgent would give it: every element under one application,
 * wrappers and those out of view included. It is made from the runner's raw snapshot.
 */
public final class Page {
  /** The most elements that the runner puts in a raw snapshot. */
  private static final int RUNNER_LIMIT = 5000;

  private final List<PageElement> elements = new ArrayList<>();
  private final ElementTree tree;
  private final boolean cutShort;

  /** The elements as the runner sent them, by position. An application that was added has none. */
  private final Map<Integer, Node> sent = new HashMap<>();

  public Page(Snapshot raw) {
    List<Node> ordered = underOneRoot(raw.nodes());
    // Only the runner's usual backend lends labels, and it lends none in a system prompt.
    boolean lends = !raw.degraded() && !Snapshot.PROMPT.equals(raw.systemSurface());
    BitSet own = lends ? OwnLabels.of(ordered) : null;
    List<Node> nodes = new ArrayList<>();
    for (Node labelled : ordered) {
      boolean lent = own != null && !own.get(labelled.index());
      Node node = copy(labelled, labelled.index(), labelled.parentIndex(), lent);
      nodes.add(node);
      elements.add(
          new PageElement(this, node, nodes.size() == 1 ? null : elements.get(node.parentIndex())));
    }
    tree =
        new ElementTree(
            new Snapshot(
                nodes, raw.truncated(), raw.keyboard(), raw.systemSurface(), raw.degraded()));
    cutShort = raw.truncated() && raw.nodes().size() >= RUNNER_LIMIT;
  }

  /** The application. */
  public PageElement root() {
    return elements.get(0);
  }

  /** All elements, in the order of the page source. */
  public List<PageElement> elements() {
    return elements;
  }

  /** The same elements as the core sees a screen. Their indexes are the positions. */
  public ElementTree tree() {
    return tree;
  }

  /** Whether the screen has more elements than the runner lists, so that none is proven absent. */
  public boolean cutShort() {
    return cutShort;
  }

  /** The element's node in the raw snapshot that this page was made from. */
  public Optional<Node> rawNode(PageElement element) {
    return Optional.ofNullable(sent.get(element.position()));
  }

  boolean shows(PageElement element) {
    Node node = element.node();
    if (Snapshot.PROMPT.equals(tree.snapshot().systemSurface())) {
      return true;
    }
    // The parts of a row that has scrolled away can keep frames that lie on the screen.
    for (PageElement above : element.ancestors()) {
      if (above.node().type().equals("Cell") && tree.visibleFraction(above.node()) == 0) {
        return false;
      }
    }
    return tree.clearFraction(node) > 0 && tree.obstacle(node).isEmpty();
  }

  /** The nodes numbered in tree order. A system prompt comes alone, and gets an application. */
  private List<Node> underOneRoot(List<Node> nodes) {
    Map<Integer, Node> earlier = new HashMap<>();
    Map<Integer, List<Node>> children = new HashMap<>();
    List<Node> roots = new ArrayList<>();
    for (Node node : nodes) {
      if (earlier.containsKey(node.index())) {
        continue;
      }
      List<Node> siblings =
          earlier.containsKey(node.parentIndex())
              ? children.computeIfAbsent(node.parentIndex(), parent -> new ArrayList<>())
              : roots;
      siblings.add(node);
      earlier.put(node.index(), node);
    }
    List<Node> ordered = new ArrayList<>();
    if (roots.size() != 1 || !roots.get(0).type().equals("Application")) {
      ordered.add(application(roots.isEmpty() ? new Rect(0, 0, 0, 0) : roots.get(0).rect()));
    }
    Deque<Map.Entry<Node, Integer>> pending = new ArrayDeque<>();
    roots.forEach(root -> pending.add(Map.entry(root, ordered.size() - 1)));
    while (!pending.isEmpty()) {
      Map.Entry<Node, Integer> next = pending.pop();
      int position = ordered.size();
      sent.put(position, next.getKey());
      ordered.add(copy(next.getKey(), position, next.getValue(), false));
      List<Node> inside = children.getOrDefault(next.getKey().index(), List.of());
      for (int i = inside.size() - 1; i >= 0; i--) {
        pending.push(Map.entry(inside.get(i), position));
      }
    }
    return ordered;
  }

  private static Node application(Rect frame) {
    return new Node(
        0,
        -1,
        0,
        "Application",
        null,
        null,
        null,
        null,
        frame,
        true,
        null,
        false,
        false,
        false,
        false);
  }

  private static Node copy(Node node, int index, int parent, boolean lent) {
    String label = text(node.label());
    return new Node(
        index,
        parent,
        node.depth(),
        node.type(),
        lent ? null : label,
        text(node.identifier()),
        text(node.value()),
        text(node.placeholder()),
        node.rect(),
        node.enabled(),
        node.hittable(),
        node.focused(),
        node.selected(),
        node.hiddenContentAbove(),
        node.hiddenContentBelow(),
        lent ? label : null);
  }

  private static @Nullable String text(@Nullable String sent) {
    return Objects.requireNonNullElse(sent, "").isEmpty() ? null : sent;
  }
}
