package dev.truetap;

import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Engine;
import dev.truetap.internal.dispatch.Events;
import dev.truetap.internal.dispatch.Limits;
import dev.truetap.internal.grid.GridClient;
import dev.truetap.internal.grid.GridSession;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.operation.CallOptions;
import dev.truetap.internal.operation.LocalExecutor;
import dev.truetap.internal.session.Environment;
import dev.truetap.internal.session.Sessions;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.trace.TraceRecorder;
import dev.truetap.internal.trace.TraceWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Opens a {@link Device}.
 *
 * <pre>{@code
 * try (Device device = Truetap.builder().target(Target.stub()).open()) {
 *   device.tap(195, 425);
 * }
 * }</pre>
 *
 * <p>What is not set here comes from the environment: the target from {@code TRUETAP_RUNNER_URL}
 * with {@code TRUETAP_RUNNER_TOKEN}, or from {@code TRUETAP_DEVICE} (a simulator, or {@code stub})
 * with {@code TRUETAP_XCTESTRUN}; the app from {@code TRUETAP_APP}; the home from {@code
 * TRUETAP_HOME}. Under {@code truetap record} and {@code replay}, the tape replaces any target.
 *
 * @since 0.1.0
 */
public final class Truetap {
  private final Environment environment = Environment.system();
  private final List<DispatchListener> listeners =
      new ArrayList<>(List.of(new TraceRecorder(TraceRecorder::log)));
  private @Nullable Target target;
  private @Nullable String app;
  private @Nullable String grid;
  private @Nullable String gridUser;
  private @Nullable Secret gridPassword;
  private @Nullable Path home;
  private @Nullable Path trace;
  private Duration timeout = Checks.DEFAULT_TIMEOUT;
  private Duration restartAllowance = Limits.DEFAULT.restartAllowance();
  private Duration bootAllowance = Sessions.BOOT_ALLOWANCE;
  private int restartsPerCall = Limits.DEFAULT.restartsPerCall();
  private @Nullable TapMode tapMode;
  private boolean keepRunning;

  private Truetap() {}

  /** Starts with the defaults. */
  public static Truetap builder() {
    return new Truetap();
  }

  /** The runner to talk to. */
  public Truetap target(Target target) {
    this.target = target;
    return this;
  }

  /**
   * Takes a simulator from a Selenium Grid of Macs that run {@code truetap serve}. Then {@link
   * #open} waits for a free one, or for the one whose UDID a {@link Target#simulator} names.
   * Without a target, the default is {@code TRUETAP_GRID}.
   *
   * @since 0.2.0
   */
  public Truetap grid(String url) {
    this.grid = url;
    return this;
  }

  /**
   * The Grid's basic authentication. The default is {@code TRUETAP_GRID_USER} and {@code
   * TRUETAP_GRID_PASSWORD}.
   *
   * @since 0.2.0
   */
  public Truetap gridLogin(String user, Secret password) {
    this.gridUser = user;
    this.gridPassword = password;
    return this;
  }

  /** The app to act on. On the stub, the default is the stub's own app. */
  public Truetap app(String bundleId) {
    this.app = bundleId;
    return this;
  }

  /** The folder for sessions, logs and the ledger. The default is {@code ~/.truetap}. */
  public Truetap home(Path folder) {
    this.home = folder;
    return this;
  }

  /** The deadline of each call. The default is 45 s, above the runner's own 30 s. */
  public Truetap timeout(Duration timeout) {
    this.timeout = timeout;
    return this;
  }

  /** The extra time for a start, or for a restart and its one resend. The default is 120 s. */
  public Truetap restartAllowance(Duration allowance) {
    this.restartAllowance = allowance;
    return this;
  }

  /**
   * The time for a simulator that is shut down to boot, which does not count against the restart
   * allowance. The default is 180 s.
   *
   * @since 0.2.0
   */
  public Truetap bootAllowance(Duration allowance) {
    this.bootAllowance = allowance;
    return this;
  }

