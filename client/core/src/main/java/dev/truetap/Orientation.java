package dev.truetap;

/**
 * How the device is held.
 *
 * @since 0.1.0
 */
public enum Orientation {
  PORTRAIT,
  PORTRAIT_UPSIDE_DOWN,
  LANDSCAPE_LEFT,
  LANDSCAPE_RIGHT
}
