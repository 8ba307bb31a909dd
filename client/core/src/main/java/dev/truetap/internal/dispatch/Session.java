package dev.truetap.internal.dispatch;

import dev.truetap.Receipt;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.time.Deadline;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The runner that calls go to. The fault simulation supplies its own. */
public interface Session extends AutoCloseable {
  /** Tells this simulator from others, across restarts and processes. */
  String identity();

  /** Becomes the simulator's one owner, if it is not yet, or throws a {@code Failure}. */
  void claim(Deadline deadline) throws InterruptedException;

  /** The runner that was started last, dead or alive. Valid once claimed. */
  Optional<Runner> runner();

  /** Whether the runner is ours to start and end. */
  boolean restartable();

  /** Ends the current runner, if any, sees its port refuse, and only then starts another. */
  StartResult start(Deadline deadline) throws InterruptedException;

  /** Ends the runner, if it is ours and runs. The next call that needs one starts it afresh. */
  default void stopRunner(Deadline deadline) {}

  /** The log of an earlier runner, by the path that an intent stored. */
  default RunnerLog logAt(@Nullable String path) {
    return RunnerLog.at(path);
  }

  /**
   * The outcome of a step that another machine's executor was sent, if this session can ask that
   * machine. Like a call, it throws what is no success.
   */
  default Optional<Receipt> askElsewhere(Intent intent, Call call) throws InterruptedException {
    return Optional.empty();
  }

  Health health();

  Optional<Simctl> simctl();

  @Override
  void close();
}
