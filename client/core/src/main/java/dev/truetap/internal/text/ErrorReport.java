package dev.truetap.internal.text;

import dev.truetap.Dispatched;
import dev.truetap.ErrorDetails;
import dev.truetap.TruetapException;

/** An error as JSON shows it. */
public record ErrorReport(
    String code,
    String reason,
    String message,
    String hint,
    Dispatched dispatched,
    String row,
    ErrorDetails details) {
  public static ErrorReport of(TruetapException error) {
    return new ErrorReport(
        error.code(),
        error.reason(),
        String.valueOf(error.getMessage()),
        error.hint(),
        error.dispatched(),
        error.row(),
        error.details());
  }
}
