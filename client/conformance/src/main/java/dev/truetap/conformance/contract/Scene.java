package dev.truetap.conformance.contract;

import dev.truetap.Device;
import dev.truetap.Point;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.conformance.Harness;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.session.SessionFile;
import dev.truetap.internal.stub.StubFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;

/**
 * What one driver works with: a stub simulator whose runner is up, and whose shop is freshly reset
 * to its sign-in screen.
 */
public final class Scene {
  /** A button of the sign-in screen that changes nothing, so that it can be tapped any time. */
  static final Point HELP = new Point(195, 495);

  private static final String SHOP = "dev.truetap.shop";
  private static final String RUNNER = "com.callstack.agentdevice.runner.uitests.xctrunner";
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final StubSimulator stub;
  private final Path home;
  private final Path folder;
  private final Duration shortDeadline;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private Device owner;
  private @Nullable Target passage;
  private @Nullable Device detoured;
  private boolean hurried;
  private int arrivalsBefore;
  private int effectsBefore;
  private int strikesBefore;

  Scene(StubSimulator stub, Path home, Path folder, Duration shortDeadline) {
    this.stub = stub;
    this.home = home;
    this.folder = folder;
    this.shortDeadline = shortDeadline;
    this.owner = owning(stub, home).open();
  }

  private static Truetap owning(StubSimulator stub, Path home) {
    return Truetap.builder().home(home).target(stub.target()).app(SHOP).keepRunning(true);
  }

  /** The device that owns the runner, or on a detour, the one attached through it. */
  public Device device() {
    return detoured == null ? owner : detoured.withTimeout(shortDeadline());
  }

  /** The device, with a deadline that is short enough to wait out. */
  public Device hurried() {
    return device().withTimeout(shortDeadline());
  }

  /**
   * A busy host can spoil so short a deadline, so a driver that fails with it gets a longer one.
   */
  public Duration shortDeadline() {
    hurried = true;
    return shortDeadline;
  }

  /** An empty folder for this driver's files. */
  public Path folder() {
    return folder;
  }

  public Scene inject(StubFault... faults) {
    stub.inject(faults);
    return this;
  }

  /** Taps a button that changes nothing on the screen. */
  public Receipt tap() {
    return tap(device());
  }

  static Receipt tap(Device device) {
    return device.tap(HELP.x(), HELP.y());
  }

  /** Leaves all that has happened so far out of the driver's counts. */
  public Scene mark() {
    arrivalsBefore = stub.arrivals().size();
    effectsBefore = stub.effects().size();
    strikesBefore = stub.strikes().size();
    return this;
  }

  Path sessionFile() {
    return SessionFile.path(home, stub.udid());
  }

  /** Hands the runner over to an owner with other settings. */
  Device reopen(UnaryOperator<Truetap> settings) {
    owner.close();
    owner = settings.apply(owning(stub, home)).open();
    return owner;
  }

  /** Frees the simulator, and returns the settings with which another owner can take it. */
  Truetap handOver() {
    reopen(settings -> settings);
    return owning(stub, home);
  }

  /** A second would-be owner of the simulator. */
  Device rival() {
    return kept(owning(stub, home).open());
  }

  /** A device that is attached to the runner, and so cannot restart it. */
  Device attached() throws IOException {
    return passage != null
        ? attach(passage).withTimeout(shortDeadline())
        : attached(Harness.runner(home, stub).token());
  }

  Device attached(String token) throws IOException {
    return attach(
        Target.runner("http://127.0.0.1:" + Harness.runner(home, stub).port(), Secret.of(token)));
  }

  /** The settings for such a device, for a front end that opens its own. */
  Truetap attaching() throws IOException {
    var runner = Harness.runner(home, stub);
    Target target = Target.runner("http://127.0.0.1:" + runner.port(), Secret.of(runner.token()));
    return Truetap.builder().home(home).target(target).app(SHOP);
  }

  private Device attach(Target target) {
    return kept(Truetap.builder().home(home).target(target).app(SHOP).open());
  }

  /** Ends the runner behind its owner's back. */
  Scene killRunner() throws IOException {
    int port = Harness.runner(home, stub).port();
    simctl("terminate", RUNNER);
    await(() -> Harness.refuses(port));
    return this;
  }

  /** Ends the runner and its session in order, so that the next call starts afresh. */
  Scene endSession() {
    reopen(settings -> settings.keepRunning(false)).uptime();
    reopen(settings -> settings);
    return this;
  }

  void simctl(String verb, String... arguments) {
    simctl().run(Simctl.Command.of(verb, arguments), PATIENCE);
  }

  Simctl simctl() {
    return new Simctl(StubFolder.of(stub.target(), home).tools().resolve("xcrun"), stub.udid());
  }

  /** Runs the work on another thread, which the end of the scene waits for. */
  void meanwhile(Runnable work) {
    FutureTask<Boolean> task = new FutureTask<>(work, true);
    new Thread(task, "driver-meanwhile").start();
    opened.push(task::get);
  }

  void awaitStrike() {
    await(() -> !strikes().isEmpty());
  }

  static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE)
        .until(condition);
  }

  List<StubSimulator.Arrival> arrivals() {
    return stub.arrivals().stream().skip(arrivalsBefore).toList();
  }

  /** The actions that reached the app, without what the app made of them. */
  List<StubSimulator.Effect> effects() {
    return stub.effects().stream()
        .skip(effectsBefore)
        .filter(effect -> !effect.kind().equals("app"))
        .toList();
  }

  List<StubSimulator.Strike> strikes() {
    return stub.strikes().stream().skip(strikesBefore).toList();
  }

  boolean wasHurried() {
    return hurried;
  }

  void begin(ContractRun.@Nullable Detour detour) throws Exception {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
    owner.uptime();
    if (detour != null) {
      ContractRun.Detour.Passage way = detour.open(owner, stub.target(), folder);
      opened.push(way.resources());
      passage = way.target();
      detoured = attach(passage);
    }
    mark();
  }

  /** Closes all that the driver opened, and leaves the runner to the next one or ends it. */
  void end(boolean keepRunner) throws Exception {
    try {
      while (!opened.isEmpty()) {
        opened.pop().close();
      }
    } finally {
      stub.inject(StubFault.of("clear"));
      owner.close();
      if (!keepRunner) {
        // Its xcodebuild exits with it.
        simctl("terminate", RUNNER);
        Files.deleteIfExists(sessionFile());
      }
    }
  }

  private Device kept(Device device) {
    opened.push(device);
    return device;
  }
}
