package dev.truetap.internal.element;

import dev.truetap.Direction;
import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Scrolls a list, step by step, until an element can be touched. */
public final class Scrolling {
  /** The share of the list that one step moves, so that consecutive views overlap. */
  private static final double STEP = 0.6;

  /** The share that brings a match out from under a control, such as a floating button. */
  private static final double NUDGE = 0.25;

  private static final Duration SETTLE = Duration.ofMillis(25);

  private final Call call;
  private final Requests requests;
  private final Ask<SearchResult> search;

  /** Waits for a screen that may be loading, and tells whether there was time to. */
  private final Ask<Boolean> waitForScreen;

  /** The directions in which the list is not yet known to have ended. */
  private final List<Direction> open;

  private final Set<Direction> ended = EnumSet.noneOf(Direction.class);

  private boolean scrolled;

  private record Step(int list, Rect area, Direction direction, double share) {}

  interface Ask<T> {
    T get() throws InterruptedException;
  }

  Scrolling(
      Call call,
      Requests requests,
      Ask<SearchResult> search,
      Ask<Boolean> waitForScreen,
      List<Direction> directions) {
    this.waitForScreen = waitForScreen;
    this.call = call;
    this.requests = requests;
    this.search = search;
    this.open = new ArrayList<>(directions);
  }

  void run() throws InterruptedException {
    SearchResult look = reveal();
    while (underFixedControl(look) && !nudge(look)) {
      look = reveal();
    }
  }

  /** Whether the match is in a list, and under a control that stays put when that list scrolls. */
  private static boolean underFixedControl(SearchResult look) {
    int cover = new TouchTarget(look.tree(), look.position()).coverAt(look.node().rect().center());
    return cover != ElementTree.NONE
        && look.layout().scroller(cover) != look.layout().scroller(look.position());
  }

  private SearchResult reveal() throws InterruptedException {
    SearchResult look = search.get();
    while (!inView(look)) {
      Step step = next(look).orElse(null);
      if (step == null) {
        if (touchable(look)) {
          break;
        }
        // With nothing to scroll yet, the screen may still be loading.
        if (!ended.isEmpty() || !waitForScreen.get()) {
          throw miss(look);
        }
        look = search.get();
        continue;
      }
      if (!call.pause(Duration.ZERO)) {
        throw miss(look);
      }
      if (!call.sendUnlessRestarted(request(look, step), false)) {
        // A restart takes long enough to spoil what the step was aimed by.
        look = search.get();
        continue;
      }
      scrolled = true;
      List<Node> before = content(look, step.list());
      SearchResult earlier = look;
      look = settled();
      CountCheck.require(earlier, look, step.list());
      if (step.list() < look.tree().size() && before.equals(content(look, step.list()))) {
        ended.add(step.direction());
        open.remove(step.direction());
      } else {
        // Having moved, the list has room to move back.
        ended.remove(opposite(step.direction()));
      }
    }
    return look;
  }

  /**
   * One short step, which takes the match towards the middle of its list.
   *
   * @return false, with nothing sent, if the runner had to be restarted first
   */
  private boolean nudge(SearchResult look) throws InterruptedException {
    int list = look.layout().scroller(look.position());
    Rect area = area(look, list).orElse(null);
    if (area != null && call.pause(Duration.ZERO)) {
      boolean low = look.node().rect().center().y() > area.center().y();
      Step step = new Step(list, area, low ? Direction.DOWN : Direction.UP, NUDGE);
      if (!call.sendUnlessRestarted(request(look, step), false)) {
        return false;
      }
      scrolled = true;
      SearchResult after = settled();
      CountCheck.require(look, after, list);
      if (!touchable(after)) {
        throw miss(after);
      }
    }
    return true;
  }

  /** Looks until a match has stopped gliding, so that the next action finds it where it is. */
  private SearchResult settled() throws InterruptedException {
    SearchResult look = search.get();
    while (!look.matches().isEmpty() && call.pause(SETTLE)) {
      Rect before = look.node().rect();
      look = search.get();
      if (!look.matches().isEmpty() && look.node().rect().equals(before)) {
        break;
      }
    }
    return look;
  }

  private static boolean touchable(SearchResult look) {
    return !look.matches().isEmpty() && look.tree().obstacle(look.node()).isEmpty();
  }

  private static boolean inView(SearchResult look) {
    return touchable(look)
        && look.layout().clear(look.position()).orElseThrow().contains(middle(look));
  }

  /** The middle of the match, which for one that is cut off can lie outside its list. */
  private static Point middle(SearchResult look) {
    return look.layout().uncutFrame(look.position()).orElse(look.node().rect()).center();
  }

