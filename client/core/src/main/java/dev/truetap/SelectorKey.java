package dev.truetap;

/**
 * What the runner's own selector compares: the whole string, in any letter case.
 *
 * @since 0.1.0
 */
public enum SelectorKey {
  ID,
  LABEL,
  VALUE,
  /** Any of the other three. */
  TEXT
}
