package dev.truetap.internal.session;

import dev.truetap.Attempt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.session.SessionFile.Launch;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A runner that is ours to start and end. The session holds the simulator's lock from its first
 * call until it is closed, and takes over a runner that an earlier owner left, in any home.
 */
public final class OwnedSession implements Session {
  private static final Logger LOG = LoggerFactory.getLogger(OwnedSession.class);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

  /** What the clean-up after a failed start may take beyond the allowance. */
  private static final Duration CLEAN_UP = Duration.ofSeconds(5);

  /** Another program can take a free port while the runner boots. */
  private static final int PORTS_TO_TRY = 3;

  private final Launcher launcher;
  private final SimulatorOwner owner;
  private final Duration bootAllowance;
  private final boolean keepRunning;
  private final Path file;
  private final Health health = new Health(this::saveQuietly);
  private final Runnable onExit = this::close;

  // Guarded by this, which close() takes from any thread.
  private SimulatorOwner.@Nullable Held lock;
  private @Nullable Launch launch;
  private @Nullable Runner runner;
  private boolean closed;

  OwnedSession(
      Launcher launcher, SimulatorOwner owner, Duration bootAllowance, boolean keepRunning) {
    this.owner = owner;
    this.bootAllowance = bootAllowance;
    this.launcher = launcher;
    this.keepRunning = keepRunning;
    this.file = SessionFile.path(launcher.home(), launcher.udid());
  }

  @Override
  public String identity() {
    return launcher.udid();
  }

  @Override
  public void claim(Deadline deadline) throws InterruptedException {
    synchronized (this) {
      if (lock != null) {
        return;
      }
    }
    adopt(acquire(deadline));
  }

  private SimulatorOwner.Held acquire(Deadline deadline) throws InterruptedException {
    try {
      return owner
          .acquire(deadline)
          .orElseThrow(
              () ->
                  Failure.of(
                      Row.SESSION_BUSY,
                      "Another owner held simulator "
                          + launcher.udid()
                          + " until the deadline."
                          + owner
                              .otherHome()
                              .map(home -> " Its home is " + Printable.of(home) + ".")
                              .orElse("")));
    } catch (IOException e) {
      throw Failure.of(
          Row.SESSION_START_FAILED,
          "The session's folder cannot be written: " + e.getMessage() + ".");
    }
  }

  private synchronized void adopt(SimulatorOwner.Held held) {
    try {
      if (closed) {
        throw Failure.of(Row.CLOSED, "The device is closed.");
      }
      Optional<SessionFile> stored = owner.newest(SessionFile.read(file));
      stored.ifPresent(session -> health.restore(session.health()));
      launch = stored.map(SessionFile::runner).orElse(null);
      runner = launch == null ? null : launcher.connect(launch);
      lock = held;
      ExitHooks.add(onExit);
      if (owner.otherHome().isPresent()) {
        saveQuietly();
      }
    } catch (IOException e) {
      throw Failure.of(
          Row.SESSION_FILE_UNREADABLE,
          "The session file " + file + " cannot be used: " + e.getMessage() + ".");
    } finally {
      if (lock == null) {
        held.close();
      }
    }
  }

  @Override
  public synchronized Optional<Runner> runner() {
    return Optional.ofNullable(runner);
  }

  @Override
  public boolean restartable() {
    return true;
  }

  @Override
  public StartResult start(Deadline deadline) throws InterruptedException {
    synchronized (this) {
      if (closed) {
        return new StartResult.Failed("The device was closed.", false, null);
      }
      // On a simulator the runner outlives xcodebuild, so only its port can prove it gone.
      if (!stop(deadline)) {
        return new StartResult.Failed("The old runner's port is still in use.", false, null);
      }
    }
    Deadline afterBoot = deadline;
    try {
      Xctestrun plist = launcher.plist(); // First, since a boot is slow and of no use without it.
      Duration forRunner = deadline.remaining();
      launcher.boot(bootAllowance);
      // The boot has an allowance of its own, so the runner gets back the time that it took.
      afterBoot = Deadline.after(deadline.clock(), forRunner);
      return launchOnFreePort(plist, afterBoot);
    } catch (StartException e) {
      return new StartResult.Failed(e.why(), true, e.log());
    } catch (IOException e) {
      return new StartResult.Failed(Printable.of(e.toString()) + ".", true, null);
    } finally {
      if (runner().isEmpty()) {
        stop(Deadline.after(afterBoot.remaining().plus(CLEAN_UP)));
      }
    }
  }

