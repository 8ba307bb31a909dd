package dev.truetap.cli.internal;

import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.export.RecordedStep;
import dev.truetap.internal.export.RecordingFile;
import dev.truetap.internal.export.StepRecorder;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.session.Environment;
import dev.truetap.internal.trace.TraceRecorder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a command has to work with: the target that was meant, the options and the terminal. */
public final class Invocation implements AutoCloseable {
  private final Environment environment;
  private final Terminal terminal;
  private final GlobalOptions options;
  private final GlobalOptions.KeyOption key;
  private final List<Runnable> toClose = new ArrayList<>();
  private @Nullable TargetChoice choice;
  private @Nullable ExecutorDevice device;
  private @Nullable String secretVariable;

  Invocation(
      Environment environment,
      Terminal terminal,
      GlobalOptions options,
      GlobalOptions.KeyOption key) {
    this.environment = environment;
    this.terminal = terminal;
    this.options = options;
    this.key = key;
  }

  public Environment environment() {
    return environment;
  }

  public Terminal terminal() {
    return terminal;
  }

  public Path home() {
    return environment.home();
  }

  public boolean json() {
    return options.json;
  }

  /** The deadline of each call. */
  public Duration timeout() {
    return options.timeout == null
        ? Checks.DEFAULT_TIMEOUT
        : Checks.timeout("--timeout", options.timeout);
  }

  /** The value of {@code --xctestrun}. */
  public Optional<Path> xctestrun() {
    return Optional.ofNullable(options.xctestrun);
  }

  /** The app that was named or is remembered. */
  public Optional<String> app() {
    return Optional.ofNullable(choice().app());
  }

  /** The targets that were named or remembered: none, one, or one for each {@code --device}. */
  public List<Target> targets() {
    return choice().targets();
  }

  /** The one target, or an error that says how to name one. */
  public Target target() {
    if (grid().isPresent()) {
      throw Failure.badInput("This command needs a simulator of this machine, not a Grid.");
    }
    if (targets().size() > 1) {
      throw Failure.badInput("This command takes one --device.");
    }
    return environment.choose(targets().isEmpty() ? null : targets().get(0));
  }

  /**
   * The settings for a device on that target. Its runner stays up when it is closed, unless the
   * caller changes that.
   */
  public Truetap builder(Target target) {
    return builder(choice().app()).target(target);
  }

  /** The Grid of {@code --grid}, or that of the environment if no option names a target. */
  public Optional<String> grid() {
    boolean local = options.stub || options.runnerUrl != null || options.xctestrun != null;
    if (options.grid != null && local) {
      throw Failure.badInput("--grid goes with none of --stub, --runner-url and --xctestrun.");
    }
    return Optional.ofNullable(options.grid)
        .or(
            () ->
                environment.get("TRUETAP_GRID").filter(url -> !local && options.devices.isEmpty()))
        .filter(url -> !environment.onTape());
  }

  /** The UDIDs that {@code --device} asks of a Grid. */
  public List<String> gridDevices() {
    return List.copyOf(options.devices);
  }

  /** The settings for that simulator of a Grid, or for any. */
  public Truetap onGrid(String url, @Nullable String udid) {
    Truetap builder = builder(options.app).grid(url);
    return udid == null ? builder : builder.target(Target.simulator(udid));
  }

  private Truetap builder(@Nullable String app) {
    Truetap builder =
        Truetap.builder()
            .home(home())
            .timeout(timeout())
            .tapMode(environment.tapMode())
            .keepRunning(true)
            .listener(TraceRecorder.progress(terminal.err()::println, options.verbose));
    return app == null ? builder : builder.app(app);
  }

  /** The device, with the key if one was given. It is closed when the command has ended. */
  public ExecutorDevice device() {
    if (device == null && grid().isPresent()) {
      if (options.devices.size() != 1) {
        throw Failure.badInput(
            "On a Grid each command could get another simulator, so give --grid with one --device UDID.");
      }
      device = ExecutorDevice.of(onGrid(grid().orElseThrow(), options.devices.get(0)).open());
      closeAtEnd(device::close);
    }
    if (device == null) {
      device = ExecutorDevice.of(builder(target()).open());
      closeAtEnd(device::close);
      remember(device.executor().simulator());
      RecordingFile recording = RecordingFile.of(home(), device.executor().simulator());
      if (recording.exists()) {
        device =
            new StepRecorder(
                    device.executor(),
                    text -> Optional.ofNullable(secretVariable),
                    step -> keep(recording, step))
                .around(device);
      }
    }
    return key.key == null ? device : device.withKey(key.key);
  }

  /** The command has been performed, so a failure to record it must not replace its outcome. */
  private void keep(RecordingFile recording, RecordedStep step) {
    try {
      recording.append(step);
    } catch (IOException e) {
      progress("warning: this step is missing from the recording " + recording.path() + ": " + e);
    }
  }

  /** Says that the text of this command is secret, so that a recording has only this name. */
  void typesSecret(String variable) {
    secretVariable = variable;
  }

  /** Tells of slow work, on stderr. */
  public void progress(String message) {
    terminal.err().println(Printable.of(message));
  }

  /** Whether to print colours. */
  public boolean colour() {
    return terminal.interactive() && environment.get("NO_COLOR").isEmpty();
  }

  boolean openedDevice() {
    return device != null;
  }

  /** The command's outcome is settled by now, so a failure here must not replace it. */
  @Override
  public void close() {
    toClose.forEach(this::closeOrWarn);
  }

  /** Closes something whose failure to close must not replace an outcome. */
  public void closeOrWarn(Runnable close) {
    try {
      close.run();
    } catch (RuntimeException e) {
      progress("warning: " + Failure.from(e).what());
    }
  }

  public void closeAtEnd(Runnable close) {
    toClose.add(close);
  }

  private TargetChoice choice() {
    if (choice == null) {
      choice = TargetChoice.of(options, environment);
    }
    return choice;
  }

  /** Stores a target that options named, so that a later snapshot or close needs none. */
  public void remember(String identity) {
    boolean named =
        options.stub
            || options.runnerUrl != null
            || !options.devices.isEmpty()
            || options.xctestrun != null
            || options.app != null;
    if (!named) {
      return;
    }
    try {
      RememberedTarget.of(target(), identity, choice().app()).write(home());
    } catch (IOException e) {
      progress("warning: the target could not be remembered in " + home() + ": " + e);
    }
  }
}
