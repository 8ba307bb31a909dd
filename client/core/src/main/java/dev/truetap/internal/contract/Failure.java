package dev.truetap.internal.contract;

import dev.truetap.Dispatched;
import dev.truetap.ErrorDetails;
import dev.truetap.TruetapException;
import dev.truetap.internal.io.Printable;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one concrete error. It cannot be built without a row, and the row alone sets its verdict. */
public final class Failure extends TruetapException {
  private static final long serialVersionUID = 1L;

  private final String row;
  private final String code;
  private final String what;
  private final ErrorDetails details;

  /**
   * An error under a row.
   *
   * @param code the runner's code, or null for the row's
   * @param what what happened, as whole sentences that hold no token and no typed text
   */
  public Failure(
      Row row,
      @Nullable String code,
      String what,
      ErrorDetails details,
      @Nullable Throwable cause) {
    super(what + " [dispatched: " + row.dispatched() + "] " + row.terms().hint(), cause);
    this.row = row.id();
    this.code = code != null ? code : row.terms().code();
    this.what = what;
    this.details = details;
  }

  public static Failure of(Row row, String what) {
    return of(row, null, what, new Facts());
  }

  public static Failure of(Row row, @Nullable String code, String what, Facts facts) {
    return new Failure(row, code, what, facts.details(), null);
  }

  public static Failure badInput(String what) {
    return of(Row.BAD_INPUT, what);
  }

  /**
   * Anything thrown, as an error that assumes no mutation was written. A caller that may have
   * written one must then move it {@link #under} another row.
   */
  public static Failure from(Throwable thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    }
    if (thrown instanceof InterruptedException) {
      Thread.currentThread().interrupt();
      return of(Row.INTERRUPTED_BEFORE_SEND, "The call was interrupted.");
    }
    String what = "Truetap itself failed: " + Printable.of(thrown.toString(), 300) + ".";
    return new Failure(Row.INTERNAL_ERROR_BEFORE_SEND, null, what, new Facts().details(), thrown);
  }

  /** Runs work that sends no mutation, so that whatever it throws is a {@code Failure}. */
  public static <T> T guard(Callable<T> work) {
    try {
      return work.call();
    } catch (Throwable thrown) {
      throw from(thrown);
    }
  }

  /** The same error under the row that speaks for the whole call. */
  public Failure under(Row whole) {
    return new Failure(whole, code, what, new Facts(details).stepRow(row).details(), getCause());
  }

  /** The same error with more facts. */
  public Failure with(UnaryOperator<Facts> more) {
    return new Failure(
        new Row(row), code, what, more.apply(new Facts(details)).details(), getCause());
  }

  /** The same error, with a sentence after its own. An empty one adds nothing. */
  public Failure and(String sentence) {
    return new Failure(new Row(row), code, (what + " " + sentence).strip(), details, getCause());
  }

  /** The same error with one more sentence about what happened. */
  public Failure saying(String sentence) {
    return new Failure(new Row(row), code, what + " " + sentence, details, getCause());
  }

  public boolean is(Row other) {
    return row.equals(other.id());
  }

  /** Whether the caller's input was refused, with nothing sent. */
  public boolean isBadInput() {
    return reason().equals("bad_input");
  }

  /** The message without the verdict and the hint. */
  public String what() {
    return what;
  }

  @Override
  public Dispatched dispatched() {
    return new Row(row).dispatched();
  }

  @Override
  public String code() {
    return code;
  }

  @Override
  public String reason() {
    return new Row(row).terms().reason();
  }

  @Override
  public String hint() {
    return new Row(row).terms().hint();
  }

  @Override
  public String row() {
    return row;
  }

  @Override
  public ErrorDetails details() {
    return details;
  }

  /** Stack traces name the class that users can catch. */
  @Override
  @SuppressWarnings("OverrideThrowableToString")
  public String toString() {
    return TruetapException.class.getName() + ": " + getMessage();
  }
}
