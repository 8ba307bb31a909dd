package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Node;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.app.RunningApp;
import dev.truetap.stub.internal.app.Screen;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runner's two ways of touching, and what a touch does to the device. A synthesized touch is
 * posted by the runner itself; any other goes through XCTest. Use it inside {@link
 * Simulator#change}.
 */
final class Touchscreen {
  private final Simulator device;
  private final RunnerLog log;
  private int mutedIssues;

  Touchscreen(Simulator device, RunnerLog log) {
    this.device = device;
    this.log = log;
  }

  /**
   * Posts a touch, and makes it through XCTest if posting reports a failure, though the first may
   * have landed. Returns the fields that tell of such a fallback; there are none without one.
   *
   * @param kind {@code tap}, {@code long-press} or {@code drag}
   */
  ObjectNode synthesize(String kind, FaultPlan faults, Runnable touch) {
    Fault failure = post(faults, touch);
    if (failure == null) {
      return Json.object();
    }
    throughXcTest(faults, touch);
    return Json.object()
        .put("gestureFallback", "xctest-coordinate-" + kind)
        .put("gestureFallbackMessage", failure.message())
        .put("gestureFallbackHint", "The touch was made again, through XCTest.");
  }

  /** Posts a touch for which the runner has no second way, so that a failure ends the command. */
  void synthesizeOrFail(FaultPlan faults, Runnable touch) {
    Fault failure = post(faults, touch);
    if (failure != null) {
      throw new RefusalException("UNSUPPORTED_OPERATION", failure.message());
    }
  }

  private static @Nullable Fault post(FaultPlan faults, Runnable touch) {
    Fault failure = faults.strike(Fault.Action.FALLBACK);
    if (failure == null || failure.landed()) {
      touch.run();
    }
    return failure;
  }

  /** Touches the app through XCTest, which first gets a system prompt out of its way. */
  void throughXcTest(FaultPlan faults, Runnable touch) {
    if (!isLost(faults)) {
      handleInterruption();
      touch.run();
    }
  }

  /** Whether XCTest fails to make this touch, in a way that the runner keeps out of its reply. */
  boolean isLost(FaultPlan faults) {
    Fault muted = faults.strike(Fault.Action.MUTED);
    if (muted != null) {
      muteIssue();
    }
    return muted != null && !muted.landed();
  }

  /** Logs an accessibility error that the runner does not count as a failure. */
  void muteIssue() {
    mutedIssues++;
    log.event(
        "AX_SNAPSHOT_ISSUE_SUPPRESSED count="
            + mutedIssues
            + " description=Failed to get matching snapshot: kAXErrorIllegalArgument");
  }

  /** XCTest may press any button. The stub takes the last, which grants what is asked for. */
  private void handleInterruption() {
    Screen screen = device.screen();
    List<Node> buttons = screen.alertButtons();
    if (screen.prompt() != null && !buttons.isEmpty()) {
      Node button = buttons.get(buttons.size() - 1);
      device.record("prompt", "").put("text", button.label()).put("by", "interruptionHandler");
      device.front().tap(button);
    }
  }

  /** A {@code tap}, {@code doubleTap} or {@code longPress} on whatever is at this point. */
  void touch(String kind, double x, double y) {
    RunningApp app = device.front();
    Screen screen = device.screen();
    Node hit = screen.hit(x, y);
    device
        .record(kind, hit == null ? "" : hit.id())
        .put("x", x)
        .put("y", y)
        .setAll(screen.identify(hit));
    if (hit == null) {
      return;
    }
    noteAnswer(screen, hit);
    if (kind.equals("longPress")) {
      app.longPress(hit);
    } else if (kind.equals("tap")) {
      app.tap(hit, y);
    } else if (!app.doubleTap(hit)) {
      app.tap(hit);
      Node second = device.screen().hit(x, y);
      if (second != null) {
        device.front().tap(second);
      }
    }
  }

  void tapCentre(Rect frame) {
    touch("tap", frame.midX(), frame.midY());
  }

  /** Records the answer to a system prompt, if this node is one of its buttons. */
  void noteAnswer(Screen screen, Node touched) {
    if (screen.prompt() != null && screen.alertButtons().contains(touched)) {
      device.record("prompt", "").put("text", touched.label());
    }
  }

  /** Moves two fingers about this point, until they are {@code scale} times as far apart. */
  void pinch(double x, double y, double scale) {
    ObjectNode effect = device.record("gesture", "").put("x", x).put("y", y).put("scale", scale);
    Node zoomed = device.screen().pinch(x, y, scale);
    effect.put("name", zoomed == null ? "" : zoomed.id());
  }

  /** Draws a finger from one point to another, and returns the record of it. */
  ObjectNode move(String kind, double x, double y, double x2, double y2) {
    Node list = device.front().drag(device.screen(), x, y, x2 - x, y2 - y);
    return device
        .record(kind, list == null ? "" : list.id())
        .put("x", x)
        .put("y", y)
        .put("x2", x2)
        .put("y2", y2);
  }
}
