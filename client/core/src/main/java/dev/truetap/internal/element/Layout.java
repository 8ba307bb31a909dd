package dev.truetap.internal.element;

import static dev.truetap.internal.element.ElementTree.NONE;

import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot proves about where each element shows: inside the screen and its lists, clear of
 * bars and the keyboard, and behind an alert or not. {@link TouchTarget} handles what it only hints
 * at.
 */
final class Layout {
  private static final Rect NOWHERE = new Rect(0, 0, 0, 0);
  static final Rect ANYWHERE = new Rect(0, 0, 1_000_000, 1_000_000);

  /** A sliver thinner than this is no target for a finger. */
  private static final double THINNEST = 4;

  /** A bar this near the top or the bottom also takes the touches between it and that edge. */
  static final double TOP_MARGIN = 100;

  private static final double BOTTOM_MARGIN = 40;

  /** How far above the keys the suggestions and an app's accessory bar can reach. */
  private static final double KEYBOARD_BARS = 120;

  private static final int MOST_BARS = 8;

  /** How many elements to either side are searched for an uncut one of the same kind. */
  private static final int NEIGHBOURS = 200;

  private static final double SLACK = 0.5;

  /**
   * A bar that content scrolls under.
   *
   * @param host the element that holds both the bar and its screen
   */
  private record Bar(int position, int host, Rect band) {}

  private final ElementTree tree;
  private final Rect screen;
  private final Rect[] shown;
  private final int[] scrollers;
  private final int[] disabledControls;
  private final BitSet inBar = new BitSet();
  private final BitSet inKeyboard = new BitSet();
  private final BitSet content = new BitSet();
  private final List<Bar> bars = new ArrayList<>();
  private final int modal;
  private final @Nullable Rect keyboard;

  Layout(ElementTree tree) {
    this.tree = tree;
    screen =
        tree.size() > 0 && ElementTypes.isWrapper(tree.node(0))
            ? rect(0).intersection(ANYWHERE).orElse(ANYWHERE)
            : ANYWHERE;
    scrollers = tree.nearestAncestors(i -> ElementTypes.scrolls(tree.node(i)));
    disabledControls =
        tree.nearestAncestors(i -> !tree.node(i).enabled() && ElementTypes.isControl(tree.node(i)));
    shown = new Rect[tree.size()];
    int topModal = NONE;
    int keys = NONE;
    for (int i = 0; i < shown.length; i++) {
      Node node = tree.node(i);
      shown[i] = node.rect().intersection(clip(i)).orElse(NOWHERE);
      boolean bar = ElementTypes.isBar(node) || ElementTypes.isOtherBar(node);
      inBar.set(i, bar || parentIn(inBar, i));
      inKeyboard.set(i, ElementTypes.isKeyboard(node) || parentIn(inKeyboard, i));
      if (!visible(i)) {
        continue;
      }
      if (ElementTypes.isModal(node)) {
        topModal = i;
      } else if (bar && bars.size() < MOST_BARS && isSolid(i)) {
        bars.add(bar(i));
      } else if (node.type().equals("Keyboard")) {
        keys = i;
      }
    }
    modal = topModal;
    keyboard = keys == NONE ? toBottom(tree.snapshot().keyboard()) : measureKeyboard(keys);
    for (int i = shown.length - 1; i >= 0; i--) {
      if (tree.isLeaf(i) && visible(i) && !inBar.get(i) && !inKeyboard.get(i)) {
        content.set(i);
      }
      if (content.get(i) && tree.parent(i) != NONE) {
        content.set(tree.parent(i));
      }
    }
  }

  Rect screen() {
    return screen;
  }

  /** What the keyboard covers, with the bars above it and the strip below it. */
  @Nullable Rect keyboard() {
    return keyboard;
  }

  /** The nearest element around this one that scrolls, or {@link ElementTree#NONE}. */
  int scroller(int position) {
    return scrollers[position];
  }

  /** Whether it is enabled, and so is any control that it is part of. */
  boolean enabled(int position) {
    return tree.node(position).enabled() && disabledControls[position] == NONE;
  }

  /** The part that is on the screen and inside its lists. It can be empty. */
  Rect shown(int position) {
    return shown[position];
  }

  boolean visible(int position) {
    return shown[position].width() > 0;
  }

  boolean inKeyboard(int position) {
    return inKeyboard.get(position);
  }

