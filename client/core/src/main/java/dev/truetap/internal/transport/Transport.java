package dev.truetap.internal.transport;

import dev.truetap.Attempt;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One route to one runner. */
public interface Transport extends AutoCloseable {
  String TOKEN_HEADER = "x-agent-device-runner-token";

  /** Only a reply with this header comes from a runner. */
  String AUTH_HEADER = "X-Agent-Device-Runner-Auth";

  Attempt.Route route();

  /**
   * Puts the body on the wire at most once, and returns within the timeout. It does not throw. An
   * interrupt ends the attempt and stays set on the thread. Attempts may overlap.
   */
  Outcome attempt(byte[] body, Duration timeout);

  /**
   * The same. If the attempt has not ended after {@code overdue}, the watcher is run beside it, on
   * this thread or another, and must return once it has ended. This returns after both. A transport
   * that cannot do two things at once never runs the watcher.
   */
  default Outcome attempt(
      byte[] body, Duration timeout, Duration overdue, Consumer<Flight> watcher) {
    return attempt(body, timeout);
  }

  /** Begins an attempt. A transport that cannot do two things at once also finishes it. */
  default Flight begin(byte[] body, Duration timeout) {
    return new Flight(CompletableFuture.completedFuture(attempt(body, timeout)), () -> {});
  }

  @Override
  default void close() {}
}
