package dev.truetap.internal.operation;

import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Runs operations on one simulator. Whatever it throws is a {@link Failure}. */
public interface Executor extends AutoCloseable {
  <R> R run(Operation<R> operation, CallOptions options);

  /**
   * The outcome of an earlier use of the key, whatever call that was. It never sends that call.
   *
   * @return empty if it is proven that nothing was performed
   */
  Optional<Receipt> settle(String key, CallOptions options);

  /** Gives a refusal that came before the call a verdict that covers earlier uses of its key. */
  Failure refuse(Failure failure, CallOptions options);

  /** Tells this simulator from others, across restarts and processes. */
  String simulator();

  /** Whether operations that need {@code simctl} can work. */
  boolean hasSimctl();

  /** Becomes the simulator's one owner, or fails as {@code session.busy} after the wait. */
  default void claim(Duration wait) throws InterruptedException {}

  /** Ends the runner that any owner left up, and says whether there was one. */
  default boolean endRunner(Duration timeout) throws InterruptedException {
    return false;
  }

  /** Whether a runner has been started or attached. It may have died since. */
  default boolean hasRunner() {
    return true;
  }

  /** The log of that runner, if it is Truetap's own and on this machine. */
  default Optional<Path> runnerLog() {
    return Optional.empty();
  }

  /** Whether the simulator, and so its files, are on another machine. */
  default boolean isRemote() {
    return false;
  }

  @Override
  void close();
}
