package dev.truetap.mcp.internal;

import dev.truetap.Control;
import dev.truetap.internal.contract.Traits;
import dev.truetap.internal.io.Json;
import java.util.List;

/** The tools for alerts, the system's controls and the app as a whole. */
final class AppTools {
  private enum Answer {
    ACCEPT,
    DISMISS
  }

  private enum Change {
    LAUNCH,
    ACTIVATE,
    TERMINATE
  }

  private static final Parameter ANSWER =
      Parameter.choice("action", Answer.values(), "For any other button, use tap.").needed();
  private static final Parameter CONTROL =
      Parameter.choice("control", Control.values(), "back-system is the swipe from the left edge.")
          .needed();
  private static final Parameter CHANGE =
      Parameter.choice(
              "action",
              Change.values(),
              "launch starts it afresh and keeps its stored data; activate brings it to the front.")
          .needed();
  private static final Parameter LINK =
      Parameter.of("url", Parameter.Kind.STRING, "With its scheme. Put no secret in it.").needed();

  static final List<Tool> ALL =
      List.of(
          Tool.acting(
              "answer_alert",
              "Accept or dismiss the alert that is showing, or that shows within 10 s.",
              List.of(Traits.of("alert", Json.object().put("action", "accept"))),
              List.of(ANSWER),
              (device, arguments) ->
                  switch (arguments.neededChoice(ANSWER, Answer.class)) {
                    case ACCEPT -> device.acceptAlert();
                    case DISMISS -> device.dismissAlert();
                  }),
          Tool.acting(
              "press",
              "Go back or home, dismiss the keyboard, or press its return key.",
              Tool.sending("home", "backInApp", "backSystem", "keyboardDismiss", "keyboardReturn"),
              List.of(CONTROL),
              (device, arguments) -> device.press(arguments.neededChoice(CONTROL, Control.class))),
          Tool.acting(
              "app",
              "Launch, activate or terminate the app, or turn to another one.",
              Tool.sending("launch", "activate", "terminate"),
              List.of(CHANGE, Parameter.BUNDLE_ID),
              (device, arguments) ->
                  switch (arguments.neededChoice(CHANGE, Change.class)) {
                    case LAUNCH -> device.launch();
                    case ACTIVATE -> device.activate();
                    case TERMINATE -> device.terminate();
                  }),
          Tool.acting(
              "open_url",
              "Open a link or a deep link on the simulator.",
              Tool.sending("openurl"),
              List.of(LINK),
              (device, arguments) -> device.openUrl(arguments.neededText(LINK))));

  private AppTools() {}
}
