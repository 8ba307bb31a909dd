package dev.truetap.conformance.simulation;

import dev.truetap.Attempt;
import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.dispatch.RunnerLog;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.transport.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts and ends model runners, and keeps its own account of the call's deadline and restarts. */
final class ModelSession implements Session {
  private static final Duration STOP = Duration.ofMillis(200);
  private static final Duration FAILURE = Duration.ofSeconds(5);
  private static final int BOOT_MILLIS = 25_000;

  private final Schedule schedule;
  private final ModelClock clock;
  private final CallRecord record;
  private final FaultPicker script;
  private final List<Fault.Outage> outages;
  private final List<ModelRunner> runners = new ArrayList<>();
  private final Health health = new Health(() -> {});
  private final ModelSimctl simctl = new ModelSimctl(this);
  private final ModelCaller caller;
  private @Nullable Runner runner;
  private @Nullable Runner launched;
  private boolean forgesWitnesses;
  private int failingStarts;
  private int restarts;
  private long deadline;

  ModelSession(Schedule schedule, ModelClock clock) {
    this.schedule = schedule;
    this.clock = clock;
    record = new CallRecord(schedule.shape().touches());
    caller = new ModelCaller(schedule.key().orElse(null), clock, simctl);
    script = new FaultPicker(schedule);
    outages = schedule.faults(Fault.Outage.class);
    failingStarts = schedule.faults(Fault.StartFails.class).size();
    deadline = ModelClock.nanos(schedule.timeoutMillis());
    health.restore(schedule.initialState().health(clock.epochMillis()));
    if (schedule.initialState() != Schedule.InitialState.UNSTARTED) {
      launch();
    }
    if (schedule.initialState() == Schedule.InitialState.DEAD) {
      newest().ifPresent(ModelRunner::die);
    }
  }

  @Override
  public StartResult start(Deadline limit) throws InterruptedException {
    boolean restart = runner != null;
    long began = clock.nanoTime();
    restarts += restart ? 1 : 0;
    runner = null;
    try {
      return replace(limit);
    } finally {
      // The stated rule: a start costs the call no time, and a restart's allowance covers a resend.
      long now = clock.nanoTime();
      long forResend =
          Math.min(
              began + ModelClock.nanos(Schedule.ALLOWANCE_MILLIS),
              now + ModelClock.nanos(schedule.timeoutMillis()));
      long spent = Math.min(now - began, ModelClock.nanos(Schedule.ALLOWANCE_MILLIS));
      deadline = Math.max(deadline + spent, restart ? forResend : 0);
    }
  }

  private StartResult replace(Deadline limit) throws InterruptedException {
    Optional<ModelRunner> old = newest();
    if (old.isPresent()) {
      old.get().log().cut();
      if (old.get().running() && !schedule.faults(Fault.Unkillable.class).isEmpty()) {
        limit.sleep(FAILURE);
        return new StartResult.Failed("The old runner still holds its port.", false, null);
      }
      limit.sleep(STOP);
      old.get().die();
    }
    if (failingStarts-- > 0) {
      limit.sleep(FAILURE);
      return new StartResult.Failed("xcodebuild exited 65.", true, null);
    }
    limit.sleep(
        Duration.ofMillis(
            schedule.faults(Fault.SlowStart.class).stream()
                .mapToInt(Fault.SlowStart::millis)
                .max()
                .orElse(BOOT_MILLIS)));
    if (limit.expired()) {
      return new StartResult.Failed("The runner was not ready in time.", true, null);
    }
    return new StartResult.Ready(
        launch().listens(Attempt.Route.DIRECT) ? Attempt.Route.DIRECT : Attempt.Route.SIMCTL);
  }

