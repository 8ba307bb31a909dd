package dev.truetap;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The calls of a {@link Device} that go through {@code xcrun simctl}. Each throws a {@link
 * TruetapException} if simctl fails, or if the simulator of an attached runner is not known. Do not
 * implement it.
 *
 * <p>simctl keeps no journal, so a change that it fails or does not finish is {@code unknown}. The
 * calls that read need a booted simulator, and start no runner.
 *
 * @since 0.2.0
 */
public interface SimulatorControls {
  /**
   * Starts the app afresh, with arguments such as {@code -AppleLanguages (de)} and with variables
   * in its environment. Other users of the Mac can see the arguments, so put secrets in the
   * environment, whose values reach no log or trace.
   *
   * @throws TruetapException if a variable's name is not letters, digits and underscores
   */
  Receipt launch(List<String> arguments, Map<String, String> environment);

  /**
   * Resets the app's data and permissions, by uninstalling it and installing it again from a copy.
   * The app is left stopped, and its keychain items stay. If the call fails in between, the next
   * one installs the app from that copy.
   *
   * @throws TruetapException if the app is not installed, or comes with iOS
   */
  Receipt clearState();

  /** Empties the keychain, for every app. */
  Receipt clearKeychain();

  /** Removes the app, with its data and permissions. It succeeds if the app is not installed. */
  Receipt uninstall();

  /** The installed apps, in the order of their bundle ids. */
  List<InstalledApp> apps();

  /** Gives the app a permission, with no prompt. iOS may end a running app for that. */
  Receipt grantPermission(Permission permission);

  /** Denies the app a permission, with no prompt. iOS may end a running app for that. */
  Receipt revokePermission(Permission permission);

  /**
   * Makes iOS ask again when the app next needs the permission. iOS may end a running app for that.
   */
  Receipt resetPermission(Permission permission);

  /**
   * Puts the simulator at a place.
   *
   * @throws TruetapException if the place is not on the earth
   */
  Receipt setLocation(Location location);

  /**
   * Sets the simulator moving along 2 to 10,000 waypoints. It returns once the journey has begun.
   *
   * @throws TruetapException if there are too few or too many waypoints, or the speed is not above
   *     0
   */
  Receipt followRoute(List<Location> waypoints, double metersPerSecond);

  /** Ends a route, and forgets the location. */
  Receipt clearLocation();

  /** Switches to the light or the dark appearance. */
  Receipt setAppearance(Appearance appearance);

  /** The appearance that is set. */
  Appearance appearance();

  /**
   * Fixes parts of the status bar, so that screenshots can be compared.
   *
   * @throws TruetapException if it overrides nothing, or a value is out of range
   */
  Receipt overrideStatusBar(StatusBar overrides);

  /** Lets the status bar show the truth again. */
  Receipt clearStatusBar();

  /**
   * Sends the app a remote notification. The payload reaches no argument list, log or trace.
   *
   * @throws TruetapException if the app is not installed, or the payload is not a JSON object with
   *     {@code aps} in at most 4,096 bytes
   */
  Receipt push(String payloadJson);

  /**
   * Adds 1 to 1,000 photos, videos or vCards to the simulator's library.
   *
   * @throws TruetapException if a file cannot be read
   */
  Receipt addMedia(List<Path> files);

  /** The text on the pasteboard; empty if there is none. */
  String readPasteboard();

  /**
   * Turns Face ID or Touch ID on or off. Apple does not document the notification that does this.
   */
  Receipt enrollBiometrics(boolean enrolled);

  /**
   * Shows the simulator the enrolled face or finger, or another. It succeeds, and has no effect, if
   * no app is asking for one.
   */
  Receipt presentBiometric(Biometric biometric, boolean matches);

  /**
   * What the app's process has written to the system's log since then, oldest first. The output of
   * {@code print} is not in that log.
   *
   * @throws TruetapException if the app is not installed, or the log is over 64 MiB
   */
  List<LogEntry> appLog(Instant since);

  /**
   * The app's crashes on this simulator since then, oldest first. macOS writes a report some
   * seconds after the crash.
   */
  List<CrashReport> crashReports(Instant since);

  /**
   * Starts to record the display in a new file, as an H.264 movie. The recording outlasts restarts
   * of the runner, and ends at {@link #stopVideo}, when the device is closed, or when the JVM ends.
   *
   * @throws TruetapException if the file exists, its folder does not, or a recording is in progress
   */
  Receipt startVideo(Path file);

  /**
   * Ends the recording, and returns once its file is whole. With no recording, the receipt says
   * {@code no}.
   *
   * @throws TruetapException if the recorder has failed
   */
  Receipt stopVideo();

  /**
   * Boots the simulator if need be, and waits until it is ready. A first boot can take minutes, so
   * give it {@link Device#withTimeout a timeout} to match.
   */
  Receipt boot();

  /**
   * Ends the runner and shuts the simulator down. If it was down already, the receipt says {@code
   * no}. The next call that needs the runner boots it again.
   *
   * @throws TruetapException if the runner belongs to someone else
   */
  Receipt shutDown();

  /**
   * Shuts the simulator down, and erases all its apps, data and settings.
   *
   * @throws TruetapException if the runner belongs to someone else
   */
  Receipt erase();
}
