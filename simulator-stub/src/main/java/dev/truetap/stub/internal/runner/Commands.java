package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.device.DeviceFolder;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Carries out each queued command on the device. Only the main thread calls it. */
final class Commands {
  private static final Set<String> LEAVE_APP_ALONE =
      Set.of(
          "screenshot",
          "appState",
          "alert",
          "actionButton",
          "volumeUp",
          "volumeDown",
          "pasteboardWrite",
          "recordStop",
          "terminate",
          "targetReset",
          "shutdown");
  private static final List<String> ORIENTATIONS =
      List.of("portrait", "portrait-upside-down", "landscape-left", "landscape-right");

  private final Simulator device;
  private final Reads reads;
  private final Touchscreen touchscreen;
  private final Touches touches;
  private final Gestures gestures;
  private final Typing typing;
  private final Alerts alerts;
  private final Navigation navigation;

  /** The app that the last command named. */
  private String target = "";

  private boolean recording;

  Commands(Simulator device, DeviceFolder folder, RunnerLog log) {
    this.device = device;
    this.reads = new Reads(device, folder);
    this.touchscreen = new Touchscreen(device, log);
    this.touches = new Touches(device, touchscreen);
    this.gestures = new Gestures(device, touchscreen);
    this.typing = new Typing(device, touchscreen);
    this.alerts = new Alerts(device, touchscreen, log);
    this.navigation = new Navigation(device, touchscreen);
  }

  Reply run(Command command, FaultPlan faults) {
    raisePrompts(command, faults, true);
    try {
      ObjectNode activation = device.change(command.id(), () -> bringToFront(command));
      // Those that take time leave the device free meanwhile, as simctl would find it.
      ObjectNode data =
          switch (command.name()) {
            case "longPress" -> touches.longPress(command, faults);
            case "sequence" -> touches.sequence(command, faults);
            case "type" -> typing.type(command, faults);
            case "alert" -> alerts.run(command, faults);
            default -> device.change(command.id(), () -> instant(command, faults));
          };
      return Reply.of(data.setAll(activation));
    } catch (RefusalException e) {
      return e.reply();
    } finally {
      raisePrompts(command, faults, false);
    }
  }

  private void raisePrompts(Command command, FaultPlan faults, boolean beforeEffect) {
    for (Fault fault : faults.faults()) {
      if (fault.action() == Fault.Action.PROMPT && fault.isBeforeEffect() == beforeEffect) {
        device.change(command.id(), () -> fault.raisePromptOn(device));
        faults.fire(fault);
      }
    }
  }

  /** Returns what the reply has to say about it. */
  private ObjectNode bringToFront(Command command) throws IOException {
    ObjectNode facts = Json.object();
    String bundleId = command.bundleId();
    if (command.is("snapshot") && command.fields().flag("observeOnly", false)) {
      if (!device.isInFront(bundleId)) {
        throw new RefusalException("OBSERVATION_UNAVAILABLE", "the app is not in the foreground");
      }
      return facts;
    }
    boolean toPrompt = command.isPointTap() && device.screen().prompt() != null;
    if (toPrompt || LEAVE_APP_ALONE.contains(command.name())) {
      return facts;
    }
    if (bundleId.isEmpty()) {
      // Only a tap at a point stays with the app of the last command.
      if (!command.isPointTap() || !device.isInFront(target)) {
        target = "";
        device.activate(Simulator.HOST_APP);
      }
      return facts;
    }
    boolean running = device.isRunning(bundleId);
    if (!running && command.isReadOnly()) {
      throw new RefusalException("APP_NOT_RUNNING", "app '" + bundleId + "' is not running");
    }
    if (!running && !device.installed().has(bundleId)) {
      throw new RefusalException("", "app '" + bundleId + "' is not available");
    }
    if (!device.isInFront(bundleId)) {
      facts
          .putObject("targetActivation")
          .put("reason", target.equals(bundleId) ? "stale_target" : "bundle_changed")
          .put("priorState", running ? 3 : 1);
      device.activate(bundleId);
    }
    target = bundleId;
    return facts;
  }

