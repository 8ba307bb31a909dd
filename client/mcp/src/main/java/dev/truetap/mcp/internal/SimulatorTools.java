package dev.truetap.mcp.internal;

import dev.truetap.Appearance;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.InstalledApp;
import dev.truetap.Location;
import dev.truetap.Permission;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.Verdicts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tools for the simulator around the app, and for the server's own records. */
final class SimulatorTools {
  private enum Topic {
    APPS,
    LOG,
    CRASHES
  }

  private enum Setting {
    GRANT,
    REVOKE,
    RESET_PERMISSION,
    SET_LOCATION,
    CLEAR_LOCATION,
    LIGHT,
    DARK,
    PUSH,
    START_VIDEO,
    STOP_VIDEO
  }

  private enum Holding {
    LIST,
    RELEASE
  }

  private static final int MOST_LOG_LINES = 100;
  private static final int LONGEST_LOG_LINE = 1000;
  private static final int DEFAULT_SECONDS = 300;

  private static final Parameter TOPIC = Parameter.choice("what", Topic.values(), "").needed();
  private static final Parameter SECONDS =
      Parameter.of("seconds", Parameter.Kind.INTEGER, "How far back. Default: 300.");
  private static final Parameter CONTAINS =
      Parameter.of("contains", Parameter.Kind.STRING, "Only log lines with this text.");
  private static final Parameter SETTING =
      Parameter.choice("action", Setting.values(), "").needed();
  private static final Parameter PERMISSION =
      Parameter.choice("permission", Permission.values(), "");
  private static final Parameter LATITUDE = Parameter.of("latitude", Parameter.Kind.NUMBER, "");
  private static final Parameter LONGITUDE = Parameter.of("longitude", Parameter.Kind.NUMBER, "");
  private static final Parameter PAYLOAD =
      Parameter.of("payload", Parameter.Kind.OBJECT, "For push, with an aps key.");
  private static final Parameter VIDEO =
      Parameter.of("path", Parameter.Kind.STRING, "For start-video: a new .mp4 file.");
  private static final Parameter HOLDING =
      Parameter.choice("action", Holding.values(), "").needed();
  private static final Parameter KEY = Parameter.of("key", Parameter.Kind.STRING, "").needed();
  private static final Parameter HAPPENED =
      Parameter.of(
          "happened", Parameter.Kind.BOOLEAN, "Your finding, recorded if nothing proves it.");

  static final List<Tool> ALL =
      List.of(
          new Tool(
              "inspect",
              Tool.Kind.READ,
              "List the installed apps, or read an app's newest log lines or its crashes.",
              List.of(TOPIC, Parameter.BUNDLE_ID, SECONDS, CONTAINS),
              SimulatorTools::inspect),
          new Tool(
              "configure",
              Tool.Kind.ACTION,
              "Change an app's permission (which can end the app), the location or the appearance;"
                  + " send a push notification; record video.",
              List.of(
                  SETTING, PERMISSION, LATITUDE, LONGITUDE, PAYLOAD, VIDEO, Parameter.BUNDLE_ID),
              arguments -> {
                Function<Device, Receipt> change = configure(arguments);
                return context -> context.change(change);
              }),
          new Tool(
              "simulators",
              Tool.Kind.HOUSEKEEPING,
              "List the simulators, or release one for other programs. To choose one, give its"
                  + " name or UDID as device in any call; the server then holds it.",
              List.of(HOLDING),
              arguments ->
                  switch (arguments.neededChoice(HOLDING, Holding.class)) {
                    case LIST -> SimulatorTools::list;
                    case RELEASE -> SimulatorTools::release;
                  }),
          new Tool(
              "settle",
              Tool.Kind.HOUSEKEEPING,
              "Find out what became of the action with this key. It never sends that action.",
              List.of(KEY, HAPPENED),
              arguments -> SimulatorTools::settle));

  private record Listed(String udid, String name, String state, String runtime, boolean held) {}

  private record Lines(List<String> lines, int omitted) {}

  private SimulatorTools() {}

  private static Tool.Body inspect(ToolArguments arguments) {
    Topic topic = arguments.neededChoice(TOPIC, Topic.class);
    switch (topic) {
      case APPS -> arguments.allowOnly(TOPIC);
      case CRASHES -> arguments.allowOnly(TOPIC, Parameter.BUNDLE_ID, SECONDS);
      case LOG -> arguments.allowOnly(TOPIC, Parameter.BUNDLE_ID, SECONDS, CONTAINS);
    }
    int seconds = arguments.count(SECONDS, 1, 86_400).orElse(DEFAULT_SECONDS);
    String part = arguments.text(CONTAINS).orElse("");
    return context -> {
      Device device = context.device();
      Instant since = Instant.now().minusSeconds(seconds);
      String none = "None in the last " + seconds + " s.";
      return switch (topic) {
        case APPS -> lines(device.apps().stream().map(SimulatorTools::describe), "None.");
        case CRASHES ->
            lines(
                device.crashReports(since).stream()
                    .map(crash -> crash.time() + " " + crash.cause() + " (" + crash.file() + ")"),
                none);
        // Secrets are hidden before the filter, or its hits would spell them out.
        case LOG ->
            lines(
                device.appLog(since).stream()
                    .map(entry -> entry.time() + " " + entry.level() + " " + entry.message())
                    .map(arguments.secrets()::hideIn)
                    .filter(line -> line.contains(part)),
                none);
      };
    };
  }

