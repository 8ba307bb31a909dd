package dev.truetap.webdriver.internal.locator;

/** A locator that cannot be read or evaluated. The message names the cause and its column. */
public final class InvalidLocatorException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int column;

  InvalidLocatorException(int offset, String cause) {
    super("At column " + (offset + 1) + ": " + cause + ".");
    this.column = offset + 1;
  }

  /** Where the cause lies in the locator, from 1. */
  public int column() {
    return column;
  }
}