  boolean inBar(int position) {
    return inBar.get(position);
  }

  /** Whether it is or holds something that shows, other than bars and the keyboard. */
  boolean holdsContent(int position) {
    return content.get(position);
  }

  Optional<Node> modal() {
    return modal == NONE ? Optional.empty() : Optional.of(tree.node(modal));
  }

  /** The alert or sheet that keeps every touch from this element, if any. */
  Optional<Node> modalOver(int position) {
    boolean free = modal == NONE || tree.holds(modal, position) || inKeyboard(position);
    return free ? Optional.empty() : Optional.of(tree.node(modal));
  }

  /** The part that is on the screen and not scrolled under a bar, if a finger can hit it. */
  Optional<Rect> exposed(int position) {
    Rect area = shown[position];
    for (Bar bar : barsOver(position)) {
      area = without(area, bar.band());
    }
    return usable(area, position);
  }

  /** Whether a point is inside the element's lists, and under no bar or keyboard that covers it. */
  boolean isClear(int position, Point point) {
    return clip(position).contains(point)
        && barsOver(position).stream().noneMatch(bar -> bar.band().contains(point))
        && (keyboard == null || inKeyboard(position) || !keyboard.contains(point));
  }

  /** The bar that a visible element has scrolled under, if any. */
  Optional<Node> barOver(int position) {
    return barsOver(position).stream()
        .filter(bar -> visible(position) && bar.band().intersection(shown[position]).isPresent())
        .map(bar -> tree.node(bar.position()))
        .findFirst();
  }

  private List<Bar> barsOver(int position) {
    boolean scrolls = scrollers[position] != NONE || ElementTypes.scrolls(tree.node(position));
    boolean inModal = modal != NONE && tree.holds(modal, position);
    if (!scrolls || inBar(position) || inKeyboard(position) || inModal) {
      return List.of();
    }
    // The bar of a screen that lies behind this element's screen covers nothing of it.
    return bars.stream()
        .filter(bar -> bar.position() > position || tree.holds(bar.host(), position))
        .toList();
  }

  /** The exposed part that the keyboard leaves free. */
  Optional<Rect> clear(int position) {
    if (keyboard == null || inKeyboard(position)) {
      return exposed(position);
    }
    return exposed(position).flatMap(area -> usable(without(area, keyboard), position));
  }

  /**
   * The element's frame before the runner cut it to its list. For one that ends at the list's edge,
   * this is judged by the nearest uncut element of its kind, and is empty if there is none.
   */
  Optional<Rect> uncutFrame(int position) {
    Rect rect = rect(position);
    int edge = cutEdge(position);
    if (edge == 0) {
      return Optional.of(rect);
    }
    Node node = tree.node(position);
    for (int step = 1; step <= 2 * NEIGHBOURS; step++) {
      int other = position + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
      if (other >= 0
          && other < shown.length
          && scrollers[other] == scrollers[position]
          && tree.node(other).depth() == node.depth()
          && tree.node(other).type().equals(node.type())
          && visible(other)
          && cutEdge(other) == 0) {
        boolean upright = Math.abs(edge) == 1;
        double missing =
            upright ? rect(other).height() - rect.height() : rect(other).width() - rect.width();
        return Optional.of(missing <= 1 ? rect : grown(rect, upright, edge < 0, missing));
      }
    }
    return Optional.empty();
  }

  /** Whether the element ends at an edge of its list, where the runner may have cut it. */
  boolean mayBeCut(int position) {
    return cutEdge(position) != 0;
  }

  /** The one edge of its list that it ends at: -1 top, 1 bottom, -2 left, 2 right, or else 0. */
  private int cutEdge(int position) {
    if (scrollers[position] == NONE) {
      return 0;
    }
    Rect rect = rect(position);
    Rect clip = clip(position);
    int upright = meets(bottom(rect), bottom(clip)) - meets(rect.y(), clip.y());
    int sideways =
        meets(rect.x() + rect.width(), clip.x() + clip.width()) - meets(rect.x(), clip.x());
    // The items of a shelf all line up with its top, and are cut at its sides.
    boolean shelf = rect.height() > clip.height() / 2 && clip.width() > clip.height();
    return shelf || upright == 0 ? 2 * sideways : upright;
  }

  private static int meets(double one, double other) {
    return Math.abs(one - other) <= SLACK ? 1 : 0;
  }

