package dev.truetap.internal.element;

import dev.truetap.Direction;
import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot, and all that can be told from it alone. Inside this package an element is known by
 * its position in the list. A parent always comes before its children, so one pass in either
 * direction can hand facts down or up.
 */
public final class ElementTree {
  static final int NONE = -1;

  /** More matches than this are not compared by what lies over each, which costs a pass apiece. */
  private static final int MOST_RIVALS = 32;

  private final Snapshot snapshot;
  private final List<Node> nodes;
  private final int[] parents;
  private final int[] nextSiblings;

  /** How many elements each one stands for, with all inside it. */
  private final int[] sizes;

  /** Each element's place in a walk of the tree, in which its descendants follow it directly. */
  private final int[] ranks;

  private final Map<Integer, Integer> renumbered = new HashMap<>();
  private @Nullable Layout layout;

  public ElementTree(Snapshot snapshot) {
    this.snapshot = snapshot;
    nodes = snapshot.nodes();
    parents = new int[nodes.size()];
    for (int i = 0; i < parents.length; i++) {
      Node node = nodes.get(i);
      int parent = positionOf(node.parentIndex());
      parents[i] = parent >= 0 && parent < i ? parent : NONE;
      if (node.index() != i) {
        renumbered.put(node.index(), i);
      }
    }
    sizes = new int[size()];
    nextSiblings = new int[size()];
    int[] firstChildren = new int[size() + 1];
    Arrays.fill(firstChildren, NONE);
    for (int i = size() - 1; i >= 0; i--) {
      sizes[i]++;
      nextSiblings[i] = firstChildren[parents[i] + 1];
      firstChildren[parents[i] + 1] = i;
      if (parents[i] != NONE) {
        sizes[parents[i]] += sizes[i];
      }
    }
    ranks = new int[size()];
    int[] nextRanks = new int[size() + 1];
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = nextRanks[parents[i] + 1];
      nextRanks[parents[i] + 1] += sizes[i];
      nextRanks[i + 1] = ranks[i] + 1;
    }
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /** The app's frame, unless the snapshot is of a system prompt or has no root. */
  public Optional<Rect> screen() {
    return Optional.of(layout().screen()).filter(screen -> !screen.equals(Layout.ANYWHERE));
  }

  /** Why nothing of the app can be called absent: a system prompt or another system view shows. */
  public Optional<Failure> hiddenApp() {
    return snapshot.systemSurface() == null
        ? Optional.empty()
        : Optional.of(ElementErrors.appHidden(this));
  }

  /** Refuses a gesture other than a single tap, which is all that reaches a system prompt. */
  public void requireNoPrompt() {
    if (isSystemPrompt()) {
      throw Failure.of(
          Row.ELEMENT_APP_HIDDEN,
          "A system prompt shows, and takes nothing but a single tap; answer it first.");
    }
  }

  /**
   * The controls of a snapshot, with the elements that hold them. On iOS the runner ignores a
   * request for only those.
   */
  public static Snapshot controlsOf(Snapshot whole) {
    ElementTree tree = new ElementTree(whole);
    BitSet kept = new BitSet();
    for (int i = tree.size() - 1; i >= 0; i--) {
      if (kept.get(i) || ElementTypes.isControl(tree.node(i))) {
        kept.set(i);
        kept.set(tree.parent(i) == NONE ? i : tree.parent(i));
      }
    }
    return new Snapshot(
        kept.stream().mapToObj(tree::node).toList(),
        whole.truncated(),
        whole.keyboard(),
        whole.systemSurface(),
        whole.degraded());
  }

  /** All that the keyboard covers, with its bars. */
  public Optional<Rect> keyboard() {
    return Optional.ofNullable(layout().keyboard());
  }

  public boolean inKeyboard(Node node) {
    return layout().inKeyboard(position(node));
  }

  /** Whether it is the app as a whole, which bears the app's name though no one sees that. */
  public boolean isApp(Node node) {
    return isApp(position(node));
  }

  /** The field that typed text goes to. One in an alert goes before one behind it. */
  public Optional<Node> focusedField() {
    return frontmost(nodes.stream().filter(it -> it.focused() && ElementTypes.isField(it)).toList())
        .stream()
        .findFirst();
  }

  /** How much of the element is on the screen and inside its lists, from 0 to 1. */
  public double visibleFraction(Node node) {
    return fraction(position(node), layout().shown(position(node)));
  }

  /** The same, less what bars and the keyboard cover. */
  public double clearFraction(Node node) {
    return layout().clear(position(node)).map(part -> fraction(position(node), part)).orElse(0.0);
  }

  /** The matches, with only the first of those that are one thing: a row, its text, its control. */
  public List<Node> distinct(List<Node> matches) {
    Set<List<Object>> seen = new HashSet<>();
    return matches.stream()
        .filter(
            node ->
                node.label() == null || seen.add(List.of(namesake(position(node)), node.label())))
        .toList();
  }

  /** The outermost control around an element that has the same label, or the element itself. */
  private int namesake(int position) {
    int outermost = position;
    for (int i = position; i != NONE && !ElementTypes.scrolls(node(i)); i = parents[i]) {
      if (ElementTypes.isControl(node(i))
          && Objects.equals(node(i).label(), node(position).label())) {
        outermost = i;
      }
    }
    return outermost;
  }

  /** The matches that are not behind an alert or a later screen, or all of them if none is so. */
  public List<Node> frontmost(List<Node> matches) {
    return unlayered(unblocked(matches.stream().map(this::position).toList())).stream()
        .map(this::node)
        .toList();
  }

