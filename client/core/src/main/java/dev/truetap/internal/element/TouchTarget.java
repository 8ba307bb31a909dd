package dev.truetap.internal.element;

import static dev.truetap.internal.element.ElementTree.NONE;

import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a finger goes on an element that has a clear part, and what else may lie there. Later
 * elements usually lie on top, but a snapshot does not say which views take touches, so an overlap
 * is only a reason to ask the {@link HitTest}.
 */
final class TouchTarget {
  /** The places that are tried along each side, as shares of it, when the middle is taken. */
  private static final double[] SHARES = {0.5, 0.3, 0.7, 0.1, 0.9};

  /** The height of the suggestions above a keyboard, which a snapshot can leave out. */
  private static final double SUGGESTIONS = 60;

  /** How far the frames of neighbours can overlap through rounding. */
  private static final double SLACK = 2;

  private final ElementTree tree;
  private final Layout layout;
  private final int position;
  private final Rect area;
  private final Point point;

  /** The elements that overlap the area, and are neither around this one nor inside it. */
  private final List<Integer> others = new ArrayList<>();

  TouchTarget(ElementTree tree, int position) {
    this.tree = tree;
    this.layout = tree.layout();
    this.position = position;
    this.area = layout.clear(position).orElseThrow();
    for (int i = 0; i < tree.size() && !layout.inKeyboard(position); i++) {
      if (layout.shown(i).intersection(area).isPresent() && mayInterfere(i)) {
        others.add(i);
      }
    }
    List<Integer> controls = new ArrayList<>(others.stream().filter(this::isCover).toList());
    List<Integer> all = new ArrayList<>(controls);
    others.stream().filter(i -> i > position && !tree.isLeaf(i)).forEach(all::add);
    List<Integer> inner = innerControls();
    all.addAll(inner);
    inner.addAll(controls);
    this.point = free(all).or(() -> free(inner)).or(() -> free(controls)).orElseGet(this::middle);
  }

  /** The element that takes a tap meant for this one: the switch, if this is a switch's row. */
  static int switchOf(ElementTree tree, int position) {
    Node chosen = tree.node(position);
    boolean caption = ElementTypes.isText(chosen) && tree.parent(position) != NONE;
    int row = position;
    if (caption) {
      row =
          tree.controlAround(position) == position
              ? tree.parent(position)
              : tree.controlAround(position);
    } else if (!chosen.type().equals("Cell") && !ElementTypes.isSwitch(chosen)) {
      return position;
    }
    int found = ElementTypes.isSwitch(tree.node(row)) ? row : NONE;
    for (int i : tree.descendants(row)) {
      Node inner = tree.node(i);
      boolean same =
          (inner.label() != null && inner.label().equals(chosen.label()))
              || (!caption && inner.value() != null && inner.value().equals(chosen.value()));
      boolean inLine =
          inner.rect().y() < Layout.bottom(chosen.rect())
              && chosen.rect().y() < Layout.bottom(inner.rect());
      // SwiftUI reports the whole row as a switch, around the small one that takes the tap.
      if (ElementTypes.isSwitch(inner)
          && (found == NONE ? same && (inLine || !caption) : tree.holds(found, i))) {
        found = i;
      }
    }
    return found == NONE ? position : found;
  }

  /**
   * A later element with content of its own that lies over this one's screen, as a presented screen
   * or a card does, or {@link ElementTree#NONE}.
   *
   * @param wholly whether it must also cover the middle of the element itself
   */
  static int layerOver(ElementTree tree, int position, boolean wholly) {
    Layout layout = tree.layout();
    Point middle = layout.shown(position).center();
    for (int branch = position; tree.parent(branch) != NONE; branch = tree.parent(branch)) {
      // A navigation bar comes before the content of its own screen, and lies over it.
      boolean ownContent =
          !layout.holdsContent(branch) && layout.shown(branch).y() <= Layout.TOP_MARGIN;
      for (int i = tree.nextSibling(branch); i != NONE; i = tree.nextSibling(i)) {
        if (ownContent && layout.holdsContent(i)) {
          ownContent = false;
        } else if (isBox(tree, i)
            && overlap(layout, i, branch)
            && (!wholly || layout.shown(i).contains(middle))) {
          return i;
        }
      }
    }
    return NONE;
  }

  private static boolean isBox(ElementTree tree, int position) {
    return !tree.isLeaf(position)
        && tree.layout().holdsContent(position)
        && !ElementTypes.isControl(tree.node(position));
  }

  private static boolean overlap(Layout layout, int one, int other) {
    return layout
        .shown(one)
        .intersection(layout.shown(other))
        .filter(both -> both.width() > SLACK && both.height() > SLACK)
        .isPresent();
  }

  /**
   * Whether a layer may lie over this element's screen though the runner left out its wrappers:
   * several loose elements lie over a box around this one, or a box in a window of unknown order.
   */
  private boolean mayBeUnderUnwrappedLayer() {
    int loose = 0;
    for (int i = position; tree.parent(i) != NONE; i = tree.parent(i)) {
      if (!isBox(tree, i)) {
        continue;
      }
      boolean unordered = tree.parent(i) == 0 && !tree.node(i).type().equals("Window");
      for (int other = unordered ? 1 : i; other != NONE; other = tree.nextSibling(other)) {
        if (other == i || !layout.holdsContent(other) || !overlap(layout, other, i)) {
          continue;
        }
        if (other < i && isBox(tree, other) && !tree.node(other).type().equals("Window")) {
          return true;
        }
        // A list's scroll indicators are bare wrappers.
        loose += other > i && !ElementTypes.isWrapper(tree.node(other)) ? 1 : 0;
      }
    }
    return loose > 1;
  }