  /** How often one call may restart the runner. The default is 1. */
  public Truetap restartsPerCall(int restarts) {
    this.restartsPerCall = restarts;
    return this;
  }

  /**
   * How taps are made. The default is {@code TRUETAP_TAP_MODE}, or else synthesized.
   *
   * @since 0.2.0
   */
  public Truetap tapMode(TapMode mode) {
    this.tapMode = mode;
    return this;
  }

  /** Leaves the runner up when the device is closed, for the next owner to take over. */
  public Truetap keepRunning(boolean keep) {
    this.keepRunning = keep;
    return this;
  }

  /**
   * Appends every call of the device to a trace, which {@code truetap trace FILE} turns into a
   * page. It costs no request. The default is {@code TRUETAP_TRACE}, or no trace. {@link #open}
   * refuses a file that cannot be written or that holds something else.
   *
   * @since 0.2.0
   */
  public Truetap trace(Path file) {
    this.trace = file;
    return this;
  }

  /** Adds a listener. */
  public Truetap listener(DispatchListener listener) {
    listeners.add(listener);
    return this;
  }

  /**
   * Checks the settings and returns the device. Its first call starts the runner.
   *
   * @throws TruetapException with {@code no} if a setting is bad, there is no target, or a Grid
   *     gives no simulator
   */
  public Device open() {
    return Failure.guard(
        () -> {
          Limits limits = new Limits(restartsPerCall, restartAllowance);
          Checks.timeout("The timeout", timeout);
          Checks.timeout("The boot allowance", bootAllowance);
          String named = app != null ? app : environment.app().orElse(null);
          if (named != null) {
            Checks.bundleId(named);
          }
          TapMode taps = tapMode != null ? tapMode : environment.tapMode();
          Path folder = (home != null ? home : environment.home()).toAbsolutePath();
          String farm =
              grid != null || target != null ? grid : environment.get("TRUETAP_GRID").orElse(null);
          Target chosen = farm == null || environment.onTape() ? environment.choose(target) : null;
          Sessions.Opened opened =
              chosen != null
                  ? new Sessions(folder, environment, timeout, bootAllowance)
                      .open(chosen, keepRunning)
                  : onGrid(Objects.requireNonNull(farm), folder);
          List<DispatchListener> all = new ArrayList<>(listeners);
          Path file =
              trace != null ? trace : environment.get("TRUETAP_TRACE").map(Path::of).orElse(null);
          if (file != null) {
            all.add(TraceWriter.to(file));
          }
          Events events = new Events(all);
          Engine engine = new Engine(opened.session(), Clock.SYSTEM, limits, events, taps);
          LocalExecutor executor = new LocalExecutor(engine, Ledger.in(folder), folder);
          events.onOpen(
              executor.simulator(),
              chosen == null ? executor.simulator() + " on the Grid" : Sessions.name(chosen),
              executor::runnerLog);
          return new ExecutorDevice(
              executor,
              new CallOptions(
                  named != null ? named : opened.defaultApp(), timeout, null, null, null));
        });
  }

  private Sessions.Opened onGrid(String url, Path folder) throws InterruptedException {
    if (target != null && !(target instanceof Target.Simulator)) {
      throw Failure.badInput("On a Grid, the only target is a simulator's UDID.");
    }
    GridClient client =
        new GridClient(
            url,
            gridUser != null ? gridUser : environment.get("TRUETAP_GRID_USER").orElse(null),
            gridPassword != null
                ? gridPassword
                : environment.get("TRUETAP_GRID_PASSWORD").map(Secret::of).orElse(null));
    String udid = target instanceof Target.Simulator simulator ? simulator.device() : null;
    Duration allowance = restartAllowance.plus(bootAllowance);
    GridSession session =
        new GridSession(client, udid, folder, allowance, new Events(listeners)::onProgress);
    return new Sessions.Opened(session, session.defaultApp());
  }
}
