package dev.truetap.flow.internal.drive;

import dev.truetap.Attempt;
import dev.truetap.DispatchListener;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.internal.contract.Traits;
import dev.truetap.internal.io.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Notes what one device does during an attempt, apart from reads that are simply answered. */
final class AttemptRecorder implements DispatchListener {
  private static final int MAX_KEPT = 100;

  private final Deque<Attempt> attempts = new ArrayDeque<>();
  private final List<String> restarts = new ArrayList<>();

  @Override
  public void onAttempt(Attempt attempt) {
    if (attempt.outcome() != Attempt.Ending.REPLIED
        || attempt.command().equals("status")
        || Traits.of(attempt.command(), Json.object()).mutating()) {
      attempts.add(attempt);
    }
    if (attempts.size() > MAX_KEPT) {
      attempts.removeFirst();
    }
  }

  @Override
  public void onRestart(String reason) {
    restarts.add(reason);
  }

  /** The result with all that was noted since the one before. */
  Result attachTo(Result result) {
    Result told = result.withAttempts(List.copyOf(attempts), restarts);
    attempts.clear();
    restarts.clear();
    return told;
  }
}
