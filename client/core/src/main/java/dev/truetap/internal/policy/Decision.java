package dev.truetap.internal.policy;

import dev.truetap.Attempt;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.wire.Envelope;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What the policy tells the dispatcher to do next. */
public sealed interface Decision {
  /**
   * Make one attempt, after a pause.
   *
   * @param patience how long to wait for it before deciding again; it goes on until its timeout
   */
  record Try(
      Observation.Purpose purpose,
      Attempt.Route route,
      Duration pause,
      Duration timeout,
      Duration patience)
      implements Decision {}

  /** Give the overdue send this much longer, and then hang up on it. */
  record EndSend(Duration grace) implements Decision {}

  /** Search the runner's log for the command, after a pause. */
  record ReadLog(Duration pause) implements Decision {}

  /** End the runner and start another. */
  record Restart(String reason) implements Decision {}

  /** The command is over. */
  sealed interface Verdict extends Decision {}

  /** It succeeded. */
  record Succeed(Envelope.Ok reply) implements Verdict {}

  /**
   * It failed.
   *
   * @param reply the runner's reply, if the row was judged from one
   */
  record Fail(Row row, @Nullable Envelope reply) implements Verdict {
    Fail(Row row) {
      this(row, null);
    }
  }
}