  private static Rect grown(Rect rect, boolean upright, boolean backwards, double by) {
    double shift = backwards ? by : 0;
    return upright
        ? new Rect(rect.x(), rect.y() - shift, rect.width(), rect.height() + by)
        : new Rect(rect.x() - shift, rect.y(), rect.width() + by, rect.height());
  }

  /** Some toolbars report the whole screen, or are empty frames that touches pass through. */
  private boolean isSolid(int bar) {
    return ElementTypes.isBar(tree.node(bar))
        || (!tree.isLeaf(bar) && rect(bar).height() <= KEYBOARD_BARS);
  }

  private Bar bar(int position) {
    Rect rect = rect(position);
    int host = position;
    while (tree.parent(host) != NONE && rect(host).height() <= 2 * rect.height()) {
      host = tree.parent(host);
    }
    double top = rect.y() <= TOP_MARGIN ? 0 : rect.y();
    double end = bottom(screen) - bottom(rect) <= BOTTOM_MARGIN ? bottom(screen) : bottom(rect);
    return new Bar(position, host, new Rect(rect.x(), top, rect.width(), end - top));
  }

  /** Marks all that belongs to the keyboard, and returns what that covers. */
  private @Nullable Rect measureKeyboard(int keys) {
    Rect measured = tree.snapshot().keyboard();
    Rect frame = measured == null ? rect(keys) : measured;
    double limit = rect(keys).y() - KEYBOARD_BARS;
    // Its window, if the runner kept that, holds nothing higher up and nothing of a form or list.
    BitSet ofApp = new BitSet();
    for (int i = shown.length - 1; i > 0; i--) {
      Node node = tree.node(i);
      boolean high = tree.isLeaf(i) && visible(i) && rect(i).y() < limit;
      if ((ofApp.get(i) || high || ElementTypes.isField(node)) && tree.parent(i) != NONE) {
        ofApp.set(tree.parent(i));
      }
    }
    int window = keys;
    while (tree.parent(window) > 0 && !ofApp.get(tree.parent(window))) {
      window = tree.parent(window);
    }
    double top = Math.min(frame.y(), rect(keys).y());
    for (int i = 0; i < shown.length; i++) {
      if (i == window || ElementTypes.isKeyboardBar(tree.node(i)) || parentIn(inKeyboard, i)) {
        inKeyboard.set(i);
      }
      if (inKeyboard.get(i) && visible(i) && rect(i).y() >= limit) {
        top = Math.min(top, rect(i).y());
      }
    }
    return toBottom(new Rect(frame.x(), top, frame.width(), bottom(frame) - top));
  }

  /** A keyboard as wide as the screen also takes the touches below its keys. */
  private @Nullable Rect toBottom(@Nullable Rect frame) {
    return frame == null || frame.width() < 0.9 * screen.width()
        ? frame
        : new Rect(screen.x(), frame.y(), screen.width(), bottom(screen) - frame.y());
  }

  private boolean parentIn(BitSet set, int position) {
    return tree.parent(position) != NONE && set.get(tree.parent(position));
  }

  private Rect clip(int position) {
    return scrollers[position] == NONE ? screen : shown[scrollers[position]];
  }

  private Rect rect(int position) {
    return tree.node(position).rect();
  }

  static double bottom(Rect rect) {
    return rect.y() + rect.height();
  }

  static double size(Rect rect) {
    return rect.width() * rect.height();
  }

  private Optional<Rect> usable(Rect area, int position) {
    // Half, because a rectangle that was cut to itself can differ in its last digit.
    Rect least = mayBeCut(position) ? ANYWHERE : rect(position);
    boolean enough =
        area.width() > 0
            && area.height() > 0
            && area.width() >= Math.min(THINNEST, least.width() / 2)
            && area.height() >= Math.min(THINNEST, least.height() / 2);
    return enough ? Optional.of(area) : Optional.empty();
  }

  /** The taller of the parts above and below a band. */
  private static Rect without(Rect area, Rect band) {
    if (area.intersection(band).isEmpty()) {
      return area;
    }
    double above = band.y() - area.y();
    double below = bottom(area) - bottom(band);
    if (above <= 0 && below <= 0) {
      return NOWHERE;
    }
    return above >= below
        ? new Rect(area.x(), area.y(), area.width(), above)
        : new Rect(area.x(), bottom(band), area.width(), below);
  }
}