  private Failure miss(SearchResult look) {
    Failure miss =
        look.matches().isEmpty()
            ? ElementErrors.absent(look)
            : look.tree()
                .obstacle(look.node())
                .orElseGet(() -> ElementErrors.offscreen(look.tree(), look.node()));
    return scrolled ? miss.under(Row.ELEMENT_SCROLLED_IN_VAIN) : miss;
  }

  private Optional<Step> next(SearchResult look) {
    if (!look.matches().isEmpty()) {
      return approach(look);
    }
    // Under a system prompt, nothing of the app can be seen or scrolled.
    return look.tree().isSystemPrompt() ? Optional.empty() : searchStep(look);
  }

  /** The step towards a match, in the innermost list that is in view and does not show it. */
  private Optional<Step> approach(SearchResult look) {
    Layout layout = look.layout();
    Point target = middle(look);
    for (int list = layout.scroller(look.position());
        list != ElementTree.NONE;
        list = layout.scroller(list)) {
      Rect area = area(look, list).orElse(null);
      if (area == null || (area.contains(target) && touchable(look))) {
        continue;
      }
      double dx = (target.x() - area.center().x()) / area.width();
      double dy = (target.y() - area.center().y()) / area.height();
      Direction across = dx > 0 ? Direction.RIGHT : Direction.LEFT;
      Direction along = dy > 0 ? Direction.DOWN : Direction.UP;
      Direction direction = Math.abs(dy) >= Math.min(0.5, Math.abs(dx)) ? along : across;
      if (!ended.contains(direction)) {
        return Optional.of(new Step(list, area, direction, STEP));
      }
    }
    return Optional.empty();
  }

  /** The next step of a search: in the likeliest list, of those that {@code within} names. */
  private Optional<Step> searchStep(SearchResult look) {
    ElementTree tree = look.tree();
    BitSet named = new BitSet();
    look.query().relations.stream()
        .filter(related -> related.relation() == Query.Relation.WITHIN)
        .forEach(related -> named.or(look.resolver().containers(related.other())));
    int[] inNamed = tree.nearestAncestors(named::get);
    IntStream.range(0, tree.size()).filter(i -> inNamed[i] != ElementTree.NONE).forEach(named::set);
    if (open.isEmpty()) {
      return Optional.empty();
    }
    int list =
        new Scrollers(tree)
            .likeliest(open.get(0), named).stream().findFirst().orElse(ElementTree.NONE);
    return area(look, list).map(area -> new Step(list, area, open.get(0), STEP));
  }

  private static Optional<Rect> area(SearchResult look, int list) {
    return new Scrollers(look.tree()).area(list);
  }

  private static List<Node> content(SearchResult look, int list) {
    return look.tree().descendants(list).stream().map(look.tree()::node).toList();
  }

  /** The runner's scroll works about the middle of the screen. A list elsewhere is dragged. */
  private Request request(SearchResult look, Step step) {
    Rect area = step.area();
    boolean vertical = Scrollers.isVertical(step.direction());
    double travel = step.share() * (vertical ? area.height() : area.width());
    Point middle = look.layout().screen().center();
    double dx = vertical ? 0 : travel / 2;
    double dy = vertical ? travel / 2 : 0;
    if (look.layout().keyboard() == null
        && area.contains(new Point(middle.x() - dx, middle.y() - dy))
        && area.contains(new Point(middle.x() + dx, middle.y() + dy))) {
      return requests.scrollBy(step.direction(), Math.ceil(travel));
    }
    return drag(requests, area, opposite(step.direction()), step.share());
  }

  /** Scrolling one way moves the finger the other. */
  public static Direction opposite(Direction direction) {
    return switch (direction) {
      case UP -> Direction.DOWN;
      case DOWN -> Direction.UP;
      case LEFT -> Direction.RIGHT;
      case RIGHT -> Direction.LEFT;
    };
  }

  /** A drag through the middle of an area, across that share of it. */
  static Request drag(Requests requests, Rect area, Direction finger, double share) {
    double dx = share * area.width() / 2;
    double dy = share * area.height() / 2;
    double x = area.center().x();
    double y = area.center().y();
    return switch (finger) {
      case UP -> requests.drag(x, y + dy, x, y - dy);
      case DOWN -> requests.drag(x, y - dy, x, y + dy);
      case LEFT -> requests.drag(x + dx, y, x - dx, y);
      case RIGHT -> requests.drag(x - dx, y, x + dx, y);
    };
  }
}
