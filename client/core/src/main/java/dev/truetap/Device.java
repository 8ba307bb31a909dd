package dev.truetap;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One simulator, and the app on it. Get one from {@link Truetap}; do not implement it.
 *
 * <p>A method that returns a {@link Receipt} changes the app, and never sends its command twice.
 * The others only read, though the runner may bring the app to the front for them. Every failure is
 * a {@link TruetapException}. Calls from several threads take turns.
 *
 * <p>The {@code with} methods return a view of the same session. Closing any view closes them all.
 *
 * @since 0.1.0
 */
public interface Device extends SimulatorControls, AutoCloseable {
  /**
   * A view that acts on another app.
   *
   * @throws TruetapException with {@code no} if this is no bundle id
   */
  Device withApp(String bundleId);

  /**
   * A view whose calls end by this deadline, plus the allowance of a restart if one is needed.
   *
   * @throws TruetapException with {@code no} if the timeout is out of range
   */
  Device withTimeout(Duration timeout);

  /**
   * A view whose mutating call happens at most once for this key, across processes and crashes.
   * Repeating the call replays its outcome, or tries afresh if that was {@code no}. A different
   * call with the same key is refused. Reads ignore the key.
   *
   * @throws TruetapException with {@code no} if the key is empty, over 512 characters or not
   *     printable
   */
  Device withKey(String key);

  /**
   * A view whose mutating calls go on after {@code unknown} if an element that the selector matches
   * then shows within the timeout. The receipt still says {@code unknown}, and reports the
   * postcondition beside it: what the screen shows is never proof.
   *
   * @throws TruetapException with {@code no} if the selector is bad
   */
  Device withPostcondition(String selector);

  /** The same for a built selector. With {@code visible} false, no match may show. */
  Device withPostcondition(Selector selector, boolean visible);

  /**
   * The element that a selector such as {@code label="Pay" type=Button} or {@code @e3} names. A bad
   * selector is refused here, with its column. Nothing is sent until the locator is used.
   *
   * @throws TruetapException with {@code no} if the selector is bad
   */
  Locator find(String selector);

  /** The same for a built selector, which is the safe way for text that you did not write. */
  Locator find(Selector selector);

  /** The screen as compact text with refs. They are kept in Truetap's home, for any process. */
  Outline outline(Outline.Option... options);

  /**
   * The elements on the screen.
   *
   * @throws TruetapException with {@code no} if the app is not running, or the runner cannot be
   *     reached
   */
  Snapshot snapshot();

  /** Part of the elements on the screen. */
  Snapshot snapshot(SnapshotOptions options);

  /** The one hittable element that the runner's own selector finds now, if any. */
  Optional<Node> query(SelectorKey key, String value);

  /** Whether the text is somewhere on the screen now. */
  boolean hasText(String text);

  /** The text of the element at a point. */
  String readText(double x, double y);

  /** The screen, as a PNG. */
  byte[] screenshot();

  /** The area that gestures can reach. */
  Rect viewport();

  /** Whether the app runs. Does not bring it to the front. */
  AppState appState();

  /** The alert or system prompt that is showing, or that shows within the wait of up to 30 s. */
  Optional<Alert> alert(Duration wait);

  /** What the runner's journal knows of a command, such as the one in an error's details. */
  CommandState status(String commandId);

  /** How long the runner's system has been up. Starts the runner if need be. */
  Duration uptime();

  /**
   * Taps a point. The runner checks nothing: a tap off the screen succeeds too.
   *
   * @throws TruetapException whose {@code dispatched} says whether the tap happened
   */
  Receipt tap(double x, double y);

  /**
   * Taps the one hittable element that the runner's own selector finds now.
   *
   * @throws TruetapException with {@code no} if no element or several match; otherwise as for any
   *     tap
   */
  Receipt tap(SelectorKey key, String value);

  /** Double-taps a point. */
  Receipt doubleTap(double x, double y);

  /** Holds a point. The runner may fall back to a second gesture. */
  Receipt longPress(double x, double y, Duration hold);

  /** Drags from one point to another, at the runner's own speed. */
  Receipt drag(double fromX, double fromY, double toX, double toY);

  /**
   * Moves a finger along a line in the given time, from 16 ms to 10 s. A quick swipe flings a list.
   *
   * @throws TruetapException if a point is off the screen, or a system prompt is showing
   * @since 0.2.0
   */
  Receipt swipe(double fromX, double fromY, double toX, double toY, Duration duration);

  /**
   * Moves two fingers about a point, in 16 ms to 10 s, until they are {@code scale} times as far
   * apart. A scale above 1 zooms in.
   *
   * @param scale from 0.1 to 10
   * @throws TruetapException if the fingers have no room there, or a system prompt is showing
   * @since 0.2.0
   */
  Receipt pinch(double x, double y, double scale, Duration duration);

  /**
   * Performs any number of touches in order. All are checked before the first is sent, and an error
   * counts those that were performed.
   *
   * @throws TruetapException with {@code yes} if any touch was performed
   */
  Receipt series(List<Touch> touches);

  /** Appends text to the focused field. */
  Receipt type(String text);

  /** Appends a secret to the focused field. */
  Receipt type(Secret text);

  /**
   * Types as described.
   *
   * @throws TruetapException with {@code no} if the text is empty or too long; otherwise with the
   *     verdict of the typing
   */
  Receipt type(Typing typing);

  /** Scrolls by the runner's default distance. {@code DOWN} shows what lies below. */
  Receipt scroll(Direction direction);

  /** Scrolls by a share of the screen, where 1 is its whole height or width. */
  Receipt scroll(Direction direction, double amount);

  /** Scrolls by a distance in points. */
  Receipt scrollBy(Direction direction, double points);

  /**
   * Accepts the alert or system prompt that is showing, or that shows within 10 s. The runner knows
   * buttons such as OK and Allow; tap any other by its label. The {@code button} of the receipt's
   * data names the one that was pressed.
   *
   * @throws TruetapException with {@code no} if no alert shows in time
   */
  Receipt acceptAlert();

  /** The same, with a button such as Cancel or Not Now. */
  Receipt dismissAlert();

  /** Presses a control of the system or the keyboard. */
  Receipt press(Control control);

  /** Turns the device. */
  Receipt rotate(Orientation orientation);

  /** Puts text on the pasteboard. */
  Receipt copyToPasteboard(String text);

  /** Starts the app afresh, ending it first if it runs. Its stored data is kept. */
  Receipt launch();

  /** Brings the app to the front, starting it if need be. */
  Receipt activate();

  /** Ends the app. */
  Receipt terminate();

  /**
   * Installs an {@code .app} bundle.
   *
   * @throws TruetapException with {@code no} if there is no such bundle, or {@code simctl} is not
   *     at hand
   */
  Receipt install(Path bundle);

  /**
   * Opens a URL, and accepts the prompt with which iOS may ask whether to open its app. The URL is
   * passed to {@code simctl} as an argument, so it should hold no secret.
   *
   * @throws TruetapException with {@code no} if the URL has no scheme, or {@code simctl} is not at
   *     hand
   */
  Receipt openUrl(String url);

  /**
   * Sends any runner command, such as {@code gesture} or {@code recordStart}. A command that
   * Truetap does not know counts as mutating.
   *
   * @param fieldsJson a JSON object; the id of the command and that of the app are added to it
   * @throws TruetapException with {@code no} if the fields are no JSON object
   */
  Receipt raw(String command, String fieldsJson);

  /** Ends a runner that this device owns, unless it was asked to keep it running. */
  @Override
  void close();
}
