package dev.truetap.internal.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.DispatchListener;
import dev.truetap.Node;
import dev.truetap.Snapshot;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** A listener that also hears what a call sees and sends on its way. The trace is built on it. */
public interface CallObserver extends DispatchListener {
  /** Whether it wants the events below just now. If not, nothing is worked out for it. */
  default boolean observing() {
    return false;
  }

  /**
   * The device has been opened.
   *
   * @param name what people call the simulator
   * @param runnerLog the log of the runner that is up at the moment of asking
   */
  default void onOpen(String simulator, String name, Supplier<Optional<Path>> runnerLog) {}

  /** A command is about to be dispatched. It can hold typed text. */
  default void onCommand(Request request) {}

  /** A request has gone to the runner under this id, and ended so. Both can hold typed text. */
  default void onExchange(Request request, String id, Outcome outcome, Duration took) {}

  /** The runner has answered the last command, a mutation, with this data. */
  default void onReply(JsonNode data) {}

  /** A command has succeeded although something was lost. The text says how that is known. */
  default void onRecovery(String evidence) {}

  default void onScreen(Snapshot snapshot) {}

  /** The call has reached this element of the last screen. */
  default void onElement(Node node) {}

  /** A read has this result. */
  default void onResult(Object result) {}

  /** Whether the calling thread's wait for an element should end with the last screen. */
  default boolean endsWait() {
    return false;
  }

  default void onClose() {}
}
