package dev.truetap;

/**
 * The style in which iOS draws apps.
 *
 * @since 0.2.0
 */
public enum Appearance {
  LIGHT,
  DARK
}