  private static String describe(InstalledApp app) {
    return app.bundleId()
        + " "
        + app.name()
        + " "
        + app.version()
        + (app.system() ? " (system)" : "");
  }

  /** The last ones. */
  private static ToolResult lines(Stream<String> stream, String none) {
    List<String> all = stream.map(line -> Printable.of(line, LONGEST_LOG_LINE)).toList();
    int omitted = Math.max(0, all.size() - MOST_LOG_LINES);
    List<String> kept = all.subList(omitted, all.size());
    String note = omitted == 0 ? "" : "(" + omitted + " earlier lines are left out)\n";
    return ToolResult.of(
        new Lines(kept, omitted), all.isEmpty() ? none : note + String.join("\n", kept));
  }

  private static Function<Device, Receipt> configure(ToolArguments arguments) {
    Setting setting = arguments.neededChoice(SETTING, Setting.class);
    switch (setting) {
      case GRANT, REVOKE, RESET_PERMISSION ->
          arguments.allowOnly(SETTING, PERMISSION, Parameter.BUNDLE_ID);
      case SET_LOCATION -> arguments.allowOnly(SETTING, LATITUDE, LONGITUDE);
      case PUSH -> arguments.allowOnly(SETTING, PAYLOAD, Parameter.BUNDLE_ID);
      case START_VIDEO -> arguments.allowOnly(SETTING, VIDEO);
      default -> arguments.allowOnly(SETTING);
    }
    return switch (setting) {
      case GRANT -> with(permission(arguments), Device::grantPermission);
      case REVOKE -> with(permission(arguments), Device::revokePermission);
      case RESET_PERMISSION -> with(permission(arguments), Device::resetPermission);
      case SET_LOCATION ->
          with(
              new Location(arguments.neededNumber(LATITUDE), arguments.neededNumber(LONGITUDE)),
              Device::setLocation);
      case CLEAR_LOCATION -> Device::clearLocation;
      case LIGHT -> with(Appearance.LIGHT, Device::setAppearance);
      case DARK -> with(Appearance.DARK, Device::setAppearance);
      case PUSH -> with(Json.text(arguments.needed(PAYLOAD)), Device::push);
      case START_VIDEO -> with(arguments.neededPath(VIDEO), Device::startVideo);
      case STOP_VIDEO -> Device::stopVideo;
    };
  }

  private static Permission permission(ToolArguments arguments) {
    return arguments.neededChoice(PERMISSION, Permission.class);
  }

  private static <T> Function<Device, Receipt> with(T value, BiFunction<Device, T, Receipt> call) {
    return device -> call.apply(device, value);
  }

  private static ToolResult list(ToolContext context) {
    List<String> held = context.simulators().held().stream().map(HeldSimulator::identity).toList();
    List<Listed> all =
        context.host().simulators().offers().stream()
            .map(
                one ->
                    new Listed(
                        one.udid(),
                        one.name(),
                        one.state(),
                        one.runtime(),
                        held.contains(one.udid())))
            .toList();
    String text =
        all.stream()
            .map(
                one ->
                    String.join(
                            " ", one.udid(), one.state(), one.runtime(), Printable.of(one.name()))
                        + (one.held() ? " (held)" : ""))
            .collect(Collectors.joining("\n"));
    return ToolResult.of(
        Map.of("simulators", all),
        all.isEmpty()
            ? "None can be listed. Calls go to the server's own target, or to any simulator of its"
                + " Grid."
            : text);
  }

  private static ToolResult release(ToolContext context) {
    Optional<HeldSimulator> held =
        context.simulators().find(context.deviceName()).filter(HeldSimulator::held);
    context.call().forbidInterrupt();
    held.ifPresent(HeldSimulator::release);
    return ToolResult.of(
        Map.of("released", held.isPresent()),
        held.isPresent() ? "Released. The next call takes it again." : "It was not held.");
  }

  private static ToolResult settle(ToolContext context) throws IOException {
    ToolArguments arguments = context.arguments();
    String key = arguments.neededText(KEY);
    try {
      return context
          .device()
          .withKey(key)
          .settle(key)
          .map(ToolResult::of)
          .orElseGet(() -> found(Dispatched.NO, "Nothing was performed under this key."));
    } catch (Failure failure) {
      if (failure.dispatched() != Dispatched.UNKNOWN || !arguments.has(HAPPENED)) {
        throw failure;
      }
      Duration timeout = context.device().options().timeout();
      return found(
          Verdicts.recordFinding(context.host().home(), key, arguments.flag(HAPPENED), timeout),
          "Nothing proves the outcome, so your finding is recorded.");
    }
  }

  private static ToolResult found(Dispatched dispatched, String how) {
    return ToolResult.of(
        Map.of("dispatched", dispatched, "message", how), how + "\ndispatched: " + dispatched);
  }
}
