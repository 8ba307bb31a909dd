package dev.truetap.internal.dispatch;

import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import java.time.Duration;

/** How often, and for how long, a call may restart the runner. */
public record Limits(int restartsPerCall, Duration restartAllowance) {
  public static final Limits DEFAULT = new Limits(1, Duration.ofMinutes(2));

  public Limits {
    if (restartsPerCall < 0) {
      throw Failure.badInput(
          "The restarts per call must be 0 or more, but are " + restartsPerCall + ".");
    }
    Checks.timeout("The restart allowance", restartAllowance);
  }
}
