package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets a switch, a slider or a picker wheel, and looks whether it has taken the value. */
public record ControlActions(Call call, Requests requests, Aiming.Chooser chooser) {
  /** How long a control gets to show its new value. */
  private static final Duration TO_SHOW = Duration.ofSeconds(3);

  /** How long a wheel that has not turned is watched, before that counts as its end. */
  private static final Duration TO_TURN = Duration.ofMillis(600);

  private static final Pattern PERCENTAGE = Pattern.compile("%?(\\d{1,3})\\h?%?");
  private static final double THUMB_RADIUS = 14;
  private static final double SLIDER_TOLERANCE = 0.03;
  private static final Duration SLIDE = Duration.ofMillis(600);
  private static final double WHEEL_ROW = 32;
  private static final int MOST_TURNS = 400;

  public void setSwitch(boolean on) throws InterruptedException {
    Predicate<Node> done = node -> ElementTypes.isChecked(node) == on;
    set(
        "switch",
        ElementTypes::isSwitch,
        done,
        done,
        aim -> requests.tap(aim.point().x(), aim.point().y()));
  }

  public void setSlider(double position) throws InterruptedException {
    set(
        "slider",
        node -> node.type().equals("Slider"),
        node -> Math.abs(position(node) - position) <= SLIDER_TOLERANCE,
        node -> Math.abs(position(node) - position) < 0.005,
        aim ->
            requests.stroke(
                aim.tree().screen().orElse(aim.area()),
                thumb(aim, position(aim.node())),
                thumb(aim, position),
                SLIDE));
  }

  /** One gesture, unless it is needless, and then a wait until the control is near enough. */
  private void set(
      String kind,
      Predicate<Node> ofKind,
      Predicate<Node> nearEnough,
      Predicate<Node> needless,
      Function<Aiming.Aim, Request> gesture)
      throws InterruptedException {
    Node before =
        touch(
            ofKind(kind, ofKind),
            aim -> needless.test(aim.node()) ? List.of() : List.of(gesture.apply(aim)),
            true);
    if (!needless.test(before)) {
      Optional<Node> after = watch(before, nearEnough, TO_SHOW);
      if (after.filter(nearEnough).isEmpty()) {
        throw Failure.of(
            Row.ELEMENT_EXPECTATION_FAILED,
            Lines.brief(before)
                + " was touched, and "
                + after
                    .map(node -> "has the value " + Texts.quote(ElementTypes.value(node), 80))
                    .orElse("has gone")
                + ".");
      }
    }
  }

  /** A snapshot shows only the chosen row, so the wheel is searched down to its end and then up. */
  public void choose(String wanted) throws InterruptedException {
    Node wheel =
        touch(
            ofKind("picker wheel", node -> node.type().equals("PickerWheel")),
            aim -> List.of(),
            false);
    Set<String> seen = new LinkedHashSet<>();
    int direction = startsLower(wanted, ElementTypes.value(wheel)) ? -1 : 1;
    boolean turnedBack = false;
    for (int turns = 0;
        !Texts.fold(ElementTypes.value(wheel)).equals(Texts.fold(wanted));
        turns++) {
      Node before = wheel;
      // A wheel without ends comes round to a value that it has shown.
      boolean cameRound = !seen.add(ElementTypes.value(before)) && !turnedBack;
      if (cameRound || turns == MOST_TURNS) {
        throw lacks(before, wanted, seen);
      }
      double offset = direction * WHEEL_ROW;
      touch(
          tree -> again(before, tree).orElseThrow(() -> gone(before)),
          aim -> List.of(tapAt(aim, offset)),
          false);
      wheel =
          watch(
                  before,
                  node -> !ElementTypes.value(node).equals(ElementTypes.value(before)),
                  TO_TURN)
              .orElseThrow(() -> gone(before));
      if (ElementTypes.value(wheel).equals(ElementTypes.value(before))) {
        if (turnedBack) {
          throw lacks(wheel, wanted, seen);
        }
        turnedBack = true;
        direction = -direction;
      }
    }
  }

  /** Whether both are numbers, and the first is the smaller. */
  private static boolean startsLower(String one, String other) {
    return one.matches("\\d{1,9}")
        && other.matches("\\d{1,9}")
        && Integer.parseInt(one) < Integer.parseInt(other);
  }

