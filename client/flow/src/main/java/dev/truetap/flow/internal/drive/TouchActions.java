package dev.truetap.flow.internal.drive;

import dev.truetap.Device;
import dev.truetap.Direction;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.Touch;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Selector;
import dev.truetap.flow.internal.model.Spot;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.RunnerDevice;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import dev.truetap.internal.wire.Series;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Taps and swipes. The flow's selector chooses the element, and the core's {@link Aiming} decides
 * whether and where it can be touched, and looks again if the runner restarts before the touch.
 */
record TouchActions(ScreenReader screen, FlowLedger ledger) {
  private static final Duration LONG_PRESS = Duration.ofSeconds(3);

  Result tap(Device device, Task task, Action.Tap tap) {
    Requests requests = RunnerDevice.callsOf(device).requests();
    return touch(device, task, tap.aim(), (display, point) -> taps(requests, tap, point));
  }

  private static List<Request> taps(Requests requests, Action.Tap tap, Point point) {
    if (tap.count() == 1 && tap.touch() == Action.Touch.TAP) {
      return List.of(requests.tap(point.x(), point.y()));
    }
    if (tap.count() == 1 && tap.touch() == Action.Touch.LONG_PRESS) {
      return List.of(requests.longPress(point.x(), point.y(), LONG_PRESS));
    }
    Touch touch =
        switch (tap.touch()) {
          case TAP -> Touch.tap(point.x(), point.y());
          case DOUBLE_TAP -> Touch.doubleTap(point.x(), point.y());
          case LONG_PRESS -> Touch.longPress(point.x(), point.y(), LONG_PRESS);
        };
    List<Touch> touches =
        new ArrayList<>(Collections.nCopies(tap.count() - 1, touch.thenPause(tap.gap())));
    touches.add(touch);
    return Series.chunks(touches, requests.app());
  }

  Result swipe(Device device, Task task, Action.Swipe swipe) {
    Requests requests = RunnerDevice.callsOf(device).requests();
    Spot end = swipe.end();
    return touch(
        device,
        task,
        swipe.start(),
        (display, from) -> {
          Point to =
              end == null ? towardEdge(display, from, swipe.direction()) : onScreen(display, end);
          return List.of(requests.stroke(display, from, to, swipe.duration()));
        });
  }

  /** Where Maestro ends a swipe: a tenth of the screen from its edge. */
  private static Point towardEdge(Rect display, Point start, Direction direction) {
    Point near = new Spot(10, 10, true).in(display);
    Point far = new Spot(90, 90, true).in(display);
    return switch (direction) {
      case UP -> new Point(start.x(), near.y());
      case DOWN -> new Point(start.x(), far.y());
      case LEFT -> new Point(near.x(), start.y());
      case RIGHT -> new Point(far.x(), start.y());
    };
  }

  /** Waits for the step's target, and sends the requests for the screen's frame and that point. */
  private Result touch(
      Device device, Task task, Action.Aim target, BiFunction<Rect, Point, List<Request>> build) {
    Selector selector = target.selector();
    Deadline deadline = screen.deadline(device, target.patience());
    // The runner routes nothing but a single tap to a system prompt.
    boolean singleTap =
        task.action() instanceof Action.Tap tap
            && tap.touch() == Action.Touch.TAP
            && tap.count() == 1;
    ElementTree seen = screen.awaitTarget(device, selector, target.patience(), singleTap);
    Rect lastDisplay = seen.screen().orElseGet(device::viewport);
    BiFunction<ElementTree, Point, List<Request>> checked =
        (tree, point) -> {
          if (!singleTap) {
            ScreenReader.requireNoPrompt(tree);
          }
          return build.apply(tree.screen().orElse(lastDisplay), point);
        };
    if (selector == null) {
      return ledger.sendAimed(
          device,
          task,
          Duration.ZERO,
          aiming ->
              aiming.onScreen(
                  tree ->
                      checked.apply(
                          tree, onScreen(tree.screen().orElse(lastDisplay), target.spot()))));
    }
    Duration patience = deadline.remaining();
    Aiming.Chooser chooser = tree -> screen.require(tree, selector);
    Function<Aiming.Aim, List<Request>> requests =
        aim -> checked.apply(aim.tree(), inElement(aim, target.spot()));
    // A swipe, or a tap at a point of its own, is meant for a switch's row and not for the switch.
    boolean plainTap = task.action() instanceof Action.Tap && target.spot().equals(Spot.CENTER);
    return ledger.sendAimed(
        device,
        task,
        patience,
        plainTap
            ? aiming -> aiming.touch(chooser, patience, requests)
            : aiming -> aiming.swipe(chooser, patience, requests));
  }

  /** The runner reports success for a touch anywhere, so a point off the screen is refused. */
  private static Point onScreen(Rect display, Spot spot) {
    Point point = spot.in(display);
    if (!display.contains(point)) {
      throw Failure.badInput("The point " + spot + " is outside the screen.");
    }
    return point;
  }

  private static Point inElement(Aiming.Aim aim, Spot spot) {
    if (spot.equals(Spot.CENTER)) {
      return aim.point();
    }
    Point point = spot.in(aim.node().rect());
    if (!aim.tree().isClear(aim.node(), point)) {
      throw Failure.of(
          Row.ELEMENT_COVERED,
          "The point " + spot + " of the element is covered or out of view; scroll to it first.");
    }
    return point;
  }
}
