package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Node;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import java.util.List;
import java.util.stream.IntStream;

/** The commands that move a finger across the screen, and the reply that every touch gives. */
final class Gestures {
  private static final double MAX_MS = 10_000;

  /** How far above the keyboard a drag is kept. */
  private static final double KEYBOARD_GAP = 12;

  private final Simulator device;
  private final Touchscreen touchscreen;

  Gestures(Simulator device, Touchscreen touchscreen) {
    this.device = device;
    this.touchscreen = touchscreen;
  }

  static ObjectNode done(String message) {
    double now = Pause.uptimeMs();
    return Reply.message(message).put("gestureStartUptimeMs", now).put("gestureEndUptimeMs", now);
  }

  static ObjectNode at(double x, double y, Rect reference) {
    return Json.object()
        .put("x", x)
        .put("y", y)
        .put("referenceWidth", reference.width())
        .put("referenceHeight", reference.height());
  }

  static Rect aboveKeyboard(Simulator device) {
    Node keyboard = device.screen().keyboard();
    Rect display = device.display();
    return keyboard == null ? display : new Rect(0, 0, display.width(), keyboard.rect().y());
  }

  ObjectNode drag(Command command, FaultPlan faults) {
    command.require("x", "y", "x2", "y2");
    double x = command.number("x");
    double x2 = command.number("x2");
    double lift = lift(command.number("y"), command.number("y2"));
    double y = command.number("y") - lift;
    double y2 = command.number("y2") - lift;
    ObjectNode data = done("dragged").setAll(at(x, y, aboveKeyboard(device)));
    touchscreen.throughXcTest(faults, () -> touchscreen.move("drag", x, y, x2, y2));
    return data.put("x2", x2).put("y2", y2);
  }

  /** How far a drag that crosses the keys is moved up. One too long to fit stays where it is. */
  private double lift(double y, double y2) {
    Node keyboard = device.screen().keyboard();
    if (keyboard == null) {
      return 0;
    }
    Rect keys = keyboard.rect();
    boolean crosses = Math.max(y, y2) > keys.y() && Math.min(y, y2) < keys.y() + keys.height();
    double lift = Math.max(y, y2) - (keys.y() - KEYBOARD_GAP);
    return crosses && Math.min(y, y2) - lift >= KEYBOARD_GAP ? lift : 0;
  }

  /**
   * The direction is where the hidden content lies, so the finger moves the other way. It moves
   * across the middle of the screen, whether or not it starts on a list.
   */
  ObjectNode scroll(Command command, FaultPlan faults) {
    Fields fields = command.fields();
    String direction = fields.text("direction", "");
    boolean vertical = direction.equals("up") || direction.equals("down");
    if (!vertical && !direction.equals("left") && !direction.equals("right")) {
      throw RefusalException.invalid("scroll requires direction up|down|left|right");
    }
    Rect area = scrollArea();
    double duration = command.number("durationMs");
    if (fields.number("amount", 1) <= 0
        || fields.number("pixels", 1) <= 0
        || duration < 0
        || duration > MAX_MS) {
      throw RefusalException.invalid(
          "scroll needs a positive amount or pixels, and durationMs from 0 to 10000");
    }
    double axis = vertical ? area.height() : area.width();
    double wanted = round(fields.number("pixels", axis * fields.number("amount", 0.65)));
    double travel = Math.max(1, Math.min(wanted, axis - 2 * round(axis / 10)));
    double half =
        round(travel / 2) * (direction.equals("down") || direction.equals("right") ? 1 : -1);
    double dx = vertical ? 0 : half;
    double dy = vertical ? half : 0;
    double x = round(area.midX());
    double y = round(area.midY());
    ObjectNode data = done("scrolled").setAll(at(x + dx, y + dy, area));
    data.put("x2", x - dx).put("y2", y - dy);
    if (area.height() < device.display().height()) {
      data.put("keyboardAvoided", true).put("keyboardMinY", area.height() + KEYBOARD_GAP);
    }
    touchscreen.synthesizeOrFail(
        faults,
        () -> touchscreen.move("scroll", x + dx, y + dy, x - dx, y - dy).put("text", direction));
    return data;
  }

  private Rect scrollArea() {
    Rect display = device.display();
    if (device.screen().keyboard() == null) {
      return display;
    }
    double height = aboveKeyboard(device).height() - KEYBOARD_GAP;
    if (height < 0.15 * display.height()) {
      throw new RefusalException(
          "SCROLL_KEYBOARD_OCCLUDES_SURFACE", "the keyboard leaves too little room to scroll");
    }
    return new Rect(0, 0, display.width(), height);
  }

  private static double round(double value) {
    return Math.floor(value + 0.5);
  }

