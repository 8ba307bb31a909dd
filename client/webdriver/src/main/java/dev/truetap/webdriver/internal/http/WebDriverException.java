package dev.truetap.webdriver.internal.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.Verdicts;

/** A failure under one of WebDriver's names. The verdict is the failure's own. */
public final class WebDriverException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorName name;
  private final int status;
  private final Failure failure;

  public WebDriverException(ErrorName name, Failure failure) {
    this(name, name.status(), failure);
  }

  WebDriverException(ErrorName name, int status, Failure failure) {
    super(failure.getMessage(), failure);
    this.name = name;
    this.status = status;
    this.failure = failure;
  }

  /** Anything that was thrown while a request was handled. */
  public static WebDriverException of(Throwable thrown, boolean mayHaveMutated) {
    if (thrown instanceof WebDriverException named) {
      return named;
    }
    Failure failure = Verdicts.ofThrown(thrown, mayHaveMutated);
    return new WebDriverException(ErrorName.of(failure), failure);
  }

  public Failure failure() {
    return failure;
  }

  public boolean mayHaveChangedTheApp() {
    return failure.dispatched() != Dispatched.NO;
  }

  /** The same error for a failure whose verdict covers more, such as earlier uses of a key. */
  public WebDriverException coveredBy(Failure whole) {
    return whole.dispatched() == failure.dispatched() ? this : of(whole, false);
  }

  ErrorName name() {
    return name;
  }

  int status() {
    return status;
  }

  /** The {@code value} of the reply. */
  ObjectNode value() {
    ObjectNode value =
        Json.object()
            .put("error", name.title())
            .put("message", failure.getMessage())
            .put("stacktrace", "");
    value
        .putObject("data")
        .put("dispatched", failure.dispatched().toString())
        .put("code", failure.code())
        .put("reason", failure.reason())
        .put("row", failure.row())
        .put("hint", failure.hint())
        .set("details", Json.mapper().valueToTree(failure.details()));
    return value;
  }
}
