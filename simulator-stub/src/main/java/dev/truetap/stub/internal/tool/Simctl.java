package dev.truetap.stub.internal.tool;

import com.dd.plist.NSDictionary;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppReader;
import dev.truetap.stub.internal.app.AppSpec;
import dev.truetap.stub.internal.app.RunningApp;
import dev.truetap.stub.internal.device.Diagnostics;
import dev.truetap.stub.internal.device.InstalledApps;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.device.StubFolder;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The simctl subcommands that concern apps. The script has checked the device and the arity. */
final class Simctl {
  /** What the tool prints, on stderr unless it succeeded, and exits with. */
  record Outcome(int status, String text) {
    static final Outcome DONE = new Outcome(0, "");

    static Outcome failure(int status, String domain, int code, String cause) {
      return new Outcome(
          status,
          "An error was encountered processing the command (domain="
              + domain
              + ", code="
              + code
              + "):\n"
              + cause);
    }

    static Outcome posix(int errno, String cause) {
      return failure(errno, "NSPOSIXErrorDomain", errno, cause);
    }

    static Outcome usage(String form) {
      return new Outcome(117, "Usage: simctl " + form);
    }
  }

  private static final String CHILD_PREFIX = "SIMCTL_CHILD_";
  private static final int MAX_PUSH_BYTES = 4096;
  private static final String PUSH_RULE = "The payload needs an aps key, and at most 4096 bytes.";

  private final StubFolder stub;
  private final Simulator device;
  private final byte[] input;

  Simctl(StubFolder stub, Simulator device, byte[] input) {
    this.input = input;
    this.stub = stub;
    this.device = device;
  }

  Outcome run(String command, List<String> arguments) throws IOException {
    String subject = arguments.isEmpty() ? "" : arguments.get(0);
    return switch (command) {
      case "launch", "relaunch" ->
          launch(subject, command.equals("relaunch"), arguments.subList(1, arguments.size()));
      case "terminate" -> terminate(subject);
      case "install" -> install(Path.of(subject));
      case "uninstall" -> {
        device.uninstall(subject);
        yield done("uninstall", subject);
      }
      case "openurl", "confirmurl" -> openUrl(subject, command.equals("confirmurl"));
      case "listapps" -> listApps();
      case "push" -> push(subject, arguments.get(1));
      case "erase" -> {
        device.erase();
        device.record("erase", "");
        yield Outcome.DONE;
      }
      default -> new SimctlSettings(device, input).run(command, arguments);
    };
  }

  private Outcome launch(String bundleId, boolean afresh, List<String> arguments)
      throws IOException {
    if (!device.installed().has(bundleId)) {
      return Outcome.failure(
          4,
          "FBSOpenApplicationServiceErrorDomain",
          4,
          "Simulator device failed to launch " + bundleId + ".");
    }
    if (afresh) {
      device.terminate(bundleId);
    }
    addArguments(device.record("launch", "").put("bundleId", bundleId), arguments);
    device.activate(bundleId, launchVariables(arguments));
    return new Outcome(0, bundleId + ": " + Diagnostics.PID);
  }