  private StartResult launchOnFreePort(Xctestrun plist, Deadline deadline)
      throws IOException, InterruptedException, StartException {
    for (int tries = 1; ; tries++) {
      Launcher.Starting starting = spawn(plist);
      Runner started = launcher.connect(starting.launch());
      try {
        Attempt.Route route = new Readiness(starting, started).await(deadline);
        synchronized (this) {
          runner = started;
        }
        return new StartResult.Ready(route);
      } catch (StartException e) {
        if (!e.portTaken() || tries == PORTS_TO_TRY) {
          throw e;
        }
        abandon(deadline);
      } finally {
        if (runner().isEmpty()) {
          started.close();
        }
      }
    }
  }

  /** Once the session is closed, the simulator's runner may be the next owner's. */
  private synchronized void abandon(Deadline deadline) {
    if (launch != null) {
      launcher.end(launch, deadline);
    }
  }

  /** The file is written first, so that the next owner can end the runner if we die here. */
  private synchronized Launcher.Starting spawn(Xctestrun plist) throws IOException, StartException {
    if (closed) {
      throw new StartException("The device was closed.", null, false);
    }
    launch = launcher.prepare(plist);
    save();
    Launcher.Starting starting = launcher.spawn(launch);
    launch = starting.launch();
    save();
    return starting;
  }

  /**
   * Ends the runner and says whether it is gone. One that still answers is remembered, so that a
   * later start or close tries again. Any other is forgotten: a stranger on its port must not block
   * every later start.
   */
  private synchronized boolean stop(Deadline deadline) {
    Launch ending = launch;
    if (ending == null) {
      return true;
    }
    boolean interrupted = Thread.interrupted(); // The clean-up must run all the same.
    boolean survives = false;
    try {
      if (runner != null) {
        runner.close();
      }
      boolean gone = launcher.stop(ending, Deadline.after(deadline.atMost(STOP_TIMEOUT)));
      survives = !gone && launcher.answers(ending);
      return gone;
    } finally {
      launch = survives ? ending : null;
      runner = null;
      saveQuietly();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void stopRunner(Deadline deadline) {
    stop(deadline);
  }

  @Override
  public Health health() {
    return health;
  }

  @Override
  public Optional<Simctl> simctl() {
    return Optional.of(launcher.simctl());
  }

  /**
   * Ends what any earlier owner left: its orphans, and its runner, even if the session file cannot
   * be read.
   *
   * @return whether there was anything
   */
  public boolean end(Deadline deadline) throws InterruptedException {
    // First, since an orphan may itself be a Truetap that holds the simulator.
    boolean orphans = Sessions.endOrphans(this);
    return endRunner(deadline) || orphans;
  }

  private boolean endRunner(Deadline deadline) throws InterruptedException {
    try {
      claim(deadline);
    } catch (Failure failure) {
      if (!failure.is(Row.SESSION_FILE_UNREADABLE)) {
        throw failure;
      }
      SimulatorOwner.Held held = acquire(deadline);
      try (held) {
        launcher.endUnknown(deadline);
        forget();
        return true;
      }
    }
    boolean running = runner().isPresent();
    release(false);
    return running;
  }

  @Override
  public void close() {
    release(keepRunning);
  }

  private synchronized void release(boolean keep) {
    closed = true;
    SimulatorOwner.Held held = lock;
    if (held == null) {
      return;
    }
    try (held) {
      // A runner that is still starting is ended whatever was asked: no one has seen it work.
      boolean ended = (keep && runner != null) || stop(Deadline.after(STOP_TIMEOUT));
      runner().ifPresent(Runner::close);
      if (keep || launch != null) {
        saveQuietly();
      } else {
        forget();
      }
      if (!ended) {
        throw Failure.of(
            Row.SESSION_STOP_FAILED,
            "The runner of simulator " + launcher.udid() + " did not end.");
      }
    } finally {
      lock = null;
      launch = null;
      ExitHooks.remove(onExit);
    }
  }

  private void forget() {
    owner.record(new SessionFile(SessionFile.VERSION, null, Health.State.NEW));
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      LOG.warn("Could not delete {}", file, e);
    }
  }

  private synchronized void save() throws IOException {
    if (lock != null) {
      SessionFile session = new SessionFile(SessionFile.VERSION, launch, health.state());
      owner.record(session);
      session.write(file);
    }
  }

  private void saveQuietly() {
    try {
      save();
    } catch (IOException e) {
      LOG.warn("Could not write {}", file, e);
    }
  }
}
