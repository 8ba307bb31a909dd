package dev.truetap;

/**
 * The screen as compact text, one element a line. Each line starts with a ref such as {@code @e3},
 * which is a selector. An element keeps its ref while its id, its neighbours or its screen tie it
 * to what was seen, and a ref is never given to another element.
 *
 * @param text the lines; no text of the app can start a line or steer a terminal
 * @param snapshot what the text was made from
 * @since 0.1.0
 */
public record Outline(String text, Snapshot snapshot) {
  /** What to leave out. */
  public enum Option {
    /** Only what a user can act on. */
    INTERACTIVE,
    /** Only what is new ({@code +}), changed ({@code ~}) or gone ({@code -}) since the last one. */
    DIFF
  }

  @Override
  public String toString() {
    return text;
  }
}
