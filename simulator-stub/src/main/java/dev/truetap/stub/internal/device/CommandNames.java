package dev.truetap.stub.internal.device;

import java.util.List;

/** The commands that the runner knows. */
public final class CommandNames {
  /** Those that never change the app. {@code alert} is such only with the action {@code get}. */
  public static final List<String> READS =
      List.of(
          "snapshot",
          "querySelector",
          "findText",
          "readText",
          "screenshot",
          "gestureViewport",
          "appState",
          "status",
          "uptime");

  public static final List<String> OTHERS =
      List.of(
          "tap",
          "longPress",
          "drag",
          "type",
          "scroll",
          "sequence",
          "gesture",
          "alert",
          "rotate",
          "pasteboardWrite",
          "recordStart",
          "recordStop",
          "activate",
          "terminate",
          "targetReset",
          "home",
          "backInApp",
          "backSystem",
          "appSwitcher",
          "keyboardDismiss",
          "keyboardReturn",
          "actionButton",
          "shutdown",
          "swipe",
          "remotePress",
          "mouseClick",
          "desktopScroll",
          "volumeUp",
          "volumeDown");

  /**
   * What faults and the record of arrivals call the two requests that Truetap adds to a program's
   * own. The journal and the log know them by their commands, as the real runner's do.
   */
  public static final List<String> ROLES = List.of("fence", "witness");

  private CommandNames() {}
}
