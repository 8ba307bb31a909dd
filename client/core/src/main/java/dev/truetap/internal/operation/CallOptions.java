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
 */
public record CallOptions(
    @Nullable String app,
    Duration timeout,
    @Nullable String key,
    @Nullable Path ledger,
    @Nullable Postcondition postcondition) {
  /** What the screen must show, or not show, for a call to go on after {@code unknown}. */
  public record Postcondition(String selector, boolean visible) {}

  public CallOptions withApp(String other) {
    return new CallOptions(Checks.bundleId(other), timeout, key, ledger, postcondition);
  }

  public CallOptions withTimeout(Duration other) {
    return new CallOptions(app, Checks.timeout("The timeout", other), key, ledger, postcondition);
  }

  public CallOptions withKey(String other) {
    return new CallOptions(app, timeout, Ledger.checkKey(other), ledger, postcondition);
  }

  public CallOptions withLedger(Path folder) {
    return new CallOptions(app, timeout, key, folder, postcondition);
  }

  public CallOptions withPostcondition(@Nullable String selector, boolean visible) {
    Postcondition check = new Postcondition(SelectorParser.parse(selector).source(), visible);
    return new CallOptions(app, timeout, key, ledger, check);
  }
}
