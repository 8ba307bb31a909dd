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
 */
public interface Locator {
  /** Taps the element, or the switch of a switch's row. Never scrolls. */
  Receipt tap();

  /** Double-taps the element. */
  Receipt doubleTap();

  /** Holds the element. The runner may fall back to a second gesture. */
  Receipt longPress(Duration hold);

  /**
   * Replaces what the field holds. Anything but a field, or a box around exactly one, is refused
   * untouched. The runner may retype by itself.
   */
  Receipt fill(String text);

  /** Replaces what the field holds with a secret. */
  Receipt fill(Secret text);

  /** Empties the field. */
  Receipt clear();

  /** Moves a finger across the element. {@code UP} shows what lies below in a list. */
  Receipt swipe(Direction finger);

  /**
   * Scrolls until the element can be tapped, looking down and then up. This is the one action that
   * repeats. Its receipt says {@code no} if no scroll was needed, and an error says {@code yes}
   * once it has scrolled.
   */
  Receipt scrollIntoView();

  /** The same, but searches in one direction only. {@code DOWN} shows what lies below. */
  Receipt scrollIntoView(Direction direction);

  /** Waits until the element is there, enabled and on the screen. Only reads. */
  Node waitFor();

  /** Every match now, without waiting. Fails if the snapshot is truncated. */
  List<Node> all();

  /** Assertions that retry until the timeout. */
  Expectation expect();
}
