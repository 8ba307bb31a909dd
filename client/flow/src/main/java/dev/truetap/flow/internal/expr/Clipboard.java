package dev.truetap.flow.internal.expr;

import org.jspecify.annotations.Nullable;

/** The values that the device or a program gives during the run, such as copied text. */
@FunctionalInterface
public interface Clipboard {
  /** The slot of the text copied last. A slot from 0 up is the id of a step that kept a copy. */
  int LATEST = -1;

  /** The slot of {@code MAESTRO_DEVICE_UDID}. */
  int DEVICE = -2;

  /** The slot of {@code MAESTRO_SHARD_ID}. */
  int SHARD_ID = -3;

  /** The slot of {@code MAESTRO_SHARD_INDEX}. Those below it are {@link Scope#lateVariable}'s. */
  int SHARD_INDEX = -4;

  /**
   * The text in a slot.
   *
   * @return null if nothing had been copied
   */
  @Nullable String read(int slot);
}
