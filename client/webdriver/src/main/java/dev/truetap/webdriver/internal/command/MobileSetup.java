package dev.truetap.webdriver.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Appearance;
import dev.truetap.Biometric;
import dev.truetap.Location;
import dev.truetap.Permission;
import dev.truetap.Secret;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.InOrder;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.SimulatorOperations;
import dev.truetap.internal.text.WireNames;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.JsonFields;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The {@code mobile:} commands that set the simulator up. */
final class MobileSetup {
  /** Appium's words for what becomes of a permission, and simctl's. */
  private static final Map<String, String> CHANGES =
      Map.of("yes", "grant", "no", "revoke", "unset", "reset");

  private MobileSetup() {}

  static void addTo(MobileCommands commands) {
    commands.change(
        "clearKeychains", (command, it) -> command.perform(new AppOperations.ResetKeychain()));
    commands.change("setPermission", MobileSetup::setPermission);
    commands.change(
        "pushNotification",
        (command, it) ->
            MobileCommands.onApp(
                command,
                it,
                new AppOperations.Push(Secret.of(Json.text(it.object("payload").json())))));
    commands.change("setPasteboard", (command, it) -> copy(command, it.text("content")));
    commands.read("getPasteboard", (command, it) -> command.device().readPasteboard());
    commands.change("setClipboard", MobileSetup::setClipboard);
    commands.read(
        "getClipboard",
        (command, it) ->
            Base64.getEncoder().encodeToString(command.device().readPasteboard().getBytes(UTF_8)));
    commands.change("setSimulatedLocation", MobileSetup::setLocation);
    commands.change(
        "resetSimulatedLocation",
        (command, it) -> command.perform(new SimulatorOperations.ClearLocation()));
    commands.change(
        "setAppearance",
        (command, it) ->
            command.perform(
                new SimulatorOperations.SetAppearance(it.choice("style", Appearance.class))));
    commands.read(
        "getAppearance",
        (command, it) ->
            Map.of("style", command.device().appearance().name().toLowerCase(Locale.ROOT)));
    commands.change(
        "enrollBiometric",
        (command, it) ->
            command.perform(new SimulatorOperations.EnrollBiometrics(it.flag("isEnabled", true))));
    commands.change("sendBiometricMatch", MobileSetup::presentBiometric);
  }

  static void setLocation(DriverCommand command, JsonFields arguments) {
    Location location = new Location(arguments.number("latitude"), arguments.number("longitude"));
    command.perform(new SimulatorOperations.SetLocation(location));
  }

  private static void setPermission(DriverCommand command, JsonFields arguments) {
    JsonFields access = arguments.object("access");
    List<InOrder.Step> steps = new ArrayList<>();
    for (String service : access.names()) {
      String change = CHANGES.get(access.text(service).toLowerCase(Locale.ROOT));
      if (change == null) {
        throw access.bad(service, "yes, no or unset");
      }
      if (Stream.of(Permission.values()).map(WireNames::dashed).noneMatch(service::equals)) {
        throw ErrorName.UNSUPPORTED_OPERATION.refusal(
            "simctl cannot set the permission "
                + Printable.of(service, 80)
                + ". Answer its prompt.");
      }
      steps.add(InOrder.Step.of(new AppOperations.SetPermission(change, service)));
    }
    command.perform(MobileCommands.app(command, arguments), steps);
  }

  private static void setClipboard(DriverCommand command, JsonFields arguments) {
    if (!arguments.optionalText("contentType").orElse("plaintext").equalsIgnoreCase("plaintext")) {
      throw ErrorName.UNSUPPORTED_OPERATION.refusal("The pasteboard takes only plain text.");
    }
    byte[] text;
    try {
      text = Base64.getDecoder().decode(arguments.text("content").replaceAll("\\s", ""));
    } catch (IllegalArgumentException e) {
      throw arguments.bad("content", "in Base64");
    }
    copy(command, new String(text, UTF_8));
  }

  private static void copy(DriverCommand command, String text) {
    command.perform(new InputOperations.CopyToPasteboard(Secret.of(text)));
  }

  private static void presentBiometric(DriverCommand command, JsonFields arguments) {
    Biometric kind =
        switch (arguments.optionalText("type").orElse("touchId")) {
          case "faceId" -> Biometric.FACE;
          case "touchId" -> Biometric.FINGER;
          default -> throw arguments.bad("type", "faceId or touchId");
        };
    command.perform(new SimulatorOperations.PresentBiometric(kind, arguments.flag("match", true)));
  }
}
