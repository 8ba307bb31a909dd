package dev.truetap;

/**
 * One call of a device, as a {@link DispatchListener} hears of it. The start and the end of a call
 * carry the same instance.
 *
 * @since 0.2.0
 */
public interface CallInfo {
  /** The operation's name, such as {@code tapElement}. */
  String name();

  /** Whether it can change the app. */
  boolean mutating();

  /** The name and the arguments, for people. Typed text shows as {@code [secret]}. */
  String summary();
}