  private ObjectNode instant(Command command, FaultPlan faults) throws IOException {
    if (device.snapshotsDegraded() && (command.is("querySelector") || command.is("findText"))) {
      // XCTest's queries still fail. The runner mutes that, so it seems that nothing matched.
      touchscreen.muteIssue();
      ObjectNode nothing = Json.object().put("found", false);
      return command.is("findText") ? nothing : nothing.set("nodes", Json.array());
    }
    return switch (command.name()) {
      case "snapshot" -> reads.snapshot(command);
      case "querySelector" -> reads.querySelector(command);
      case "findText" -> reads.findText(command);
      case "readText" -> reads.readText(command);
      case "screenshot" -> reads.screenshot(command);
      case "gestureViewport" -> reads.gestureViewport();
      case "appState" -> reads.appState(command);
      case "tap" -> touches.tap(command, faults);
      case "drag" -> gestures.drag(command, faults);
      case "scroll" -> gestures.scroll(command, faults);
      case "gesture" -> gestures.gesture(command, faults);
      case "keyboardDismiss" -> typing.dismissKeyboard();
      case "keyboardReturn" -> typing.pressReturn();
      case "backInApp" -> navigation.backInApp();
      case "backSystem" -> navigation.backSystem();
      case "rotate" -> rotate(command);
      case "recordStart", "recordStop" -> recordScreen(command);
      case "pasteboardWrite" -> pasteboardWrite(command);
      case "activate", "terminate" -> lifecycle(command);
      case "home", "appSwitcher" -> {
        device.goHome();
        yield done(command);
      }
      case "targetReset" -> {
        target = "";
        device.degradeSnapshots(0);
        yield done(command).put("message", "target reset");
      }
      case "actionButton", "shutdown" -> done(command);
      case "swipe" -> throw new RefusalException("", "swipe is only supported on tvOS");
      case "mouseClick", "desktopScroll" ->
          throw new RefusalException("", command.name() + " is only supported on macOS");
      default ->
          throw new RefusalException(
              "UNSUPPORTED_OPERATION", command.name() + " does not work on an iOS simulator");
    };
  }

  private ObjectNode done(Command command) {
    device.record(command.name(), "");
    return Reply.message(command.name());
  }

  private ObjectNode rotate(Command command) {
    command.require("orientation");
    String orientation = command.fields().text("orientation").strip();
    if (!ORIENTATIONS.contains(orientation)) {
      throw new RefusalException(
          "", "orientation must be one of " + String.join(", ", ORIENTATIONS));
    }
    device.rotate(orientation);
    device.record("rotate", "").put("text", orientation);
    return Reply.message("rotate").put("orientation", orientation);
  }

  private ObjectNode recordScreen(Command command) {
    boolean start = command.is("recordStart");
    if (start) {
      command.require("outPath", "appBundleId");
      double fps = command.fields().number("fps", 15);
      if (recording || fps < 1 || fps > 120) {
        throw new RefusalException(
            "", recording ? "recording already in progress" : "fps must be from 1 to 120");
      }
    }
    String stopped = recording ? "recording stopped" : "recording already stopped";
    recording = start;
    return done(command).put("message", start ? "recording started" : stopped);
  }

  private ObjectNode pasteboardWrite(Command command) {
    if (!command.fields().has("text")) {
      throw RefusalException.invalid("pasteboardWrite requires text");
    }
    device.settings().setPasteboard(command.fields().text("text"));
    device.record("pasteboardWrite", "").put("text", command.fields().text("text"));
    return Reply.message("pasteboard written");
  }

  private ObjectNode lifecycle(Command command) {
    if (command.bundleId().isEmpty()) {
      throw new RefusalException("", command.name() + " requires appBundleId");
    }
    if (command.is("terminate")) {
      device.terminate(command.bundleId());
    }
    device.record(command.name(), "").put("bundleId", command.bundleId());
    return Reply.message("app " + command.name() + "d");
  }
}