  /**
   * One finger drags from its first sample to its last. Two pinch, and a tap of several does
   * nothing.
   */
  ObjectNode gesture(Command command, FaultPlan faults) {
    Fields plan = command.fields().object("gesturePlan");
    check(command.fields().has("gesturePlan"), "is required");
    checkPlan(plan);
    ObjectNode data = done(plan.text("intent"));
    List<Fields> pointers = plan.objects("pointers");
    if (pointers.size() > 1) {
      boolean tap = plan.text("intent").equals("tap");
      touchscreen.synthesizeOrFail(
          faults, tap ? () -> device.record("gesture", "") : () -> pinch(pointers));
      return data;
    }
    List<Fields> samples = pointers.get(0).objects("samples");
    Fields from = samples.get(0).object("point");
    Fields to = samples.get(samples.size() - 1).object("point");
    boolean swipe = plan.text("executionProfile").equals("endpoint-hold");
    double lift = swipe ? lift(from.number("y", 0), to.number("y", 0)) : 0;
    Runnable move =
        () ->
            touchscreen.move(
                "gesture",
                from.number("x", 0),
                from.number("y", 0) - lift,
                to.number("x", 0),
                to.number("y", 0) - lift);
    if (swipe) {
      return data.setAll(touchscreen.synthesize("drag", faults, move));
    }
    touchscreen.synthesizeOrFail(faults, move);
    return data;
  }

  private void pinch(List<Fields> pointers) {
    Fields one = point(pointers.get(0), 0);
    Fields other = point(pointers.get(1), 0);
    touchscreen.pinch(
        (one.number("x", 0) + other.number("x", 0)) / 2,
        (one.number("y", 0) + other.number("y", 0)) / 2,
        span(pointers, times(pointers.get(0)).size() - 1) / span(pointers, 0));
  }

  private static Fields point(Fields pointer, int sample) {
    return pointer.objects("samples").get(sample).object("point");
  }

  /** How far apart the first two fingers are at this sample. */
  private static double span(List<Fields> pointers, int sample) {
    Fields one = point(pointers.get(0), sample);
    Fields other = point(pointers.get(1), sample);
    return Math.hypot(
        one.number("x", 0) - other.number("x", 0), one.number("y", 0) - other.number("y", 0));
  }

  private static void checkPlan(Fields plan) {
    List<Fields> pointers = plan.objects("pointers");
    String intent = plan.text("intent");
    if (plan.text("topology").equals("single")) {
      check(
          pointers.size() == 1 && List.of("fling", "pan").contains(intent),
          "of one finger is a fling or a pan");
      check(
          List.of("endpoint-hold", "timed-pan").contains(plan.text("executionProfile", "")),
          "of one finger needs the executionProfile endpoint-hold or timed-pan");
    } else {
      check(
          plan.text("topology").equals("multi") && !plan.has("executionProfile"),
          "has the topology single, or else multi and no executionProfile");
      check(
          intent.equals("tap")
              ? pointers.size() >= 2 && pointers.size() <= 5
              : pointers.size() == 2
                  && List.of("pan", "pinch", "rotate", "transform").contains(intent),
          "has an intent that does not fit its fingers");
    }
    double duration = plan.number("durationMs", 0);
    check(duration >= 16 && duration <= MAX_MS, "takes from 16 to 10000 ms");
    List<Double> times = times(pointers.get(0));
    check(
        times.size() >= 2
            && times.get(0) == 0
            && times.get(times.size() - 1) == duration
            && IntStream.range(1, times.size()).allMatch(i -> times.get(i) > times.get(i - 1)),
        "needs samples whose offsets rise from 0 to durationMs");
    for (int i = 0; i < pointers.size(); i++) {
      Fields pointer = pointers.get(i);
      check(
          pointer.number("pointerId", -1) == i && times(pointer).equals(times),
          "needs pointers that count from 0 and share their offsets");
      for (Fields sample : pointer.objects("samples")) {
        check(isInside(sample.object("point"), plan.object("viewport")), "leaves its viewport");
      }
    }
    check(pointers.size() == 1 || span(pointers, 0) > 0, "needs fingers that start apart");
  }

  private static List<Double> times(Fields pointer) {
    return pointer.objects("samples").stream().map(sample -> sample.number("offsetMs", 0)).toList();
  }

  private static boolean isInside(Fields point, Fields viewport) {
    double x = point.number("x", 0) - viewport.number("x", 0);
    double y = point.number("y", 0) - viewport.number("y", 0);
    return x >= 0
        && y >= 0
        && x <= viewport.number("width", 0)
        && y <= viewport.number("height", 0);
  }

  private static void check(boolean holds, String rule) {
    if (!holds) {
      throw RefusalException.invalid("a gesturePlan " + rule);
    }
  }
}
