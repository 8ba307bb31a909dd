package dev.truetap.internal.operation;

import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.time.Deadline;
import java.nio.file.Path;
import java.util.Optional;

/** A simulator of another machine. It is sent whole operations, and has no runner here. */
public interface RemoteSession extends Session {
  <R> R read(Operation.Read<R> operation, CallOptions options, Call call)
      throws InterruptedException;

  /** Sends the mutation once, as the only step of the call. */
  void mutate(Operation.Mutation operation, CallOptions options, Call call)
      throws InterruptedException;

  boolean hasSimctl();

  /** A copy of what the runner has logged during this session's calls. */
  Optional<Path> runnerLog();

  @Override
  default void claim(Deadline deadline) {}

  @Override
  default Optional<Runner> runner() {
    return Optional.empty();
  }

  @Override
  default boolean restartable() {
    return false;
  }

  @Override
  default StartResult start(Deadline deadline) {
    throw new IllegalStateException("The runner belongs to another machine");
  }

  @Override
  default Optional<Simctl> simctl() {
    return Optional.empty();
  }
}
