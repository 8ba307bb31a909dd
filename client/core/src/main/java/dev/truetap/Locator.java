package dev.truetap;

import java.time.Duration;
import java.util.List;

/**
 * A way to find an element, which looks afresh at each use. Get one from {@link Device#find}; do
 * not implement it.
 *
 * <pre>{@code
 * device.find("id=email").fill("ada@example.com");
 * device.find("label=\"Pay\" type=Button").tap();
 * device.find("id=receipt").expect().toBeVisible();
 * }</pre>
 *
 * <p>An action reads the screen until exactly one element matches and is enabled, on the screen and
 * uncovered. Then it changes the app once. Several matches are an error at once. The device's
 * timeout, key and postcondition apply to the call as a whole.
 *
 * @since 0.1.0
 */
public interface Locator {
  /**
   * Taps the element, or the switch of a switch's row. Never scrolls.
   *
   * @throws TruetapException with {@code no} if the element is absent, ambiguous, disabled or
   *     covered; otherwise with the verdict of the tap
   */
  Receipt tap();

  /** Double-taps the element. */
  Receipt doubleTap();

  /** Holds the element. The runner may fall back to a second gesture. */
  Receipt longPress(Duration hold);

  /**
   * Replaces what the field holds. Anything but a field, or a box around exactly one, is refused
   * untouched. The runner may retype by itself.
   *
   * @throws TruetapException with {@code no} if it is no field, or cannot be touched
   */
  Receipt fill(String text);

  /** Replaces what the field holds with a secret. */
  Receipt fill(Secret text);

  /** Empties the field. */
  Receipt clear();

  /** Moves a finger across the element. {@code UP} shows what lies below in a list. */
  Receipt swipe(Direction finger);

  /**
   * Scrolls until the element can be tapped, looking down and then up. It fails if that changes
   * what an {@code nth} counts. Its receipt says {@code no} if no scroll was needed, and an error
   * says {@code yes} once it has scrolled.
   *
   * @throws TruetapException if it never shows
   */
  Receipt scrollIntoView();

  /** The same, but searches in one direction only. {@code DOWN} shows what lies below. */
  Receipt scrollIntoView(Direction direction);

  /**
   * Waits until the element is there, enabled and on the screen. Only reads.
   *
   * @throws TruetapException with {@code no} if it is not so within the timeout
   */
  Node waitFor();

  /**
   * Every match now, without waiting. Fails if the snapshot is truncated.
   *
   * @throws TruetapException with {@code no} if the snapshot cannot show every match
   */
  List<Node> all();

  /**
   * The elements inside this one that a selector matches.
   *
   * @since 0.2.0
   */
  Locator find(String child);

  /**
   * The same for a built selector.
   *
   * @since 0.2.0
   */
  Locator find(Selector child);

  /**
   * Only the matches that hold an element which this selector matches.
   *
   * @since 0.2.0
   */
  Locator has(String inner);

  /**
   * The same for a built selector.
   *
   * @since 0.2.0
   */
  Locator has(Selector inner);

  /**
   * Only the matches with this somewhere in their text, or in that of an element inside them.
   *
   * @since 0.2.0
   */
  Locator hasText(String part);

  /**
   * Only the matches that are left of the anchor, and level with it.
   *
   * @since 0.2.0
   */
  Locator leftOf(Locator anchor);

  /**
   * Only the matches that are right of the anchor, and level with it.
   *
   * @since 0.2.0
   */
  Locator rightOf(Locator anchor);

  /**
   * One of the matches in the snapshot, counted from 0, or from -1 for the last.
   *
   * @since 0.2.0
   */
  Locator nth(int index);

  /**
   * Waits for the one match, and returns what it reads: a field's value, or else its label.
   *
   * @since 0.2.0
   * @throws TruetapException with {@code no} if nothing matches within the timeout, or several do
   */
  String text();

  /**
   * Waits for the one match, and returns its value. That of an empty field is empty.
   *
   * @since 0.2.0
   */
  String value();

  /**
   * Whether a match is on the screen now. It does not wait, and fails rather than say false of a
   * screen that it cannot see whole.
   *
   * @since 0.2.0
   */
  boolean isVisible();

  /**
   * How many elements match now, as {@link #all} finds them.
   *
   * @since 0.2.0
   */
  int count();

  /**
   * Turns a switch on, and waits to see that. The receipt says {@code no} if it was on already.
   *
   * @since 0.2.0
   * @throws TruetapException with {@code no} if it is no switch, and with {@code yes} if it was
   *     tapped and stays off
   */
  Receipt check();

  /**
   * Turns a switch off, likewise.
   *
   * @since 0.2.0
   */
  Receipt uncheck();

  /**
   * Drags a slider once, to a position from 0 to 1, and waits to see it within 0.03 of that. The
   * slider must report its value as a percentage, as one does by default.
   *
   * @since 0.2.0
   * @throws TruetapException with {@code no} if it is no such slider, and with {@code yes} if it
   *     was dragged and ends elsewhere
   */
  Receipt setSlider(double position);

  /**
   * Turns a picker wheel, row by row, until it shows this value. The app sees each value on the
   * way, and an error says {@code yes} once the wheel has been touched.
   *
   * @since 0.2.0
   * @throws TruetapException if it is no wheel, or lacks the value
   */
  Receipt choose(String value);

  /** Assertions that retry until the timeout. */
  Expectation expect();
}
