package dev.truetap.tape.internal.format;

/** A tape command could not do its work. The message names the cause and the place. */
public final class TapeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public TapeException(String message) {
    super(message);
  }

  public TapeException(String message, Throwable cause) {
    super(message, cause);
  }
}
