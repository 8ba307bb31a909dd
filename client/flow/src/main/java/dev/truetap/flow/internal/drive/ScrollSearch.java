package dev.truetap.flow.internal.drive;

import dev.truetap.Direction;
import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.element.Scrolling;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.Spot;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Does {@code scrollUntilVisible}, one swipe for each attempt, so that each has its own key. The
 * core says how much of the element is clear, and in which lists a finger can scroll.
 */
final class ScrollSearch {
  /** At the end of a list an element cannot reach the middle, so centring gives up after these. */
  private static final int MAX_CENTERING = 4;

  /** Maestro swipes from the middle to a tenth from the edge, which is this share of the area. */
  private static final double LONGEST_SWIPE = 0.4;

  /** In points. iOS could take a shorter swipe for a tap. */
  private static final double SHORTEST_SWIPE = 24;

  private final ScreenReader screen;
  private final FlowLedger ledger;

  /** The search that is under way. One that is resumed has its whole time again. */
  private @Nullable Deadline searchEnds;

  private int centering;

  /** How many swipes have changed nothing. Each moves the search on to the next list. */
  private int idleSwipes;

  private @Nullable Snapshot beforeLastSwipe;

  /** A swipe from the middle of an area. */
  private record Swipe(Rect area, Direction finger, double distance) {}

  ScrollSearch(ScreenReader screen, FlowLedger ledger) {
    this.screen = screen;
    this.ledger = ledger;
  }

  /** Passes if the element shows, and otherwise swipes once. */
  Result step(ExecutorDevice device, Task task, Action.Seek seek) {
    ElementTree tree = screen.awaitTarget(device, null, Patience.LOOKUP, true);
    if (task.round() == 0 || searchEnds == null) {
      searchEnds = Deadline.after(seek.limit());
      centering = 0;
      idleSwipes = 0;
      beforeLastSwipe = null;
    }
    boolean stuck = tree.snapshot().equals(beforeLastSwipe);
    idleSwipes += stuck ? 1 : 0;
    while (true) {
      boolean over = searchEnds.expired() || task.round() >= Action.MAX_OPEN_ROUNDS;
      Node match = screen.find(tree, seek.selector()).orElse(null);
      if (match != null
          && shows(screen.lastRead(device), tree, match, seek, stuck)
          && (!seek.center() || over || isCentered(tree, match, seek))) {
        return Result.PASSED;
      }
      if (over) {
        throw miss(tree, match, seek);
      }
      Optional<Swipe> next = nextSwipe(tree, seek);
      if (next.isPresent()) {
        tree.requireNoPrompt();
        Result result =
            ledger.send(screen.lastRead(device), task, operation(next.get(), tree, seek));
        // After a restart of the runner nothing was sent, and the swipe is aimed anew.
        if (!Row.ELEMENT_STALE_REF.id().equals(result.contractRow())) {
          beforeLastSwipe = tree.snapshot();
          return result;
        }
      }
      ScreenReader.pause(searchEnds);
      tree = screen.look(device);
    }
  }

  /**
   * Enough of the element must be clear of bars and the keyboard. If scrolling cannot clear any
   * more of it, Maestro's measure counts, which ignores them, provided that it can be touched.
   */
  private static boolean shows(
      ExecutorDevice device, ElementTree tree, Node match, Action.Seek seek, boolean stuck) {
    if (tree.obstacle(match).isPresent()) {
      return false;
    }
    double clear = device.run(new ElementOperations.MeasureClearShare(tree.snapshot(), match));
    return isEnough(clear, seek)
        || (isEnough(tree.visibleFraction(match), seek)
            && (stuck || toward(tree, match, seek).isEmpty()));
  }

  private static boolean isEnough(double fraction, Action.Seek seek) {
    return fraction * 100 >= seek.percent() - 0.01;
  }

  /** As in Maestro: within a fifth of the area from its middle, or past it. */
  private boolean isCentered(ElementTree tree, Node match, Action.Seek seek) {
    Rect area = tree.scrollArea(match, Scrolling.opposite(seek.finger())).orElse(null);
    return area == null
        || distanceToMiddle(area, match, seek.finger()) < extent(area, seek.finger()) / 5
        || ++centering > MAX_CENTERING;
  }

