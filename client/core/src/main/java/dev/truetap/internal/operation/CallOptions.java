package dev.truetap.internal.operation;

import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.element.SelectorParser;
import dev.truetap.internal.ledger.Ledger;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one call.
 *
 * @param ledger a folder in which the key is kept for good, or null for the home's ledger
 * @param patience how long to wait for an element, or null for as long as the timeout allows
 */
public record CallOptions(
    @Nullable String app,
    Duration timeout,
    @Nullable String key,
    @Nullable Path ledger,
    @Nullable Postcondition postcondition,
    @Nullable Duration patience) {
  public CallOptions(
      @Nullable String app,
      Duration timeout,
      @Nullable String key,
      @Nullable Path ledger,
      @Nullable Postcondition postcondition) {
    this(app, timeout, key, ledger, postcondition, null);
  }

  /** What the screen must show, or not show, for a call to go on after {@code unknown}. */
  public record Postcondition(String selector, boolean visible) {}

  public CallOptions withApp(String other) {
    return new CallOptions(Checks.bundleId(other), timeout, key, ledger, postcondition, patience);
  }

  public CallOptions withTimeout(Duration other) {
    return new CallOptions(
        app, Checks.timeout("The timeout", other), key, ledger, postcondition, patience);
  }

  public CallOptions withKey(String other) {
    return new CallOptions(app, timeout, Ledger.checkKey(other), ledger, postcondition, patience);
  }

  public CallOptions withLedger(Path folder) {
    return new CallOptions(app, timeout, key, folder, postcondition, patience);
  }

  public CallOptions withPostcondition(@Nullable String selector, boolean visible) {
    Postcondition check = new Postcondition(SelectorParser.parse(selector).source(), visible);
    return new CallOptions(app, timeout, key, ledger, check, patience);
  }

  public CallOptions withPatience(@Nullable Duration other) {
    return new CallOptions(app, timeout, key, ledger, postcondition, other);
  }
}
