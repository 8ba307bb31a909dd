package dev.truetap;

/**
 * What Face ID or Touch ID recognizes. A simulator has the one that its model has.
 *
 * @since 0.2.0
 */
public enum Biometric {
  FACE,
  FINGER
}
