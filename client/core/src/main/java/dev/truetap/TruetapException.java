package dev.truetap;

import org.jspecify.annotations.Nullable;

/**
 * Every error that Truetap throws. The message says what happened and what is safe next.
 *
 * <pre>{@code
 * try {
 *   device.tap(195, 425);
 * } catch (TruetapException e) {
 *   if (e.dispatched() == Dispatched.NO) {
 *     device.tap(195, 425); // the first one provably did nothing
 *   }
 * }
 * }</pre>
 *
 * @since 0.1.0
 */
public abstract class TruetapException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Not for use outside Truetap. */
  protected TruetapException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Whether the call changed the app. Only {@link Dispatched#NO} makes it safe to repeat. */
  public abstract Dispatched dispatched();

  /** The runner's error code if it gave one, else Truetap's, such as {@code COMMAND_FAILED}. */
  public abstract String code();

  /** The kind of failure, such as {@code runner_reply_lost} or {@code bad_input}. */
  public abstract String reason();

  /** What is safe next, in words. */
  public abstract String hint();

  /** The id of the contract row that {@link #dispatched()} comes from. */
  public abstract String row();

  /** The facts behind the verdict. They never hold a token or typed text. */
  public abstract ErrorDetails details();
}
