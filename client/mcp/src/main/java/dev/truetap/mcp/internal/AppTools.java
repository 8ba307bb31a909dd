package dev.truetap.mcp.internal;

import dev.truetap.Control;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.operation.AppOperations;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The tools for alerts, the system's controls and the app as a whole. */
final class AppTools {
  private enum Answer {
    ACCEPT,
    DISMISS
  }

  private enum Change {
    LAUNCH,
    ACTIVATE,
    TERMINATE,
    INSTALL,
    UNINSTALL,
    RESET
  }

  private static final Parameter ANSWER = Parameter.choice("action", Answer.values(), "").needed();
  private static final Parameter CONTROL =
      Parameter.choice("control", Control.values(), "back-system is the swipe from the left edge.")
          .needed();
  private static final Parameter CHANGE = Parameter.choice("action", Change.values(), "").needed();
  private static final Parameter BUNDLE =
      Parameter.of("path", Parameter.Kind.STRING, "The .app to install.");
  private static final Parameter LINK = Parameter.of("url", Parameter.Kind.STRING, "").needed();

  static final List<Tool> ALL =
      List.of(
          Tool.acting(
              "answer_alert",
              "Accept or dismiss the alert that is showing, or that shows within 10 s. For any"
                  + " other button, use tap.",
              List.of(ANSWER),
              arguments ->
                  switch (arguments.neededChoice(ANSWER, Answer.class)) {
                    case ACCEPT -> Device::acceptAlert;
                    case DISMISS -> Device::dismissAlert;
                  }),
          new Tool(
              "press",
              Tool.Kind.ACTION,
              "Go back or home, dismiss the keyboard, or press its return key.",
              List.of(CONTROL),
              AppTools::press),
          new Tool(
              "app",
              Tool.Kind.ACTION,
              "launch starts an app afresh and keeps its data; activate brings it to the front."
                  + " Later calls go to that app. reset erases its data. install puts a build over"
                  + " the old one; launch it afterwards.",
              List.of(CHANGE, Parameter.BUNDLE_ID, BUNDLE),
              AppTools::app),
          new Tool(
              "open_url",
              Tool.Kind.ACTION,
              "Open a link or a deep link, with its scheme. Put no secret in it.",
              List.of(LINK),
              arguments -> {
                String url = AppOperations.asciiUrl(arguments.neededText(LINK));
                return context -> context.change(device -> device.openUrl(url)).wantingScreen(true);
              }));

  private AppTools() {}

  private static Tool.Body press(ToolArguments arguments) {
    Control control = arguments.neededChoice(CONTROL, Control.class);
    // The app can count as in front for a moment yet, and a snapshot would bring it back.
    boolean leavesApp = control == Control.HOME || control == Control.APP_SWITCHER;
    return context -> context.act(device -> device.press(control)).wantingScreen(!leavesApp);
  }

  private static Tool.Body app(ToolArguments arguments) {
    Change change = arguments.neededChoice(CHANGE, Change.class);
    arguments.allowOnly(CHANGE, change == Change.INSTALL ? BUNDLE : Parameter.BUNDLE_ID);
    arguments.text(Parameter.BUNDLE_ID).ifPresent(Checks::bundleId);
    return switch (change) {
      case LAUNCH -> turning(context -> context.change(Device::launch).wantingScreen(true));
      case ACTIVATE -> turning(context -> context.act(Device::activate));
      case TERMINATE -> context -> context.act(Device::terminate).wantingScreen(false);
      case UNINSTALL -> context -> context.change(Device::uninstall);
      case RESET -> context -> context.change(Device::clearState);
      case INSTALL -> {
        Path bundle = arguments.neededPath(BUNDLE);
        yield context -> context.change(device -> device.install(bundle));
      }
    };
  }

  /** The calls that follow are about the app that was named, even if its start is in doubt. */
  private static Tool.Body turning(Function<ToolContext, ToolResult> start) {
    return context -> {
      Runnable turn =
          () ->
              context.arguments().text(Parameter.BUNDLE_ID).ifPresent(context.simulator()::turnTo);
      try {
        ToolResult result = start.apply(context);
        turn.run();
        return result;
      } catch (Failure failure) {
        if (failure.dispatched() != Dispatched.NO) {
          turn.run();
        }
        throw failure;
      }
    };
  }
}
