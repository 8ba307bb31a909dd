package dev.truetap.stub.internal.app;

import java.util.List;
import java.util.Optional;

/** What iOS offers to one app. */
public interface Platform {
  /** The home screen's bundle id. */
  String HOME_SCREEN = "com.apple.springboard";

  /** The variables by which an app file reads the device. */
  List<String> FACTS =
      List.of("device.appearance", "device.location", "device.media", "device.pasteboard");

  /** An app on the home screen. */
  record Icon(String name, Runnable open) {}

  /** The value of one of {@link #FACTS}. */
  String fact(String name);

  /** Whether the app has the permission; empty until that has been decided. */
  Optional<Boolean> decision(Permission permission);

  void decide(Permission permission, boolean granted);

  Optional<String> keychainItem(String name);

  void storeInKeychain(String name, String value);

  boolean hasBiometrics();

  void copy(String text);

  void log(String message);

  /** Leaves what a crash leaves: a line in the log, and a report. */
  void reportCrash(String reason);

  /** Empty for every app but the home screen. */
  List<Icon> icons();
}
