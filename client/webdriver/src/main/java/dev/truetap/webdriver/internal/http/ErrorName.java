package dev.truetap.webdriver.internal.http;

import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import java.util.Locale;
import java.util.Map;

/** The names of WebDriver's errors, with their HTTP statuses. Grid would repeat a 503. */
public enum ErrorName {
  ELEMENT_CLICK_INTERCEPTED(400),
  ELEMENT_NOT_INTERACTABLE(400),
  INVALID_ARGUMENT(400),
  INVALID_ELEMENT_STATE(400),
  INVALID_SELECTOR(400),
  INVALID_SESSION_ID(404),
  MOVE_TARGET_OUT_OF_BOUNDS(500),
  NO_SUCH_ALERT(404),
  NO_SUCH_ELEMENT(404),
  SESSION_NOT_CREATED(500),
  STALE_ELEMENT_REFERENCE(404),
  TIMEOUT(500),
  UNEXPECTED_ALERT_OPEN(500),
  UNKNOWN_COMMAND(404),
  UNKNOWN_ERROR(500),
  UNKNOWN_METHOD(405),
  UNSUPPORTED_OPERATION(500);

  /** No row gives {@code no such element}, which WebdriverIO takes for success after a click. */
  private static final Map<Row, ErrorName> OF_ROW =
      Map.ofEntries(
          Map.entry(Row.ELEMENT_STALE_REF, STALE_ELEMENT_REFERENCE),
          Map.entry(Row.ELEMENT_NOT_FOUND, ELEMENT_NOT_INTERACTABLE),
          Map.entry(Row.ELEMENT_OFFSCREEN, ELEMENT_NOT_INTERACTABLE),
          Map.entry(Row.ELEMENT_DISABLED, ELEMENT_NOT_INTERACTABLE),
          Map.entry(Row.ELEMENT_MOVING, ELEMENT_NOT_INTERACTABLE),
          Map.entry(Row.ELEMENT_COVERED, ELEMENT_CLICK_INTERCEPTED),
          Map.entry(Row.ELEMENT_APP_HIDDEN, UNEXPECTED_ALERT_OPEN),
          Map.entry(Row.ELEMENT_NOT_A_FIELD, INVALID_ELEMENT_STATE),
          Map.entry(Row.SIMCTL_UNAVAILABLE, UNSUPPORTED_OPERATION),
          Map.entry(Row.DEADLINE_BEFORE_SEND, TIMEOUT),
          Map.entry(Row.CLOSED, INVALID_SESSION_ID));

  private final int status;

  ErrorName(int status) {
    this.status = status;
  }

  /**
   * The name for a failure. Clients and suites try again after most names, so whatever may have
   * changed the app is an {@code unknown error}.
   */
  static ErrorName of(Failure failure) {
    if (failure.dispatched() != Dispatched.NO) {
      return UNKNOWN_ERROR;
    }
    if (failure.code().equals("ALERT_NOT_FOUND")) {
      return NO_SUCH_ALERT;
    }
    return OF_ROW.getOrDefault(
        new Row(failure.row()), failure.isBadInput() ? INVALID_ARGUMENT : UNKNOWN_ERROR);
  }

  int status() {
    return status;
  }

  /** Such as {@code no such element}. */
  String title() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** An error of this name for a request that was refused as it stands. */
  public WebDriverException refusal(String what) {
    return new WebDriverException(this, Failure.badInput(what));
  }
}
