package dev.truetap.internal.transport;

import dev.truetap.Attempt;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;

/** One route to one runner. */
public interface Transport extends AutoCloseable {
  String TOKEN_HEADER = "x-agent-device-runner-token";

  /** Only a reply with this header comes from a runner. */
  String AUTH_HEADER = "X-Agent-Device-Runner-Auth";

  Attempt.Route route();

  /**
   * Puts the body on the wire at most once, and returns within the timeout. It does not throw. An
   * interrupt ends the attempt and stays set on the thread. One thread calls it at a time.
   */
  Outcome attempt(byte[] body, Duration timeout);

  @Override
  default void close() {}
}
