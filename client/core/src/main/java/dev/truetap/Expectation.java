package dev.truetap;

/**
 * Assertions about a {@link Locator}. Each only reads, and retries until the device's timeout. It
 * then throws a {@link TruetapException} that shows what was there instead. Do not implement it.
 *
 * @since 0.1.0
 */
public interface Expectation {
  /**
   * The one match is at least partly on the screen.
   *
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toBeVisible();

  /**
   * No match is on the screen. A truncated snapshot or a system prompt never proves this.
   *
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toBeHidden();

  /**
   * The one match is enabled.
   *
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toBeEnabled();

  /**
   * The one match is disabled.
   *
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toBeDisabled();

  /**
   * The one match is a switch that is on, or the row of one.
   *
   * @since 0.2.0
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toBeChecked();

  /**
   * The one match is a switch that is off, or the row of one.
   *
   * @since 0.2.0
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toBeUnchecked();

  /**
   * The one match reads so, in the sense of {@link Selector.Field#TEXT}.
   *
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toHaveText(String text);

  /**
   * What the one match reads has this in it.
   *
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toContainText(String part);

  /**
   * The one match has this value. That of an empty field is the empty string.
   *
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toHaveValue(String value);

  /**
   * So many elements match. A truncated snapshot never proves this, nor a system prompt 0.
   *
   * @throws TruetapException with {@code no} if this does not hold within the timeout
   */
  void toHaveCount(int count);
}
