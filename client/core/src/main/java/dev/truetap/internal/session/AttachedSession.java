package dev.truetap.internal.session;

import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.dispatch.RunnerLog;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.HttpTransport;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A runner that someone else owns: no lock, no log and no restart. */
public final class AttachedSession implements Session {
  private final Runner runner;
  private final @Nullable Simctl simctl;
  private final Health health = new Health(() -> {});

  public AttachedSession(Endpoint endpoint, @Nullable Simctl simctl) {
    // The URL alone: the id is stored, and a weak token could be guessed from its hash.
    this.runner =
        new Runner(
            endpoint.commandUrl().toString(),
            List.of(new HttpTransport(endpoint)),
            RunnerLog.at(null));
    this.simctl = simctl;
  }

  /** A port says nothing of the simulator behind it, and changes from one start to the next. */
  @Override
  public String identity() {
    return "attached";
  }

  @Override
  public void claim(Deadline deadline) {}

  @Override
  public Optional<Runner> runner() {
    return Optional.of(runner);
  }

  @Override
  public boolean restartable() {
    return false;
  }

  @Override
  public StartResult start(Deadline deadline) {
    return new StartResult.Failed("The runner belongs to someone else.", false, null);
  }

  @Override
  public Health health() {
    return health;
  }

  @Override
  public Optional<Simctl> simctl() {
    return Optional.ofNullable(simctl);
  }

  @Override
  public void close() {
    runner.close();
  }
}
