package dev.truetap;

/**
 * A control of the system or the keyboard.
 *
 * @since 0.1.0
 */
public enum Control {
  HOME,
  /**
   * The app's own back button. The runner takes the first button of the navigation bar for it,
   * whatever that is, and may fall back to a second gesture.
   */
  BACK_IN_APP,
  /** The system's swipe from the left edge. */
  BACK_SYSTEM,
  APP_SWITCHER,
  /** The key that hides the keyboard or, where there is none, a short swipe beside the fields. */
  KEYBOARD_DISMISS,
  KEYBOARD_RETURN,
  ACTION_BUTTON
}
