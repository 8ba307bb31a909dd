package dev.truetap.stub.internal.tool;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppReader;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.device.StubFolder;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The simctl subcommands that change apps. The script has checked the device and the arity. */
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
  }

  private final StubFolder stub;
  private final Simulator device;

  Simctl(StubFolder stub, Simulator device) {
    this.stub = stub;
    this.device = device;
  }

  Outcome run(String command, List<String> arguments) throws IOException {
    String subject = arguments.get(0);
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
      default -> {
        addArguments(device.record(command, ""), arguments);
        yield Outcome.DONE;
      }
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
    device.activate(bundleId);
    // The app is no process. This pid is above any system's range, so no signal can go astray.
    return new Outcome(0, bundleId + ": 99999999");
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
      return Installer.readApp(Files.isDirectory(bundle) ? bundle.resolve("app.json") : bundle);
    }
    String bundleId = PropertyLists.text(PropertyLists.read(info), "CFBundleIdentifier");
    if (device.installed().has(bundleId)) {
      return device.installed().appFile(bundleId);
    }
    if (bundleId.equals(stub.bundleId())) {
      return Files.readAllBytes(stub.mainApp());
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
        if (owned) {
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
    device.goHome();
    return Outcome.DONE;
  }

  private Outcome done(String kind, String bundleId) {
    device.record(kind, "").put("bundleId", bundleId);
    return Outcome.DONE;
  }

  private static void addArguments(ObjectNode effect, List<String> arguments) {
    ArrayNode list = effect.putArray("arguments");
    arguments.forEach(list::add);
  }
}
