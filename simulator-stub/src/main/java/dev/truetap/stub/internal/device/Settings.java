package dev.truetap.stub.internal.device;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Permission;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** What a device keeps apart from its apps. It outlives a shutdown, and goes at an erase. */
public final class Settings {
  private static final int VERSION = 1;

  private final Path file;
  private ObjectNode values = Json.object();
  private boolean changed;

  Settings(Path file) {
    this.file = file;
  }

  void load() throws IOException {
    values = Json.object();
    if (Files.exists(file)) {
      try {
        Fields saved = Fields.parse(WholeFiles.stored(file));
        saved.requireVersion(VERSION);
        saved.names().forEach(name -> values.set(name, saved.raw(name)));
      } catch (BadInputException e) {
        throw e.in(file);
      }
    }
  }

  /** Returns whether anything had changed. */
  boolean save() throws IOException {
    if (!changed) {
      return false;
    }
    try (SharedFile shared = new SharedFile(file)) {
      shared.replace(Json.bytes(values.put("version", VERSION)));
    }
    changed = false;
    return true;
  }

  private ObjectNode edit() {
    changed = true;
    return values;
  }

  void clear() {
    edit().removeAll();
  }

  /** {@code light} or {@code dark}. */
  public String appearance() {
    return values.path("appearance").asText("light");
  }

  public void setAppearance(String appearance) {
    edit().put("appearance", appearance);
  }

  public String pasteboard() {
    return values.path("pasteboard").asText();
  }

  public void setPasteboard(String text) {
    edit().put("pasteboard", text);
  }

  /** How many photos, videos and contacts have been added. */
  public long media() {
    return values.path("media").asLong();
  }

  public void addMedia(int count) {
    edit().put("media", media() + count);
  }

  public boolean hasBiometrics() {
    return values.path("biometrics").asBoolean();
  }

  public void setBiometrics(boolean enrolled) {
    edit().put("biometrics", enrolled);
  }

  /** The values that override the status bar, as one line of text. */
  public String statusBar() {
    StringJoiner line = new StringJoiner("  ");
    values.path("statusBar").forEach(value -> line.add(value.asText()));
    return line.toString();
  }

  public void overrideStatusBar(Map<String, String> overrides) {
    overrides.forEach(edit().withObjectProperty("statusBar")::put);
  }

  public void clearStatusBar() {
    edit().remove("statusBar");
  }

  /** Where the device is now, as {@code latitude,longitude}; empty if no location is set. */
  public String location() {
    JsonNode route = values.path("route");
    List<Waypoint> waypoints = new ArrayList<>();
    for (JsonNode point : route.path("waypoints")) {
      waypoints.add(new Waypoint(point.path(0).asDouble(), point.path(1).asDouble()));
    }
    double seconds = (double) (System.currentTimeMillis() - route.path("since").asLong()) / 1000;
    return waypoints.isEmpty()
        ? ""
        : Waypoint.along(waypoints, seconds * route.path("speed").asDouble()).toString();
  }

  /** Sets out now, at this many metres a second. One waypoint is a fixed location. */
  public void travel(List<Waypoint> waypoints, double speed) {
    ArrayNode points =
        edit()
            .putObject("route")
            .put("since", System.currentTimeMillis())
            .put("speed", speed)
            .putArray("waypoints");
    waypoints.forEach(point -> points.addArray().add(point.latitude()).add(point.longitude()));
  }

  /** Whether the app has the permission; empty until that has been decided. */
  public Optional<Boolean> decision(String bundleId, Permission permission) {
    return item("permissions", bundleId, permission.word()).map(JsonNode::asBoolean);
  }

  public void decide(String bundleId, Permission permission, boolean granted) {
    section("permissions", bundleId).put(permission.word(), granted);
  }

  public void forget(String bundleId, Permission permission) {
    section("permissions", bundleId).remove(permission.word());
  }

  void forgetPermissions(String bundleId) {
    section("permissions", bundleId).removeAll();
  }

  Optional<String> keychainItem(String bundleId, String name) {
    return item("keychain", bundleId, name).map(JsonNode::asText);
  }

  void storeInKeychain(String bundleId, String name, String value) {
    section("keychain", bundleId).put(name, value);
  }

  public void clearKeychain() {
    edit().remove("keychain");
  }

  private Optional<JsonNode> item(String section, String bundleId, String name) {
    return Optional.ofNullable(values.path(section).path(bundleId).get(name));
  }

  private ObjectNode section(String section, String bundleId) {
    return edit().withObjectProperty(section).withObjectProperty(bundleId);
  }
}
