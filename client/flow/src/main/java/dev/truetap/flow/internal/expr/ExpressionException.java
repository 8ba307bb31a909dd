package dev.truetap.flow.internal.expr;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A <code>${…}</code> that cannot be parsed or has no value. The message never holds a value. */
public final class ExpressionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final @Nullable String unset;

  private ExpressionException(String message, @Nullable String unset) {
    super(message, null, false, false);
    this.unset = unset;
  }

  ExpressionException(String message) {
    this(message, null);
  }

  static ExpressionException unset(String name) {
    return new ExpressionException(name + " is not set; pass -e " + name + "=VALUE", name);
  }

  /** The variable that is not set, if that is the only problem. */
  public Optional<String> unsetVariable() {
    return Optional.ofNullable(unset);
  }
}
