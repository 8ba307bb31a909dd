package dev.truetap.internal.operation;

import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** An executor that does something around another's operations, and leaves all else to that one. */
public interface ForwardingExecutor extends Executor {
  Executor inner();

  @Override
  default Optional<Receipt> settle(String key, CallOptions options) {
    return inner().settle(key, options);
  }

  @Override
  default Failure refuse(Failure failure, CallOptions options) {
    return inner().refuse(failure, options);
  }

  @Override
  default String simulator() {
    return inner().simulator();
  }

  @Override
  default boolean hasSimctl() {
    return inner().hasSimctl();
  }

  @Override
  default void claim(Duration wait) throws InterruptedException {
    inner().claim(wait);
  }

  @Override
  default boolean endRunner(Duration timeout) throws InterruptedException {
    return inner().endRunner(timeout);
  }

  @Override
  default boolean hasRunner() {
    return inner().hasRunner();
  }

  @Override
  default Optional<Path> runnerLog() {
    return inner().runnerLog();
  }

  @Override
  default boolean isRemote() {
    return inner().isRemote();
  }

  @Override
  default void close() {
    inner().close();
  }
}
