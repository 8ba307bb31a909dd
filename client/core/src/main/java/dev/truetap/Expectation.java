package dev.truetap;

/**
 * Assertions about a {@link Locator}. Each only reads, and retries until the device's timeout. It
 * then throws a {@link TruetapException} that shows what was there instead. Do not implement it.
 */
public interface Expectation {
  /** The one match is at least partly on the screen. */
  void toBeVisible();

  /** No match is on the screen. A truncated snapshot or a system prompt never proves this. */
  void toBeHidden();

  /** The one match is enabled. */
  void toBeEnabled();

  /** The one match is disabled. */
  void toBeDisabled();

  /**
   * The one match is a switch that is on, or the row of one.
   *
   * @since 0.2.0
   */
  void toBeChecked();

  /**
   * The one match is a switch that is off, or the row of one.
   *
   * @since 0.2.0
   */
  void toBeUnchecked();

  /** The one match reads so, in the sense of {@link Selector.Field#TEXT}. */
  void toHaveText(String text);

  /** What the one match reads has this in it. */
  void toContainText(String part);

  /** The one match has this value. That of an empty field is the empty string. */
  void toHaveValue(String value);

  /** So many elements match. A truncated snapshot never proves this, nor a system prompt 0. */
  void toHaveCount(int count);
}
