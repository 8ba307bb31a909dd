package dev.truetap;

import org.jspecify.annotations.Nullable;

/**
 * One element of a snapshot. Text that the runner left out is null.
 *
 * @param parentIndex the {@code index} of the parent, or -1 for a root
 * @param type the XCTest type, such as {@code Button} or {@code TextField}
 * @param label null also where the runner only lent the element a text; see {@code inheritedLabel}
 * @param hittable the runner's guess from geometry alone; null if it made none
 * @param inheritedLabel the label that the runner gave, where that seems to be only the element's
 *     value or the text of something inside it, which may have scrolled away
 * @since 0.1.0
 */
public record Node(
    int index,
    int parentIndex,
    int depth,
    String type,
    @Nullable String label,
    @Nullable String identifier,
    @Nullable String value,
    @Nullable String placeholder,
    Rect rect,
    boolean enabled,
    @Nullable Boolean hittable,
    boolean focused,
    boolean selected,
    boolean hiddenContentAbove,
    boolean hiddenContentBelow,
    @Nullable String inheritedLabel) {
  /** An element that has inherited no label. */
  public Node(
      int index,
      int parentIndex,
      int depth,
      String type,
      @Nullable String label,
      @Nullable String identifier,
      @Nullable String value,
      @Nullable String placeholder,
      Rect rect,
      boolean enabled,
      @Nullable Boolean hittable,
      boolean focused,
      boolean selected,
      boolean hiddenContentAbove,
      boolean hiddenContentBelow) {
    this(
        index,
        parentIndex,
        depth,
        type,
        label,
        identifier,
        value,
        placeholder,
        rect,
        enabled,
        hittable,
        focused,
        selected,
        hiddenContentAbove,
        hiddenContentBelow,
        null);
  }
}
