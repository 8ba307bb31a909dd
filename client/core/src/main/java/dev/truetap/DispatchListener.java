package dev.truetap;

/**
 * Hears what a device does while it does it, on the calling thread. An exception from a listener is
 * logged and changes no outcome.
 *
 * @since 0.1.0
 */
public interface DispatchListener {
  /**
   * A call begins. Its attempts and restarts follow, those of {@code simctl} too, and then its end.
   *
   * @since 0.2.0
   */
  default void onCallStart(CallInfo call) {}

  /**
   * A call has its result or its error.
   *
   * @since 0.2.0
   */
  default void onCallEnd(CallEnd end) {}

  /** An attempt has ended. */
  default void onAttempt(Attempt attempt) {}

  /** The runner is about to be restarted, for a reason such as {@code runner_reply_lost}. */
  default void onRestart(String reason) {}

  /** Slow work is under way, such as the start of a runner. The text is for people. */
  default void onProgress(String message) {}
}