  private Failure miss(ElementTree tree, @Nullable Node match, Action.Seek seek) {
    Optional<Failure> cause =
        match != null
            ? tree.obstacle(match)
            : Optional.of(screen.absent(seek.selector(), tree))
                .filter(absent -> !absent.is(Row.ELEMENT_NOT_FOUND));
    return Failure.of(
        cause.map(failure -> new Row(failure.row())).orElse(Row.ELEMENT_NOT_FOUND),
        "Scrolling did not show %s%% of %s (timeout %s ms).%s"
            .formatted(
                seek.percent(),
                seek.selector(),
                seek.limit().toMillis(),
                cause
                    .map(failure -> " " + failure.what())
                    .orElse(match == null ? screen.nearest(seek.selector(), tree) : "")));
  }

  private static Operation.Mutation operation(Swipe swipe, ElementTree tree, Action.Seek seek) {
    Point from = swipe.area().center();
    double distance = Math.max(SHORTEST_SWIPE, swipe.distance());
    Point to =
        switch (swipe.finger()) {
          case UP -> new Point(from.x(), from.y() - distance);
          case DOWN -> new Point(from.x(), from.y() + distance);
          case LEFT -> new Point(from.x() - distance, from.y());
          case RIGHT -> new Point(from.x() + distance, from.y());
        };
    Duration duration = Duration.ofMillis(10L * (100 - seek.speed()));
    Rect display = tree.screen().orElse(swipe.area());
    return new InputOperations.TouchScreen(
        Spot.of(from, display),
        new Gesture.Swipe(Spot.of(to, display), swipe.finger(), duration),
        true);
  }

  /** Empty while there is nothing to swipe in, as behind an alert. */
  private Optional<Swipe> nextSwipe(ElementTree tree, Action.Seek seek) {
    return screen
        .find(tree, seek.selector())
        .flatMap(match -> toward(tree, match, seek))
        .or(
            () ->
                searchArea(tree, Scrolling.opposite(seek.finger()))
                    .map(area -> new Swipe(area, seek.finger(), longest(area, seek.finger()))));
  }

  private Optional<Rect> searchArea(ElementTree tree, Direction direction) {
    List<Rect> areas = tree.scrollAreas(direction);
    return areas.isEmpty()
        ? tree.screen().filter(display -> tree.modal().isEmpty() && tree != ScreenReader.NO_APP)
        : Optional.of(areas.get(idleSwipes % areas.size()));
  }

  /**
   * The swipe that brings a match nearer to the middle of its list: along the flow's axis, or else
   * up or down, out from under a bar. It may go against the flow's direction.
   */
  private static Optional<Swipe> toward(ElementTree tree, Node match, Action.Seek seek) {
    return toward(tree, match, seek.finger()).or(() -> toward(tree, match, Direction.UP));
  }

  private static Optional<Swipe> toward(ElementTree tree, Node match, Direction finger) {
    return tree.scrollArea(match, Scrolling.opposite(finger))
        .map(
            area -> {
              double distance = distanceToMiddle(area, match, finger);
              return new Swipe(
                  area,
                  distance > 0 ? finger : Scrolling.opposite(finger),
                  Math.min(Math.abs(distance), longest(area, finger)));
            })
        .filter(swipe -> swipe.distance() >= SHORTEST_SWIPE);
  }

  /** How far the finger must go to centre the element; negative if it is past the middle. */
  private static double distanceToMiddle(Rect area, Node node, Direction finger) {
    Point middle = area.center();
    Point center = node.rect().center();
    return switch (finger) {
      case UP -> center.y() - middle.y();
      case DOWN -> middle.y() - center.y();
      case LEFT -> center.x() - middle.x();
      case RIGHT -> middle.x() - center.x();
    };
  }

  private static double longest(Rect area, Direction finger) {
    return Math.max(SHORTEST_SWIPE, LONGEST_SWIPE * extent(area, finger));
  }

  private static double extent(Rect area, Direction finger) {
    return finger == Direction.UP || finger == Direction.DOWN ? area.height() : area.width();
  }
}