  /** Chooses the control itself, the switch of a row, or the only such control in a box. */
  private Aiming.Chooser ofKind(String kind, Predicate<Node> test) {
    return tree -> {
      int chosen = TouchTarget.switchOf(tree, tree.position(chooser.choose(tree)));
      List<Node> found =
          test.test(tree.node(chosen))
              ? List.of(tree.node(chosen))
              : tree.descendants(chosen).stream().map(tree::node).filter(test).toList();
      if (found.size() != 1) {
        throw Failure.of(
            Row.ELEMENT_WRONG_CONTROL, Lines.brief(tree.node(chosen)) + " is not a " + kind + ".");
      }
      if (!found.get(0).enabled()) {
        throw ElementErrors.disabled(found.get(0));
      }
      return found.get(0);
    };
  }

  /** Aims and sends, and returns the control as it was just before. */
  private Node touch(
      Aiming.Chooser control, Function<Aiming.Aim, List<Request>> gesture, boolean last)
      throws InterruptedException {
    Aiming aiming = new Aiming(call, requests);
    while (true) {
      Aiming.Aim aim = aiming.aim(control, call.remaining());
      List<Request> one = gesture.apply(aim);
      if (one.isEmpty() || aiming.send(one.get(0), last)) {
        return aim.node();
      }
    }
  }

  /** The control once the test holds for it, or as it is when the time is up. */
  private Optional<Node> watch(Node control, Predicate<Node> test, Duration limit)
      throws InterruptedException {
    ScreenPoller poller = new ScreenPoller(call, requests);
    Deadline until = Deadline.after(call.clock(), limit);
    while (true) {
      boolean lastLook = until.expired();
      Optional<Node> now = again(control, poller.read());
      if (now.filter(test).isPresent() || lastLook || !poller.pauseForRead()) {
        return now;
      }
    }
  }

  /**
   * The same control in a later tree. The selector cannot find it, since it may name the old value.
   * It is the one in the same place, or else the only one with that id and label.
   */
  private static Optional<Node> again(Node control, ElementTree tree) {
    List<Node> alike =
        tree.snapshot().nodes().stream()
            .filter(
                node ->
                    node.type().equals(control.type())
                        && Objects.equals(node.identifier(), control.identifier())
                        && Objects.equals(node.label(), control.label()))
            .toList();
    boolean named = control.identifier() != null || control.label() != null;
    return alike.stream()
        .filter(node -> node.rect().equals(control.rect()) || (named && alike.size() == 1))
        .findFirst();
  }

  private static double position(Node slider) {
    String value = ElementTypes.value(slider);
    Matcher percent = PERCENTAGE.matcher(value);
    if (!percent.matches() || !value.contains("%")) {
      throw Failure.of(
          Row.ELEMENT_WRONG_CONTROL,
          Lines.brief(slider)
              + " has the value "
              + Texts.quote(value, 80)
              + ", which is no percentage and so does not tell where its thumb is.");
    }
    return Integer.parseInt(percent.group(1)) / 100.0;
  }

  private static Point thumb(Aiming.Aim aim, double position) {
    Rect track = aim.node().rect();
    return clear(
        aim,
        new Point(
            track.x() + THUMB_RADIUS + position * (track.width() - 2 * THUMB_RADIUS),
            track.center().y()));
  }

  private Request tapAt(Aiming.Aim aim, double offset) {
    Point middle = aim.node().rect().center();
    Point row = clear(aim, new Point(middle.x(), middle.y() + offset));
    return requests.tap(row.x(), row.y());
  }

  private static Point clear(Aiming.Aim aim, Point point) {
    if (!aim.node().rect().contains(point) || !aim.tree().isClear(aim.node(), point)) {
      throw Failure.of(
          Row.ELEMENT_COVERED, Lines.brief(aim.node()) + " is partly covered or out of view.");
    }
    return point;
  }

  private static Failure gone(Node wheel) {
    return Failure.of(
        Row.ELEMENT_STALE_REF, Lines.brief(wheel) + " has gone while it was being turned.");
  }

  private static Failure lacks(Node wheel, String wanted, Set<String> seen) {
    return Failure.of(
        Row.ELEMENT_NOT_FOUND,
        "The wheel did not show "
            + Texts.quote(wanted, 80)
            + ", and is now at "
            + Texts.quote(ElementTypes.value(wheel), 80)
            + ". It showed "
            + Texts.quote(String.join(", ", seen), 400)
            + ".");
  }
}
