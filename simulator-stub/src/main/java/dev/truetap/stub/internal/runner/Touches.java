package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Node;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.app.Screen;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import java.util.List;

/** The commands that tap and press. A touch at a point checks nothing. */
final class Touches {
  private static final List<String> STEP_KINDS = List.of("tap", "doubleTap", "longPress");
  private static final int MAX_STEPS = 20;
  private static final double MAX_STEP_MS = 10_000;
  private static final double LONG_PRESS_MS = 800;

  private final Simulator device;
  private final Touchscreen touchscreen;

  Touches(Simulator device, Touchscreen touchscreen) {
    this.device = device;
    this.touchscreen = touchscreen;
  }

  ObjectNode tap(Command command, FaultPlan faults) {
    Fields fields = command.fields();
    if (fields.has("selectorKey") && fields.has("selectorValue")) {
      return tapSelector(command, faults);
    }
    if (!command.hasPoint()) {
      throw new RefusalException("", "tap requires a selector or x/y");
    }
    double x = command.number("x");
    double y = command.number("y");
    ObjectNode place = Gestures.at(x, y, Gestures.aboveKeyboard(device));
    ObjectNode data = Gestures.done("tapped");
    Node prompt = device.screen().prompt();
    if (!command.isSynthesized(0)
        && command.isPointTap()
        && prompt != null
        && holds(prompt.rect(), x, y)) {
      // The prompt is what XCTest is aiming at, so it is no interruption.
      if (!touchscreen.isLost(faults)) {
        touchscreen.touch("tap", x, y);
      }
      return data.setAll(place);
    }
    ObjectNode fallback = touch("tap", command.isSynthesized(0), x, y, faults);
    // A synthesized tap that went well does not say where it was.
    boolean placed = !command.isSynthesized(0) || !fallback.isEmpty();
    return placed ? data.<ObjectNode>setAll(place).setAll(fallback) : data;
  }

  private ObjectNode tapSelector(Command command, FaultPlan faults) {
    Screen screen = device.screen();
    List<Node> matches = matches(screen, command);
    if (matches.size() > 1) {
      throw new RefusalException("AMBIGUOUS_MATCH", "selector matched multiple elements");
    }
    if (matches.isEmpty() || !screen.isReachable(matches.get(0))) {
      throw new RefusalException("ELEMENT_NOT_FOUND", "element not found");
    }
    // The centre of the whole frame, whatever covers that point.
    double x = matches.get(0).rect().midX();
    double y = matches.get(0).rect().midY();
    if (!holds(device.display(), x, y)) {
      throw new RefusalException("ELEMENT_OFFSCREEN", "the element's centre is off the screen");
    }
    ObjectNode data =
        Gestures.done("tapped").setAll(Gestures.at(x, y, Gestures.aboveKeyboard(device)));
    data.setAll(touch("tap", command.isSynthesized(0), x, y, faults));
    if (matches.get(0).isField()) {
      tapAgainUnlessFocused(command);
    }
    return data;
  }

  /** The runner taps a field again if it has not taken the focus, and its reply does not say so. */
  private void tapAgainUnlessFocused(Command command) {
    Screen screen = device.screen();
    List<Node> matches = matches(screen, command);
    if (matches.size() == 1 && !matches.get(0).equals(screen.focused())) {
      touchscreen.throughXcTest(FaultPlan.NONE, () -> touchscreen.tapCentre(matches.get(0).rect()));
    }
  }

  private List<Node> matches(Screen screen, Command command) {
    if (device.snapshotsDegraded()) {
      touchscreen.muteIssue();
      return List.of();
    }
    Fields fields = command.fields();
    return screen.select(fields.text("selectorKey"), fields.text("selectorValue"));
  }

  private static boolean holds(Rect frame, double x, double y) {
    return Math.abs(x - frame.midX()) <= frame.width() / 2
        && Math.abs(y - frame.midY()) <= frame.height() / 2;
  }

  ObjectNode longPress(Command command, FaultPlan faults) {
    command.require("x", "y");
    double x = command.number("x");
    double y = command.number("y");
    ObjectNode data = Gestures.done("long pressed");
    data.setAll(device.change(command.id(), () -> Gestures.at(x, y, device.display())));
    data.setAll(device.change(command.id(), () -> touch("longPress", true, x, y, faults)));
    Pause.millis(command.fields().number("durationMs", LONG_PRESS_MS));
    return data.put("gestureEndUptimeMs", Pause.uptimeMs());
  }

  /** A sequence that fails midway is still ok: only its data tells. Nothing tells of a fallback. */
  ObjectNode sequence(Command command, FaultPlan faults) {
    List<Fields> steps = checkedSteps(command);
    ObjectNode data = Gestures.done("sequence");
    Rect reference = device.change(command.id(), () -> Gestures.aboveKeyboard(device));
    data.setAll(Gestures.at(steps.get(0).number("x", 0), steps.get(0).number("y", 0), reference));
    ArrayNode results = data.put("completedSteps", 0).putArray("sequenceResults");
    for (Fields step : steps) {
      int index = results.size();
      String kind = step.text("kind");
      FaultPlan own = faults.atStep(index);
      Fault failure = own.strike(Fault.Action.FAIL_STEP);
      ObjectNode result = results.addObject().put("ok", failure == null).put("kind", kind);
      result.put("gestureStartUptimeMs", Pause.uptimeMs());
      if (failure != null) {
        result
            .put("gestureEndUptimeMs", Pause.uptimeMs())
            .put("errorCode", failure.code().isEmpty() ? "UNSUPPORTED_OPERATION" : failure.code())
            .put("errorMessage", failure.message());
        return data.put("failedStepIndex", index);
      }
      boolean synthesized = command.isSynthesized(index);
      device.change(
          command.id(),
          () -> touch(kind, synthesized, step.number("x", 0), step.number("y", 0), own));
      if (kind.equals("longPress")) {
        Pause.millis(Math.min(MAX_STEP_MS, step.number("durationMs", LONG_PRESS_MS)));
      }
      result.put("gestureEndUptimeMs", Pause.uptimeMs());
      data.put("completedSteps", index + 1).put("gestureEndUptimeMs", Pause.uptimeMs());
      Pause.millis(Math.min(MAX_STEP_MS, step.number("pauseMs", 0)));
    }
    return data;
  }

  private static List<Fields> checkedSteps(Command command) {
    List<Fields> steps = command.fields().objects("steps");
    if (steps.isEmpty() || steps.size() > MAX_STEPS) {
      throw RefusalException.invalid(
          "sequence takes 1 to " + MAX_STEPS + " steps, not " + steps.size());
    }
    for (Fields step : steps) {
      if (!STEP_KINDS.contains(step.text("kind")) || !step.has("x") || !step.has("y")) {
        throw RefusalException.invalid(step.path() + " needs x, y and a kind out of " + STEP_KINDS);
      }
    }
    return steps;
  }

  /** Returns the fields that tell of a fallback, if there was one. */
  private ObjectNode touch(String kind, boolean synthesized, double x, double y, FaultPlan faults) {
    Runnable touch = () -> touchscreen.touch(kind, x, y);
    if (synthesized) {
      return touchscreen.synthesize(kind.equals("tap") ? "tap" : "long-press", faults, touch);
    }
    touchscreen.throughXcTest(faults, touch);
    return Json.object();
  }
}
