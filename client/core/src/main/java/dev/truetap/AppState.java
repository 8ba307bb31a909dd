package dev.truetap;

/**
 * Whether the app runs, and where.
 *
 * @since 0.1.0
 */
public enum AppState {
  NOT_RUNNING,
  RUNNING_FOREGROUND,
  RUNNING_BACKGROUND,
  RUNNING_BACKGROUND_SUSPENDED,
  UNKNOWN
}
