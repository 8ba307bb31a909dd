package dev.truetap;

/**
 * Text that must reach the app and nothing else. It never prints.
 *
 * @since 0.1.0
 */
public final class Secret {
  private final String text;

  private Secret(String text) {
    this.text = text;
  }

  /** Wraps the text. */
  public static Secret of(String text) {
    return new Secret(text);
  }

  /** The text itself. */
  public String reveal() {
    return text;
  }

  @Override
  public String toString() {
    return "[secret]";
  }
}