  int position() {
    return position;
  }

  Rect area() {
    return area;
  }

  Point point() {
    return point;
  }

  /** Whether the middle of the whole frame is free, which is where the runner's selector taps. */
  boolean middleIsFree() {
    Rect rect = tree.node(position).rect();
    Point middle = rect.center();
    return layout.uncutFrame(position).filter(rect::equals).isPresent()
        && !tree.middleIsOffScreen(position)
        && area.contains(middle)
        && coverAt(middle) == NONE
        && (point.equals(middle) || (others.isEmpty() && isFree(middle, innerControls())));
  }

  /** The control that lies over a point of the area, or {@link ElementTree#NONE}. */
  int coverAt(Point at) {
    return others.stream()
        .filter(i -> isCover(i) && layout.shown(i).contains(at))
        .reduce((first, last) -> last)
        .orElse(NONE);
  }

  /** Whether the snapshot leaves doubt that a touch at the point reaches the element. */
  boolean inDoubt() {
    Rect keyboard = layout.keyboard();
    int parent = tree.parent(position);
    return others.stream().anyMatch(i -> layout.shown(i).contains(point))
        || (!layout.inKeyboard(position)
            && tree.modal().isEmpty()
            && (layerOver(tree, position, false) != NONE || mayBeUnderUnwrappedLayer()))
        || tree.middleIsOffScreen(position)
        // Rows that are out of view can report their parts at frames left over from elsewhere.
        || (parent != NONE && !tree.node(parent).rect().contains(point))
        || (keyboard != null && point.y() < keyboard.y() && point.y() > keyboard.y() - SUGGESTIONS)
        // The label of a box that is cut off can be that of a text which has scrolled away.
        || (ElementTypes.isWrapper(tree.node(position)) && layout.mayBeCut(position));
  }

  private boolean mayInterfere(int other) {
    if (tree.holds(other, position)
        || tree.holds(position, other)
        || layout.modalOver(other).isPresent()
        || layout.inKeyboard(other)) {
      return false;
    }
    Node node = tree.node(other);
    if (layout.inBar(position) && layout.scroller(other) != layout.scroller(position)) {
      return false;
    }
    if (ElementTypes.isWrapper(node) || ElementTypes.scrolls(node)) {
      // The order of the root's children is unsure where the runner left their windows out.
      boolean mayLieOnTop =
          other > position || (tree.parent(other) == 0 && !node.type().equals("Window"));
      return mayLieOnTop && layout.holdsContent(other) && !layout.inBar(position);
    }
    return layout.holdsContent(other) || ElementTypes.isControl(node) || ElementTypes.isBar(node);
  }

  /** A list's content passes under what is outside that list, whatever their order. */
  private boolean isCover(int other) {
    return other > position
        && ElementTypes.isControl(tree.node(other))
        && (layout.scroller(other) == NONE || layout.scroller(other) == layout.scroller(position));
  }

  /** The small controls on this control, such as a row's Delete button or a field's Clear. */
  private List<Integer> innerControls() {
    List<Integer> inner = new ArrayList<>();
    Node node = tree.node(position);
    if (ElementTypes.isControl(node)) {
      for (int i : tree.descendants(position)) {
        if (ElementTypes.isControl(tree.node(i))
            && (node.label() == null || !Objects.equals(tree.node(i).label(), node.label()))
            && Layout.size(layout.shown(i)) < Layout.size(area) / 2) {
          inner.add(i);
        }
      }
    }
    return inner;
  }

  /** The middle of the element or of its clear part. For a row, that of the text that names it. */
  private Point middle() {
    Node node = tree.node(position);
    Point center = node.rect().center();
    Point middle = area.contains(center) ? center : area.center();
    if (!node.type().equals("Cell") || node.label() == null) {
      return middle;
    }
    return tree.descendants(position).stream()
        .filter(i -> Objects.equals(tree.node(i).label(), node.label()))
        .flatMap(i -> layout.clear(i).flatMap(area::intersection).stream())
        .findFirst()
        .map(text -> text.contains(middle) ? middle : text.center())
        .orElse(middle);
  }

  private Optional<Point> free(List<Integer> obstacles) {
    Stream<Point> grid =
        IntStream.range(0, SHARES.length * SHARES.length)
            .mapToObj(
                i ->
                    new Point(
                        area.x() + area.width() * SHARES[i % SHARES.length],
                        area.y() + area.height() * SHARES[i / SHARES.length]));
    return Stream.concat(Stream.of(middle()), grid).filter(at -> isFree(at, obstacles)).findFirst();
  }

  private boolean isFree(Point at, List<Integer> obstacles) {
    return obstacles.stream().noneMatch(i -> layout.shown(i).contains(at));
  }
}