  private ModelRunner launch() {
    int lag = schedule.faults(Fault.LogLag.class).stream().mapToInt(Fault.LogLag::millis).sum();
    boolean blocked = runners.isEmpty() && !schedule.faults(Fault.DirectBlocked.class).isEmpty();
    ModelRunner process =
        new ModelRunner(
            clock, record, new ModelLog(clock, lag, runners.size()), blocked, this::rebirth);
    runners.add(process);
    runner =
        new Runner(
            "life-" + runners.size(),
            routes().stream()
                .<Transport>map(route -> new ModelRoute(this, process, route))
                .toList(),
            schedule.attached() ? RunnerLog.at(null) : process.log());
    launched = runner;
    return process;
  }

  /** Whoever owns an attached runner may start it again. Its address and its id stay the same. */
  private void rebirth() {
    if (schedule.attached()) {
      schedule.faults(Fault.Rebirth.class).stream()
          .findFirst()
          .ifPresent(
              rebirth ->
                  clock.after(
                      rebirth.millis(),
                      () ->
                          runners.add(
                              new ModelRunner(
                                  clock,
                                  record,
                                  new ModelLog(clock, 0, runners.size()),
                                  false,
                                  this::rebirth))));
    }
  }

  /** The process that a new connection to this one's port and token reaches. */
  ModelRunner behindPortOf(ModelRunner process) {
    return schedule.attached() ? newest().orElse(process) : process;
  }

  void crowd(int commands) {
    newest().ifPresent(process -> process.journal().crowd(commands, record::onItsWay));
  }

  /** A new process takes the session over. It knows what the session file holds, and no more. */
  void nextUse() {
    record.nextUse();
    health.restore(health.state());
    restarts = 0;
    deadline = clock.nanoTime() + ModelClock.nanos(schedule.timeoutMillis());
    if (newest().filter(ModelRunner::running).isPresent()) {
      runner = launched;
    }
  }

  /** For a negative control: from now on the client is told that every witness is known. */
  void forgeWitnesses() {
    forgesWitnesses = true;
  }

  boolean forgesWitnesses() {
    return forgesWitnesses;
  }

  ModelCaller caller() {
    return caller;
  }

  List<Attempt.Route> routes() {
    return schedule.attached() ? List.of(Attempt.Route.DIRECT) : List.of(Attempt.Route.values());
  }

  /** The outage that this route is in just now. */
  Fault.@Nullable Outage outage(Attempt.Route route) {
    for (Fault.Outage outage : outages) {
      Span now = new Span(clock.nanoTime(), clock.nanoTime());
      if (outage.routes().contains(route) && Span.of(outage).meets(now)) {
        return outage;
      }
    }
    return null;
  }

  Optional<ModelRunner> newest() {
    return runners.isEmpty() ? Optional.empty() : Optional.of(runners.get(runners.size() - 1));
  }

  List<ModelRunner> runners() {
    return runners;
  }

  Schedule schedule() {
    return schedule;
  }

  ModelClock clock() {
    return clock;
  }

  CallRecord record() {
    return record;
  }

  FaultPicker script() {
    return script;
  }

  int restarts() {
    return restarts;
  }

  /** When the call must end, in simulated nanoseconds. */
  long deadline() {
    return deadline;
  }

  @Override
  public String identity() {
    return "model";
  }

  @Override
  public void claim(Deadline limit) {}

  @Override
  public Optional<Runner> runner() {
    return Optional.ofNullable(runner);
  }

  @Override
  public boolean restartable() {
    return !schedule.attached();
  }

  @Override
  public RunnerLog logAt(@Nullable String path) {
    return runners.stream()
        .<RunnerLog>map(ModelRunner::log)
        .filter(log -> String.valueOf(log.path()).equals(path))
        .findFirst()
        .orElse(RunnerLog.at(null));
  }

  @Override
  public Health health() {
    return health;
  }

  @Override
  public Optional<Simctl> simctl() {
    return Optional.of(new Simctl(Path.of("xcrun"), "model", simctl));
  }

  @Override
  public void close() {
    caller.close();
  }
}
