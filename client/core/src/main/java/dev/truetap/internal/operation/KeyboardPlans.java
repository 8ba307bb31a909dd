package dev.truetap.internal.operation;

import dev.truetap.Control;
import dev.truetap.Direction;
import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.element.ElementTypes;
import dev.truetap.internal.element.KeyboardCheck;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Types, and hides the keyboard. */
public final class KeyboardPlans {
  /** Maestro's way to hide a keyboard: a swipe over this share of the screen, in this time. */
  private static final double SWIPE_SHARE = 0.03;

  private static final Duration SWIPE_TIME = Duration.ofMillis(50);
  private static final Duration TIME_TO_GO = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(100);

  /** How near the keyboard the runner looks for an app's own Done button. */
  private static final double ACCESSORY_POINTS = 80;

  private KeyboardPlans() {}

  /** The runner cannot replace a field's text unless it is told where the field is. */
  static Plan type(Requests requests, Typing typing) {
    Request type = requests.type(typing);
    if (typing.at() != null) {
      return unless(KeyboardCheck::prompt, requests, type);
    }
    if (!typing.replace()) {
      return unless(KeyboardCheck::noTextInput, requests, type);
    }
    return Plan.of(List.of(type))
        .by(
            call ->
                new Aiming(call, requests)
                    .atFocusedField(point -> requests.type(typing.at(point.x(), point.y()))));
  }

  /** It needs no focus: without one, the runner taps the screen's field if there is just one. */
  static Plan pressReturn(Requests requests) {
    return unless(KeyboardCheck::promptOrAlert, requests, requests.press(Control.KEYBOARD_RETURN));
  }

  private static Plan unless(
      Function<ElementTree, Optional<Failure>> obstacle, Requests requests, Request keys) {
    return Plan.of(List.of(keys))
        .by(
            call -> {
              new KeyboardCheck(call, requests).await(obstacle);
              call.finish(keys);
            });
  }

  /**
   * Presses the key that hides the keyboard. Most iPhone keyboards have none, and the runner would
   * then press a Done key, which submits the form. So those get a short swipe up and then one to
   * the left, which end the editing in lists and forms.
   *
   * @param onlyIfShowing whether to send nothing when no keyboard shows
   */
  public static Plan hide(Requests requests, boolean onlyIfShowing) {
    Request dismiss = requests.plain("keyboardDismiss");
    return Plan.of(List.of(dismiss))
        .by(
            call -> {
              ElementTree tree =
                  new KeyboardCheck(call, requests)
                      .await(KeyboardPlans::obstacleToHiding)
                      .orElse(null);
              boolean showing = tree == null || tree.keyboard().isPresent();
              if (tree != null && showing && !hasDismissKey(tree)) {
                swipeAway(call, requests, tree);
              } else if (showing || !onlyIfShowing) {
                call.finish(dismiss);
              }
            });
  }

  private static Optional<Failure> obstacleToHiding(ElementTree tree) {
    return tree.keyboard().isPresent()
        ? KeyboardCheck.promptOrAlert(tree)
        : KeyboardCheck.prompt(tree);
  }

  private static boolean hasDismissKey(ElementTree tree) {
    double top = tree.keyboard().orElseThrow().y() - ACCESSORY_POINTS;
    boolean doneButton = false;
    boolean doneKey = false;
    for (Node node : tree.snapshot().nodes()) {
      String label = String.valueOf(node.label());
      if (!ElementTypes.isControl(node) || node.rect().center().y() < top) {
        continue;
      }
      if (label.equals("Hide keyboard") || label.equals("Dismiss keyboard")) {
        return true;
      }
      if (label.equalsIgnoreCase("Done") || "Done".equals(node.identifier())) {
        boolean amongKeys = liesIn(tree, "Keyboard", node);
        doneKey |= amongKeys;
        doneButton |= !amongKeys && liesIn(tree, "Toolbar", node);
      }
    }
    return doneButton && !doneKey;
  }

  private static boolean liesIn(ElementTree tree, String type, Node node) {
    return tree.snapshot().nodes().stream()
        .anyMatch(
            other -> other.type().equals(type) && other.rect().contains(node.rect().center()));
  }

  private static void swipeAway(Call call, Requests requests, ElementTree first)
      throws InterruptedException {
    KeyboardCheck check = new KeyboardCheck(call, requests);
    ElementTree tree = first;
    boolean swiped = false;
    for (Direction finger : List.of(Direction.UP, Direction.LEFT)) {
      Optional<Request> swipe = harmlessSwipe(requests, tree, finger);
      if (swipe.isEmpty()) {
        continue;
      }
      swiped |= call.sendUnlessRestarted(swipe.get(), false);
      Deadline until = Deadline.after(call.clock(), TIME_TO_GO);
      do {
        tree = check.await(KeyboardCheck::prompt).orElse(tree);
      } while (tree.keyboard().isPresent() && !until.expired() && call.pause(POLL));
      if (tree.keyboard().isEmpty()) {
        return;
      }
    }
    throw Failure.of(
        Row.KEYBOARD_STILL_SHOWING,
        "The keyboard still shows: it has no key that hides it, and "
            + (swiped ? "a swipe did not hide it." : "no swipe could be made safely."));
  }

  /**
   * A swipe this short would press a button that it starts on, so it starts where there is none: at
   * the middle of the screen if it can, as Maestro's does. A list takes a swipe along it for
   * itself, so its rows are safe for that one.
   */
  private static Optional<Request> harmlessSwipe(
      Requests requests, ElementTree tree, Direction finger) {
    Rect screen = tree.screen().orElse(null);
    if (screen == null || tree.modal().isPresent()) {
      return Optional.empty();
    }
    boolean up = finger == Direction.UP;
    double keyboardTop = tree.keyboard().orElseThrow().y();
    Rect area =
        tree.scrollArea(null, up ? Direction.DOWN : Direction.RIGHT)
            .orElse(new Rect(screen.x(), screen.y(), screen.width(), keyboardTop - screen.y()));
    List<Point> starts = new ArrayList<>(List.of(screen.center()));
    for (int tenth = 9; tenth >= 3; tenth--) {
      starts.add(new Point(area.center().x(), area.y() + area.height() * tenth / 10));
    }
    Predicate<Node> pressable =
        node ->
            node.type().equals("Cell")
                ? !up
                : ElementTypes.isControl(node)
                    || (node.type().equals("Other") && node.label() != null);
    List<Rect> taken = tree.snapshot().nodes().stream().filter(pressable).map(Node::rect).toList();
    double dx = up ? 0 : screen.width() * SWIPE_SHARE;
    double dy = up ? screen.height() * SWIPE_SHARE : 0;
    return starts.stream()
        .filter(
            from -> area.contains(from) && taken.stream().noneMatch(rect -> rect.contains(from)))
        .findFirst()
        .map(
            from ->
                requests.stroke(screen, from, new Point(from.x() - dx, from.y() - dy), SWIPE_TIME));
  }
}
