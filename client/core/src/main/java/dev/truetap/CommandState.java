package dev.truetap;

/**
 * What the runner's journal knows of a command id.
 *
 * @since 0.1.0
 */
public enum CommandState {
  /** Never seen, or evicted, or still on its way, or asked of a restarted runner. No proof. */
  NOT_ACCEPTED,
  ACCEPTED,
  STARTED,
  COMPLETED,
  FAILED
}