  /** As UserDefaults does, an app takes the arguments {@code -name value} for a setting. */
  private static Map<String, String> launchVariables(List<String> arguments) {
    Map<String, String> given = new HashMap<>();
    for (int i = 0; i + 1 < arguments.size(); i++) {
      if (arguments.get(i).startsWith("-")) {
        given.put("arg." + arguments.get(i).substring(1), arguments.get(i + 1));
      }
    }
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.startsWith(CHILD_PREFIX)) {
                given.put("env." + name.substring(CHILD_PREFIX.length()), value);
              }
            });
    return given;
  }

  /** simctl prints an old-style property list, not JSON. */
  private Outcome listApps() throws IOException {
    NSDictionary apps = new NSDictionary();
    for (String bundleId : device.installed().bundleIds()) {
      AppSpec spec = device.installed().spec(bundleId);
      NSDictionary app = new NSDictionary();
      app.put("ApplicationType", InstalledApps.isSystem(bundleId) ? "System" : "User");
      app.put("CFBundleDisplayName", spec.name());
      app.put("CFBundleExecutable", Diagnostics.executable(spec));
      app.put("CFBundleIdentifier", bundleId);
      app.put("CFBundleVersion", "1");
      app.put("GroupContainers", new NSDictionary());
      app.put("Path", device.installed().bundle(bundleId).toString());
      apps.put(bundleId, app);
    }
    return new Outcome(0, apps.toASCIIPropertyList().strip());
  }

  /** Only an app in front is told of a notification, and the stub shows no banner for another. */
  private Outcome push(String bundleId, String file) throws IOException {
    if (!file.equals("-") && !Files.isRegularFile(Path.of(file))) {
      return Outcome.posix(2, "No such file or directory: " + file);
    }
    if (!file.equals("-") && Files.size(Path.of(file)) > MAX_PUSH_BYTES) {
      return Outcome.posix(22, PUSH_RULE);
    }
    byte[] bytes = file.equals("-") ? input : WholeFiles.given(Path.of(file));
    JsonNode payload;
    try {
      payload = Json.parse(bytes);
    } catch (BadInputException e) {
      return Outcome.posix(22, "The notification payload is not valid JSON.");
    }
    if (bytes.length > MAX_PUSH_BYTES || !payload.path("aps").isObject()) {
      return Outcome.posix(22, PUSH_RULE);
    }
    device.record("push", "").put("bundleId", bundleId).put("text", payload.toString());
    RunningApp app = device.running(bundleId);
    if (app != null && device.isInFront(bundleId)) {
      JsonNode alert = payload.at("/aps/alert");
      app.services()
          .receivePush(alert.path("title").asText(), alert.path("body").asText(alert.asText()));
    }
    return new Outcome(0, "Notification sent to '" + bundleId + "'");
  }

  private Outcome terminate(String bundleId) {
    if (!device.terminate(bundleId)) {
      return Outcome.posix(
          3, "Simulator device failed to terminate " + bundleId + ".\nfound nothing to terminate");
    }
    return done("terminate", bundleId);
  }

  private Outcome install(Path bundle) throws IOException {
    if (!Files.exists(bundle)) {
      return Outcome.posix(
          2, "Failed to install the requested application\nNo such file or directory: " + bundle);
    }
    try {
      byte[] app = appFile(bundle);
      String bundleId = AppReader.read(app, bundle).bundleId();
      device.install(bundleId, app);
      return done("install", bundleId);
    } catch (BadInputException e) {
      return Outcome.posix(22, "Failed to install the requested application\n" + e.getMessage());
    }
  }

  /** A real bundle cannot run here: it becomes the stub's app of that id, or a blank one. */
  private byte[] appFile(Path bundle) throws IOException {
    Path info = bundle.resolve("Info.plist");
    if (!Files.exists(info) || Files.exists(bundle.resolve("app.json"))) {
      return GivenApp.read(Files.isDirectory(bundle) ? bundle.resolve("app.json") : bundle)
          .appFile();
    }
    String bundleId = PropertyLists.text(PropertyLists.read(info), "CFBundleIdentifier");
    if (device.installed().has(bundleId)) {
      return device.installed().appFile(bundleId);
    }
    if (bundleId.equals(stub.bundleId())) {
      return WholeFiles.stored(stub.mainApp());
    }
    ObjectNode blank = Json.object().put("version", 1).put("bundleId", bundleId);
    blank.putObject("screens").putObject("main").put("title", bundleId);
    return Json.bytes(blank);
  }

  private Outcome openUrl(String url, boolean confirm) throws IOException {
    String scheme = url.substring(0, url.indexOf(':') + 1);
    boolean web = scheme.equalsIgnoreCase("http:") || scheme.equalsIgnoreCase("https:");
    for (String bundleId : device.installed().bundleIds()) {
      for (String known : device.installed().spec(bundleId).urls().keySet()) {
        // An app owns a scheme of its own, but of the web only the links that it lists.
        boolean owned = web ? url.startsWith(known) : !scheme.isEmpty() && known.startsWith(scheme);
        if (owned && !bundleId.equals(Installer.SAFARI)) {
          device.record("openurl", "").put("text", url).put("bundleId", bundleId);
          device.openUrl(bundleId, url, confirm);
          return Outcome.DONE;
        }
      }
    }
    if (!web) {
      return Outcome.failure(
          194, "NSOSStatusErrorDomain", -10814, "Simulator device failed to open " + url + ".");
    }
    device.record("openurl", "").put("text", url);
    if (!device.installed().has(Installer.SAFARI)) {
      // A folder from an earlier release has none.
      device.install(Installer.SAFARI, Installer.resource("safari.json"));
    }
    device.activate(Installer.SAFARI).open(url);
    return Outcome.DONE;
  }

  private Outcome done(String kind, String bundleId) {
    device.record(kind, "").put("bundleId", bundleId);
    return Outcome.DONE;
  }

  static void addArguments(ObjectNode effect, List<String> arguments) {
    ArrayNode list = effect.putArray("arguments");
    arguments.forEach(list::add);
  }
}
