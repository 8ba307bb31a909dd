package dev.truetap;

/**
 * A direction on the screen.
 *
 * @since 0.1.0
 */
public enum Direction {
  UP,
  DOWN,
  LEFT,
  RIGHT
}