  /** Why the snapshot alone rules out a touch. Whether the element is enabled plays no part. */
  public Optional<Failure> obstacle(Node node) {
    int position = position(node);
    Optional<Node> modal = layout().modalOver(position);
    if (layout().exposed(position).isEmpty()) {
      return Optional.of(ElementErrors.offscreen(this, node));
    }
    if (modal.isPresent()) {
      return Optional.of(ElementErrors.covered(node, Lines.brief(modal.get())));
    }
    if (layout().clear(position).isEmpty()) {
      return Optional.of(ElementErrors.covered(node, "the keyboard"));
    }
    return Optional.empty();
  }

  /**
   * Where a finger scrolls along a direction's axis: in the list that holds the target, or without
   * one, in the likeliest list.
   */
  public Optional<Rect> scrollArea(@Nullable Node target, Direction direction) {
    Scrollers scrollers = new Scrollers(this);
    int list = target == null ? NONE : scrollers.around(position(target), direction);
    return list == NONE ? scrollAreas(direction).stream().findFirst() : scrollers.area(list);
  }

  /** The same for each list that may move along that axis, the likeliest first. */
  public List<Rect> scrollAreas(Direction direction) {
    Scrollers scrollers = new Scrollers(this);
    return preferring(
            scrollers.likeliest(direction, new BitSet()), i -> scrollers.fit(i, direction) >= 0)
        .stream()
        .flatMap(list -> scrollers.area(list).stream())
        .toList();
  }

  /** The alert, sheet or system prompt that takes every touch. */
  public Optional<Node> modal() {
    return layout().modal();
  }

  /** Whether nothing hides a point from this element's side, even a point outside its frame. */
  public boolean isClear(Node node, Point point) {
    int position = position(node);
    return layout().modalOver(position).isEmpty() && layout().isClear(position, point);
  }

  /** Those that show and that no alert blocks, or all of them if there is none. */
  List<Integer> unblocked(List<Integer> positions) {
    return preferring(
        preferring(positions, i -> layout().modalOver(i).isEmpty()),
        i -> Layout.size(node(i).rect()) > 0);
  }

  /** Those that no later screen seems to lie over, or all of them if there is none. */
  List<Integer> unlayered(List<Integer> positions) {
    return positions.size() > MOST_RIVALS
        ? positions
        : preferring(positions, i -> TouchTarget.layerOver(this, i, true) == NONE);
  }

  private static List<Integer> preferring(List<Integer> positions, IntPredicate test) {
    List<Integer> passed =
        positions.size() < 2 ? positions : positions.stream().filter(test::test).toList();
    return passed.isEmpty() ? positions : passed;
  }

  private double fraction(int position, Rect part) {
    Rect whole = layout().uncutFrame(position).orElse(node(position).rect());
    if (Layout.size(part) >= Layout.size(layout().screen())) {
      return 1;
    }
    return Math.min(share(part, whole), middleIsOffScreen(position) ? 0.5 : 1);
  }

  /** What the runner's "not hittable" means for an enabled element, whose frame it has cut. */
  boolean middleIsOffScreen(int position) {
    Node node = node(position);
    return Boolean.FALSE.equals(node.hittable())
        && node.enabled()
        && parent(position) != NONE
        && !isSystemPrompt();
  }

  static double share(Rect part, Rect whole) {
    return Layout.size(part) == 0 ? 0 : Math.min(1, Layout.size(part) / Layout.size(whole));
  }

  boolean isSystemPrompt() {
    return Snapshot.PROMPT.equals(snapshot.systemSurface());
  }

  boolean truncated() {
    return snapshot.truncated();
  }

  int size() {
    return parents.length;
  }

  Node node(int position) {
    return nodes.get(position);
  }

  int position(Node node) {
    return positionOf(node.index());
  }

  private int positionOf(int index) {
    return renumbered.isEmpty() ? index : renumbered.getOrDefault(index, index);
  }

  int parent(int position) {
    return parents[position];
  }

  int nextSibling(int position) {
    return nextSiblings[position];
  }

  boolean isLeaf(int position) {
    return sizes[position] == 1;
  }

  /** Whether the second element is the first, or is inside it. */
  boolean holds(int outer, int inner) {
    return ranks[inner] >= ranks[outer] && ranks[inner] < ranks[outer] + sizes[outer];
  }

  /** The outermost control that the element is part of, or the element itself. */
  int controlAround(int position) {
    int control = position;
    for (int i = position; i != NONE && !ElementTypes.scrolls(node(i)); i = parents[i]) {
      control = ElementTypes.isControl(node(i)) ? i : control;
    }
    return control;
  }

  /** The id, unless it is a navigation bar's copy of its title, which tells nothing more. */
  String tellingId(int position) {
    String id = Texts.orEmpty(node(position).identifier());
    boolean title =
        node(position).type().equals("NavigationBar")
            && descendants(position).stream()
                .anyMatch(i -> ElementTypes.isText(node(i)) && id.equals(node(i).label()));
    return title ? "" : id;
  }

  boolean isApp(int position) {
    return position == 0 && ElementTypes.isWrapper(node(0)) && node(0).identifier() == null;
  }

  Layout layout() {
    if (layout == null) {
      layout = new Layout(this);
    }
    return layout;
  }

  /** For each element, the nearest one above it in the tree that passes the test. */
  int[] nearestAncestors(IntPredicate test) {
    int[] nearest = new int[size()];
    for (int i = 0; i < nearest.length; i++) {
      int parent = parents[i];
      nearest[i] = parent == NONE || test.test(parent) ? parent : nearest[parent];
    }
    return nearest;
  }

  /** The elements inside this one, at any depth. */
  List<Integer> descendants(int position) {
    return IntStream.range(position + 1, size())
        .filter(i -> holds(position, i))
        .limit(sizes[position] - 1L)
        .boxed()
        .toList();
  }
}
