package dev.truetap.stub.internal.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Permission;
import dev.truetap.stub.internal.app.RunningApp;
import dev.truetap.stub.internal.device.Settings;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.device.Waypoint;
import dev.truetap.stub.internal.tool.Simctl.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The simctl subcommands that concern the whole device, and the two programs that it spawns. */
final class SimctlSettings {
  private static final String ENROLLMENT = "com.apple.BiometricKit.enrollmentChanged";
  private static final String BIOMETRIC =
      "com\\.apple\\.BiometricKit_Sim\\.(pearl|fingerTouch)\\.(no)?match";
  private static final String MEDIA = "(?is).*\\.(png|jpe?g|gif|heic|tiff?|mov|mp4|m4v|vcf)";

  /** The values that each option of {@code status_bar override} takes. */
  private static final Map<String, String> STATUS_BAR =
      Map.of(
          "--time", ".+",
          "--dataNetwork", "hide|wifi|3g|4g|lte|lte-a|lte\\+|5g|5g\\+|5g-uwb|5g-uc",
          "--wifiMode", "searching|failed|active",
          "--wifiBars", "[0-3]",
          "--cellularMode", "notSupported|searching|failed|active",
          "--cellularBars", "[0-4]",
          "--operatorName", ".*",
          "--batteryState", "charging|charged|discharging",
          "--batteryLevel", "100|\\d\\d?");

  private final Simulator device;
  private final Settings settings;
  private final byte[] input;

  SimctlSettings(Simulator device, byte[] input) {
    this.device = device;
    this.settings = device.settings();
    this.input = input;
  }

  Outcome run(String command, List<String> arguments) throws IOException {
    if (command.equals("pbpaste")) {
      return new Outcome(0, settings.pasteboard());
    } else if (command.equals("log")) {
      return showLog(arguments);
    } else if (command.equals("ui") && arguments.equals(List.of("appearance"))) {
      return new Outcome(0, settings.appearance());
    }
    Outcome outcome =
        switch (command) {
          case "ui" -> setAppearance(arguments);
          case "privacy" -> privacy(arguments);
          case "keychain" -> keychain(arguments);
          case "location" -> location(arguments);
          case "status_bar" -> statusBar(arguments);
          case "addmedia" -> addMedia(arguments);
          case "notifyutil" -> notify(arguments);
          default -> new Outcome(1, "Unrecognized subcommand: " + command);
        };
    if (outcome.status() == 0) {
      ObjectNode effect = device.record(command, "").put("text", String.join(" ", arguments));
      Simctl.addArguments(effect, arguments);
    }
    return outcome;
  }

  private Outcome setAppearance(List<String> arguments) {
    if (!String.join(" ", arguments).matches("appearance (light|dark)")) {
      return Outcome.usage("ui <device> appearance [light | dark]");
    }
    settings.setAppearance(arguments.get(1));
    return Outcome.DONE;
  }

  private Outcome keychain(List<String> arguments) {
    if (!arguments.equals(List.of("reset"))) {
      return Outcome.usage("keychain <device> reset");
    }
    settings.clearKeychain();
    return Outcome.DONE;
  }

  private Outcome privacy(List<String> arguments) throws IOException {
    String action = arguments.get(0);
    boolean reset = action.equals("reset");
    if (!action.matches("grant|revoke|reset")
        || !(arguments.size() == 3 || (reset && arguments.size() == 2))) {
      return Outcome.usage("privacy <device> <action> <service> [<bundle identifier>]");
    }
    // simctl has no hold on notifications, not even under "all".
    String service =
        arguments.get(1).replaceFirst("^(location)-always$|^(contacts)-limited$", "$1$2");
    List<Permission> permissions =
        Stream.of(Permission.values())
            .filter(permission -> permission != Permission.NOTIFICATIONS)
            .filter(permission -> service.equals("all") || service.equals(permission.word()))
            .toList();
    if (permissions.isEmpty()) {
      return Outcome.posix(
          1, "Failed to " + (reset ? "reset" : "set") + " access\nOperation not permitted");
    }
    Optional<Boolean> decision = reset ? Optional.empty() : Optional.of(action.equals("grant"));
    for (String app :
        arguments.size() == 3 ? arguments.subList(2, 3) : device.installed().bundleIds()) {
      permissions.forEach(permission -> decide(app, permission, decision));
    }
    return Outcome.DONE;
  }

  /** iOS ends a running app when a permission that it uses changes, except for location. */
  private void decide(String bundleId, Permission permission, Optional<Boolean> decision) {
    RunningApp app = device.running(bundleId);
    if (app != null
        && permission != Permission.LOCATION
        && app.spec().services().permissions().containsKey(permission)
        && !settings.decision(bundleId, permission).equals(decision)) {
      device.terminate(bundleId);
    }
    decision.ifPresentOrElse(
        granted -> settings.decide(bundleId, permission, granted),
        () -> settings.forget(bundleId, permission));
  }

