package dev.truetap.internal.policy;

import dev.truetap.Attempt;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How the start of a runner ended. */
public sealed interface StartResult {
  /** Whether the runner before it is proven unable to act any more. */
  boolean oldRunnerEnded();

  /** A new runner has answered on this route. */
  record Ready(Attempt.Route route) implements StartResult {
    @Override
    public boolean oldRunnerEnded() {
      return true;
    }
  }

  /** There is no runner now. The reason is one or more whole sentences. */
  record Failed(String why, boolean oldRunnerEnded, @Nullable Path log) implements StartResult {}

  /** The circuit breaker is open, so nothing was touched. */
  record Paused() implements StartResult {
    @Override
    public boolean oldRunnerEnded() {
      return false;
    }
  }
}
