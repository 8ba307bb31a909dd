package dev.truetap.stub.internal.device;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppSpec;
import dev.truetap.stub.internal.app.Dialog;
import dev.truetap.stub.internal.app.Platform;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.app.RunningApp;
import dev.truetap.stub.internal.app.Screen;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One simulated device. Its state is on disk, so it outlives any runner and is shared with simctl.
 * Use it only inside {@link #change}.
 */
public final class Simulator implements Closeable {
  /** The runner's own app, which gets the commands that name no other. */
  public static final String HOST_APP = "com.callstack.agentdevice.runner";

  private static final int VERSION = 1;

  /** Work on the device. */
  public interface Change<T> {
    T apply() throws IOException;
  }

  private final DeviceFolder folder;
  private final String mainApp;
  private final SharedFile file;
  private final EffectLog effects;
  private final InstalledApps installed;
  private final Settings settings;
  private final Map<String, RunningApp> running = new LinkedHashMap<>();
  private final List<ObjectNode> pending = new ArrayList<>();

  /** Null until the state has been read. */
  private byte @Nullable [] onDisk;

  private String foreground = "";
  private String orientation = "portrait";
  private String commandId = "";
  private @Nullable SystemPrompt prompt;

  /** Until when, in epoch milliseconds, snapshots come from the runner's private backend. */
  private long degradedUntil;

  /** Counts installs and changes of settings, so that another process sees each of them. */
  private long installs;

  public Simulator(DeviceFolder folder, String mainApp) throws IOException {
    this.folder = folder;
    this.mainApp = mainApp;
    this.file = new SharedFile(folder.processes());
    this.effects = new EffectLog(folder.effects());
    this.installed = new InstalledApps(folder);
    this.settings = new Settings(folder.settings());
  }

  /** Runs the work alone among threads and processes. Its effects are on disk on return. */
  public synchronized <T> T change(String causeId, Change<T> work) {
    try {
      FileLock lock = file.lock();
      try (lock) {
        load();
        commandId = causeId;
        try {
          return work.apply();
        } finally {
          save();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Notes a performed action, ahead of what the app makes of it. Details may be added. */
  public ObjectNode record(String kind, String name) {
    ObjectNode effect =
        Json.object().put("kind", kind).put("name", name).put("commandId", commandId);
    pending.add(effect);
    return effect;
  }

  public InstalledApps installed() {
    return installed;
  }

  public Settings settings() {
    return settings;
  }

  public Diagnostics diagnostics() {
    return new Diagnostics(folder);
  }

  /** An app file with the home screen's bundle id, such as a capture of it, is an app like any. */
  boolean isHomeScreen(String bundleId) {
    return bundleId.equals(Platform.HOME_SCREEN) && !installed.has(bundleId);
  }

  /** The home screen always runs. */
  public boolean isRunning(String bundleId) {
    return isHomeScreen(bundleId) || running.containsKey(bundleId);
  }

  public @Nullable RunningApp running(String bundleId) {
    return running.get(bundleId);
  }

  public boolean isInFront(String bundleId) {
    return running.containsKey(foreground) ? bundleId.equals(foreground) : isHomeScreen(bundleId);
  }

  /** The app on the display, or else the home screen. */
  public RunningApp front() {
    RunningApp app = running.get(foreground);
    if (app != null) {
      return app;
    }
    AppSpec home = AppSpec.blank(Platform.HOME_SCREEN, "");
    return RunningApp.launch(home, new AppPlatform(this, home), Json.object(), Map.of());
  }

  public Screen screen() {
    return withPrompt(front().screen(display()));
  }

  /** The screen as it would be with no sign-in page or payment sheet over the app. */
  public Screen screenBeneathSurface() {
    return withPrompt(front().ownScreen(display()));
  }

  private Screen withPrompt(Screen screen) {
    SystemPrompt shown = prompt;
    if (shown != null) {
      screen.cover(
          new Dialog(
              shown.title(), shown.message(), shown.buttons(), false, -1, i -> answer(shown, i)));
    }
    return screen;
  }

  private void answer(SystemPrompt shown, int button) {
    prompt = null;
    if (button == shown.buttons().size() - 1 && installed.has(shown.bundleId())) {
      try {
        activate(shown.bundleId()).open(shown.url());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Shows a system prompt over whatever is in front, until one of its buttons is tapped. */
  public void raisePrompt(String title, String message, List<String> buttons) {
    prompt = new SystemPrompt(title, message, List.copyOf(buttons), "", "");
  }

  /**
   * Gives a link to an installed app, after a system prompt if {@code confirm} or its app file asks
   * for one.
   */
  public void openUrl(String bundleId, String url, boolean confirm) throws IOException {
    AppSpec app = spec(bundleId);
    if (confirm || app.confirmLinks()) {
      prompt = SystemPrompt.beforeLink(app.name(), bundleId, url);
    } else {
      activate(bundleId).open(url);
    }
  }

  /** Makes snapshots come from the runner's private backend for this long; 0 ends that. */
  public void degradeSnapshots(long millis) {
    long now = System.currentTimeMillis();
    degradedUntil = millis == 0 ? 0 : now + Math.min(millis, Integer.MAX_VALUE);
  }

  public boolean snapshotsDegraded() {
    return System.currentTimeMillis() < degradedUntil;
  }

  /** The display is as large as the app in front says. */
  public Rect display() {
    Rect upright = front().spec().display();
    return orientation.startsWith("landscape")
        ? new Rect(0, 0, /* width= */ upright.height(), /* height= */ upright.width())
        : upright;
  }

  public void rotate(String newOrientation) {
    orientation = newOrientation;
  }

  /** Brings an installed app to the front, launching it if need be. */
  public RunningApp activate(String bundleId) throws IOException {
    return activate(bundleId, Map.of());
  }

  /** The same, with the variables of arguments and an environment, which only a launch takes. */
  public RunningApp activate(String bundleId, Map<String, String> given) throws IOException {
    if (isHomeScreen(bundleId)) {
      goHome();
      return front();
    }
    RunningApp app = running.get(bundleId);
    if (app == null) {
      AppSpec spec = spec(bundleId);
      app = RunningApp.launch(spec, new AppPlatform(this, spec), installed.data(bundleId), given);
      running.put(bundleId, app);
    }
    foreground = bundleId;
    return app;
  }

  public void goHome() {
    foreground = "";
  }

  /** Returns whether the app was running. */
  public boolean terminate(String bundleId) {
    return running.remove(bundleId) != null;
  }

  /** Installs or updates an app, which stops it and keeps its data. */
  public void install(String bundleId, byte[] appFile) throws IOException {
    terminate(bundleId);
    installed.add(bundleId, appFile);
    installs++;
  }

  /** Removes an app with its data and its permissions. As on iOS, its keychain items stay. */
  public void uninstall(String bundleId) throws IOException {
    terminate(bundleId);
    settings.forgetPermissions(bundleId);
    installed.remove(bundleId);
    installs++;
  }

  /** Leaves only Apple's apps, with no data, no settings and no log. */
  public void erase() throws IOException {
    for (String bundleId : installed.bundleIds()) {
      if (!InstalledApps.isSystem(bundleId)) {
        uninstall(bundleId);
      }
    }
    clearDataAndSettings();
    Files.deleteIfExists(folder.log());
  }

  private void clearDataAndSettings() throws IOException {
    running.clear();
    settings.clear();
    orientation = "portrait";
    prompt = null;
    degradedUntil = 0;
    for (String bundleId : installed.bundleIds()) {
      installed.clearData(bundleId);
    }
  }

  /** Empties the settings and every app's data, and leaves the main app on its first screen. */
  public boolean reset() throws IOException {
    clearDataAndSettings();
    if (!installed.has(mainApp)) {
      return false;
    }
    activate(mainApp);
    return true;
  }

  private AppSpec spec(String bundleId) throws IOException {
    return bundleId.equals(HOST_APP)
        ? AppSpec.blank(HOST_APP, "AgentDeviceRunner")
        : installed.spec(bundleId);
  }

  private void load() throws IOException {
    byte[] bytes = file.readFrom(0);
    if (Arrays.equals(bytes, onDisk)) {
      return;
    }
    Fields state = parse(bytes);
    foreground = state.text("foreground", "");
    orientation = state.text("orientation", "portrait");
    installs = state.raw("installs").asLong();
    degradedUntil = state.raw("degradedUntil").asLong();
    prompt = state.has("prompt") ? SystemPrompt.read(state.object("prompt")) : null;
    settings.load();
    running.clear();
    for (Map.Entry<String, JsonNode> app : state.raw("running").properties()) {
      if (app.getKey().equals(HOST_APP) || installed.has(app.getKey())) {
        AppSpec spec = spec(app.getKey());
        running.put(
            app.getKey(), RunningApp.resume(spec, new AppPlatform(this, spec), app.getValue()));
      }
    }
    onDisk = bytes;
  }

  private Fields parse(byte[] bytes) {
    try {
      Fields state =
          Fields.parse(
              bytes.length > 0 ? bytes : Json.bytes(Json.object().put("version", VERSION)));
      state.requireVersion(VERSION);
      return state;
    } catch (BadInputException e) {
      throw new BadInputException(e.getMessage() + " (empty the file to stop all apps)")
          .in(folder.processes());
    }
  }

  private void save() throws IOException {
    if (settings.save()) {
      installs++;
    }
    ObjectNode state =
        Json.object()
            .put("version", VERSION)
            .put("installs", installs)
            .put("foreground", foreground)
            .put("orientation", orientation)
            .put("degradedUntil", degradedUntil);
    if (prompt != null) {
      state.set("prompt", prompt.toJson());
    }
    ObjectNode apps = state.putObject("running");
    for (RunningApp app : List.copyOf(running.values())) {
      String bundleId = app.spec().bundleId();
      for (RunningApp.Effect effect : app.takeEffects()) {
        ObjectNode line = record("app", effect.name());
        if (!effect.text().isEmpty()) {
          line.put("text", effect.text());
        }
      }
      ObjectNode data = app.takeChangedData();
      if (data != null) {
        installed.store(bundleId, data);
      }
      if (app.hasExited()) {
        terminate(bundleId);
      } else {
        apps.set(bundleId, app.toJson());
      }
    }
    while (!pending.isEmpty()) {
      effects.append(pending.remove(0));
    }
    byte[] json = Json.bytes(state);
    if (!Arrays.equals(json, onDisk)) {
      file.replace(json);
      onDisk = json;
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      effects.close();
    }
  }
}