  private Outcome location(List<String> arguments) {
    String action = arguments.get(0);
    double speed = 20;
    List<String> pairs = new ArrayList<>();
    for (String word : arguments.subList(1, arguments.size())) {
      if (action.equals("start") && word.matches("--speed=\\d+(\\.\\d+)?")) {
        speed = Double.parseDouble(word.substring(word.indexOf('=') + 1));
      } else if (action.equals("start") && word.equals("-")) {
        pairs.addAll(new String(input, StandardCharsets.UTF_8).lines().toList());
      } else if (!word.matches("--(distance|interval)=\\d+(\\.\\d+)?")) {
        pairs.add(word);
      }
    }
    List<Waypoint> route = pairs.stream().flatMap(pair -> Waypoint.parse(pair).stream()).toList();
    boolean fits =
        switch (action) {
          case "clear" -> route.isEmpty();
          case "set" -> route.size() == 1;
          case "start" -> route.size() >= 2;
          default -> false;
        };
    if (!fits || route.size() != pairs.size()) {
      return Outcome.usage(
          "location <device> clear | set <lat>,<lon> | start [--speed=<m/s>] <lat>,<lon>...");
    }
    settings.travel(route, speed);
    return Outcome.DONE;
  }

  private Outcome statusBar(List<String> arguments) {
    if (arguments.equals(List.of("clear"))) {
      settings.clearStatusBar();
      return Outcome.DONE;
    }
    Map<String, String> overrides = new LinkedHashMap<>();
    boolean valid =
        arguments.get(0).equals("override") && arguments.size() > 1 && arguments.size() % 2 == 1;
    for (int i = 1; valid && i < arguments.size(); i += 2) {
      String values = STATUS_BAR.get(arguments.get(i));
      valid = values != null && arguments.get(i + 1).matches(values);
      overrides.put(arguments.get(i), arguments.get(i + 1));
    }
    if (!valid) {
      return Outcome.usage("status_bar <device> [clear | override <override arguments>]");
    }
    settings.overrideStatusBar(overrides);
    return Outcome.DONE;
  }

  /** The files before one that cannot be imported stay in the library. */
  private Outcome addMedia(List<String> files) {
    for (String file : files) {
      if (!Files.isRegularFile(Path.of(file))) {
        return Outcome.posix(2, "No such file or directory: " + file);
      }
      if (!file.matches(MEDIA)) {
        return Outcome.posix(22, "Failed to import '" + file + "': the file type is unsupported");
      }
      settings.addMedia(1);
    }
    return Outcome.DONE;
  }

  /** Like the real program, it posts any name, whether or not something listens for it. */
  private Outcome notify(List<String> arguments) {
    boolean state = settings.hasBiometrics();
    int next = 0;
    while (next < arguments.size()) {
      String option = arguments.get(next);
      int end = next + (option.equals("-s") ? 3 : 2);
      if (!option.matches("-[sp]") || end > arguments.size()) {
        return new Outcome(1, "usage: notifyutil [-s key state] [-p key]");
      }
      String name = arguments.get(next + 1);
      if (name.equals(ENROLLMENT) && option.equals("-s")) {
        state = !arguments.get(next + 2).equals("0");
      } else if (name.equals(ENROLLMENT)) {
        settings.setBiometrics(state);
      } else if (option.equals("-p") && name.matches(BIOMETRIC)) {
        device.front().services().presentBiometric(name.endsWith(".match"));
      }
      next = end;
    }
    return Outcome.DONE;
  }

  /** Knows one query: {@code show --style ndjson --start TIME --predicate 'process == "NAME"'}. */
  private Outcome showLog(List<String> arguments) throws IOException {
    Outcome refusal =
        new Outcome(
            64, "log: the stub needs show, --style ndjson, --start and a process == predicate");
    Matcher process =
        Pattern.compile("process == \"([^\"\\\\]+)\"").matcher(option(arguments, "--predicate"));
    if (arguments.indexOf("show") != 0
        || !option(arguments, "--style").equals("ndjson")
        || !process.matches()) {
      return refusal;
    }
    OffsetDateTime start;
    try {
      start =
          OffsetDateTime.parse(
              option(arguments, "--start"),
              DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ssZ", Locale.ROOT));
    } catch (DateTimeParseException e) {
      return refusal;
    }
    List<String> entries = device.diagnostics().show(process.group(1), start);
    // The real program, too, puts a line that is no entry at each end.
    List<String> lines = new ArrayList<>(entries);
    lines.add(0, "Filtering the log data using \"" + process.group() + "\"");
    lines.add("{\"count\":" + entries.size() + ",\"finished\":1}");
    return new Outcome(0, String.join("\n", lines));
  }

  private static String option(List<String> arguments, String name) {
    int at = arguments.indexOf(name);
    return at < 0 || at + 1 == arguments.size() ? "" : arguments.get(at + 1);
  }
}
