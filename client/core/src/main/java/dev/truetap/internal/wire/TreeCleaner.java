package dev.truetap.internal.wire;

import dev.truetap.Node;
import dev.truetap.Rect;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Undoes two habits of the runner's usual snapshot: it lists the windows front to back, and it
 * gives an element without a label its own value, or the first text inside it, as a label.
 */
final class TreeCleaner {
  /** Types that hold a value which is not their name. */
  private static final Set<String> VALUED =
      Set.of(
          "TextField",
          "SecureTextField",
          "SearchField",
          "TextView",
          "Switch",
          "Toggle",
          "CheckBox",
          "Slider",
          "PickerWheel",
          "PageIndicator",
          "ProgressIndicator");

  private static final Set<String> SCROLLERS = Set.of("Table", "CollectionView", "ScrollView");

  /** Types that only hold other elements. A control is rightly named by the text on it. */
  private static final Set<String> BOXES =
      Set.of(
          "Other",
          "Group",
          "NavigationBar",
          "TabBar",
          "Toolbar",
          "StatusBar",
          "Keyboard",
          "WebView",
          "SegmentedControl",
          "Picker",
          "DatePicker",
          "Popover");

  private final List<Node> nodes;

  /** For each element, the position of its last descendant, or its own if it has none. */
  private final int[] ends;

  private TreeCleaner(List<Node> nodes) {
    this.nodes = nodes;
    ends = new int[nodes.size()];
    for (int i = ends.length - 1; i > 0; i--) {
      int parent = nodes.get(i).parentIndex();
      ends[i] = Math.max(ends[i], i);
      ends[parent] = Math.max(ends[parent], ends[i]);
    }
  }

  /** The cleaned nodes. A list that is not one tree, numbered in order, is left as it is. */
  static List<Node> clean(List<Node> nodes, boolean wholeApp) {
    if (nodes.isEmpty() || !inTreeOrder(nodes)) {
      return nodes;
    }
    TreeCleaner cleaner = new TreeCleaner(nodes);
    BitSet inherited = cleaner.inheritedLabels();
    int[] order = cleaner.order(wholeApp);
    int[] moved = new int[order.length];
    List<Node> cleaned = new ArrayList<>(order.length);
    for (int from : order) {
      moved[from] = cleaned.size();
      Node node = nodes.get(from);
      int parent = from == 0 ? -1 : moved[node.parentIndex()];
      cleaned.add(copy(node, moved[from], parent, inherited.get(from)));
    }
    return cleaned;
  }

  private static boolean inTreeOrder(List<Node> nodes) {
    int[] path = new int[nodes.size()];
    int depth = 0;
    for (int i = 1; i < path.length; i++) {
      while (depth >= 0 && path[depth] != nodes.get(i).parentIndex()) {
        depth--;
      }
      if (depth < 0 || nodes.get(i).index() != i) {
        return false;
      }
      path[++depth] = i;
    }
    return nodes.get(0).index() == 0;
  }

  /**
   * The positions with the windows back to front. The runner leaves out a window that has no text
   * nearby, so a run of the root's other children is taken for the content of one window.
   */
  private int[] order(boolean reverseWindows) {
    int[] order = new int[ends.length];
    int free = order.length;
    for (int start = 1; start < order.length; ) {
      int end = reverseWindows ? ends[start] + 1 : order.length;
      while (!isWindow(start) && end < order.length && !isWindow(end)) {
        end = ends[end] + 1;
      }
      free -= end - start;
      for (int i = start; i < end; i++) {
        order[free + i - start] = i;
      }
      start = end;
    }
    return order;
  }

  private boolean isWindow(int position) {
    return nodes.get(position).type().equals("Window");
  }

  private BitSet inheritedLabels() {
    Rect[] clips = new Rect[ends.length];
    clips[0] = nodes.get(0).rect();
    for (int i = 1; i < clips.length; i++) {
      Node parent = nodes.get(nodes.get(i).parentIndex());
      clips[i] = SCROLLERS.contains(parent.type()) ? parent.rect() : clips[parent.index()];
    }
    BitSet inherited = new BitSet();
    BitSet values = new BitSet();
    Map<String, Integer> nextWithLabel = new HashMap<>();
    for (int i = ends.length - 1; i > 0; i--) {
      Node node = nodes.get(i);
      String label = node.label();
      if (label == null) {
        continue;
      }
      Integer next = nextWithLabel.put(label, i);
      int source = next != null && next <= ends[i] ? next : -1;
      if (node.value() != null) {
        // The runner takes a value before it looks inside, so any other label is the node's own.
        values.set(i, label.equals(node.value()) && VALUED.contains(node.type()));
      } else if (source >= 0 && values.get(source)) {
        values.set(i);
      } else if (isWindow(i) || SCROLLERS.contains(node.type())) {
        inherited.set(i);
      } else if (BOXES.contains(node.type())) {
        inherited.set(i, source >= 0 || (mayHaveLostText(i, clips[i]) && !joinsTexts(i, label)));
      }
    }
    inherited.or(values);
    return inherited;
  }

  /**
   * Whether a label starts with the first text inside its box and holds the second. React Native
   * names its views so, whereas the runner lends only one text.
   */
  private boolean joinsTexts(int position, String label) {
    List<String> texts =
        nodes.subList(position + 1, Math.max(position, ends[position]) + 1).stream()
            .map(Node::label)
            .filter(Objects::nonNull)
            .distinct()
            .limit(2)
            .toList();
    return texts.size() == 2
        && label.startsWith(texts.get(0) + " ")
        && label.contains(texts.get(1));
  }

  /** Whether a box is cut off so that its label can be that of a child which was left out. */
  private boolean mayHaveLostText(int position, Rect clip) {
    Rect rect = nodes.get(position).rect();
    boolean large = rect.width() * rect.height() >= clip.width() * clip.height() / 2;
    boolean scrolled = !clip.equals(nodes.get(0).rect()) || rect.y() <= 0;
    return large || (ends[position] > position && scrolled && rect.y() <= clip.y());
  }

  private static Node copy(Node node, int index, int parent, boolean inherited) {
    if (!inherited && index == node.index() && parent == node.parentIndex()) {
      return node;
    }
    return new Node(
        index,
        parent,
        node.depth(),
        node.type(),
        inherited ? null : node.label(),
        node.identifier(),
        node.value(),
        node.placeholder(),
        node.rect(),
        node.enabled(),
        node.hittable(),
        node.focused(),
        node.selected(),
        node.hiddenContentAbove(),
        node.hiddenContentBelow(),
        inherited ? node.label() : null);
  }
}
