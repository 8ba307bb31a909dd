package dev.truetap;

import org.jspecify.annotations.Nullable;

/**
 * What a snapshot covers. Start from {@link #ALL}.
 *
 * @since 0.1.0
 */
public record SnapshotOptions(
    boolean interactiveOnly,
    @Nullable Integer depth,
    @Nullable String scope,
    boolean raw,
    boolean observeOnly) {
  /** The whole screen. */
  public static final SnapshotOptions ALL = new SnapshotOptions(false, null, null, false, false);

  /** Only elements that a user can act on, and those that hold them. */
  public SnapshotOptions withInteractiveOnly() {
    return new SnapshotOptions(true, depth, scope, raw, observeOnly);
  }

  /** No deeper than this many levels. */
  public SnapshotOptions withDepth(int levels) {
    return new SnapshotOptions(interactiveOnly, levels, scope, raw, observeOnly);
  }

  /** Only the subtree of the element with this label or identifier. */
  public SnapshotOptions withScope(String labelOrId) {
    return new SnapshotOptions(interactiveOnly, depth, labelOrId, raw, observeOnly);
  }

  /** The tree without the runner's own filtering. */
  public SnapshotOptions withRaw() {
    return new SnapshotOptions(interactiveOnly, depth, scope, true, observeOnly);
  }

  /** Does not bring the app to the front. */
  public SnapshotOptions withObserveOnly() {
    return new SnapshotOptions(interactiveOnly, depth, scope, raw, true);
  }
}
