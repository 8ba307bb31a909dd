package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Node;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.app.Screen;
import dev.truetap.stub.internal.app.Screenshot;
import dev.truetap.stub.internal.app.Snapshot;
import dev.truetap.stub.internal.device.DeviceFolder;
import dev.truetap.stub.internal.device.Settings;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;

/** The commands that look and do not touch. */
final class Reads {
  private final Simulator device;
  private final DeviceFolder folder;

  Reads(Simulator device, DeviceFolder folder) {
    this.device = device;
    this.folder = folder;
  }

  ObjectNode snapshot(Command command) {
    Fields fields = command.fields();
    boolean observing = fields.flag("observeOnly", false);
    boolean degraded =
        device.snapshotsDegraded() || fields.raw("preferredBackend").asText().equals("private-ax");
    // On iOS the runner makes nothing of interactiveOnly: its own client does that filtering.
    Snapshot snapshot =
        new Snapshot(
            fields.flag("raw", false),
            (long) fields.number("depth", Integer.MAX_VALUE),
            fields.text("scope", "").strip(),
            degraded);
    ObjectNode data = snapshot.of(observing ? device.screenBeneathSurface() : device.screen());
    if (observing) {
      data.putObject("observation")
          .put("mode", "observe-only")
          .put("activationPerformed", false)
          .put("appState", "runningForeground")
          .put("appStateSource", "xcuiapplication-state");
    }
    return data;
  }

  ObjectNode querySelector(Command command) {
    command.require("selectorKey", "selectorValue");
    Screen screen = device.screen();
    List<Node> matches =
        screen
            .select(command.fields().text("selectorKey"), command.fields().text("selectorValue"))
            .stream()
            .filter(screen::isReachable)
            .limit(2)
            .toList();
    if (matches.size() > 1) {
      throw new RefusalException("AMBIGUOUS_MATCH", "selector matched multiple elements");
    }
    ObjectNode data = Json.object().put("found", !matches.isEmpty());
    ArrayNode nodes = data.putArray("nodes");
    for (Node match : matches) {
      nodes.add(Snapshot.single(match));
      if (!match.text().isEmpty()) {
        data.put("text", match.text());
      }
    }
    return data;
  }

  ObjectNode findText(Command command) {
    command.require("text");
    return Json.object().put("found", device.screen().contains(command.fields().text("text")));
  }

  ObjectNode readText(Command command) {
    command.require("x", "y");
    Node node = device.screen().textAt(command.number("x"), command.number("y"));
    if (node == null) {
      throw new RefusalException("", "readText did not resolve text");
    }
    return Json.object().put("text", node.text());
  }

  ObjectNode screenshot(Command command) throws IOException {
    Screen screen = device.screen();
    Settings settings = device.settings();
    byte[] png = Screenshot.png(screen, settings.appearance().equals("dark"), settings.statusBar());
    ObjectNode data = Json.object();
    if (command.fields().flag("inlineScreenshot", false)) {
      data.put("imageBase64", Base64.getEncoder().encodeToString(png));
    } else {
      String name = "screenshot-" + System.currentTimeMillis() + ".png";
      Files.write(Files.createDirectories(folder.scratch()).resolve(name), png);
      data.put("message", "tmp/" + name);
    }
    data.putObject("screenshotMetadata")
        .put("displayID", 1)
        .put("pixelWidth", device.display().width() * screen.scale())
        .put("pixelHeight", device.display().height() * screen.scale())
        .put("pixelsPerPoint", screen.scale());
    return data;
  }

  /**
   * As in the real runner, {@code x2} and {@code y2} are a size and not a corner. It ends above the
   * keyboard, unless that would leave less than a quarter of the display.
   */
  ObjectNode gestureViewport() {
    Rect display = device.display();
    Node keyboard = device.screen().keyboard();
    double free = keyboard == null ? display.height() : keyboard.rect().y();
    return Reply.message("gestureViewport")
        .put("x", display.x())
        .put("y", display.y())
        .put("x2", display.width())
        .put("y2", free < display.height() / 4 ? display.height() : free);
  }

  ObjectNode appState(Command command) {
    String bundleId = command.bundleId();
    if (bundleId.isEmpty()) {
      throw RefusalException.invalid("appState requires appBundleId");
    }
    String running = device.isInFront(bundleId) ? "runningForeground" : "runningBackground";
    return Json.object()
        .put("applicationState", device.isRunning(bundleId) ? running : "notRunning");
  }
}
