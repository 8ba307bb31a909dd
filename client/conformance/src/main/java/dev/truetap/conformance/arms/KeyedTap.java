package dev.truetap.conformance.arms;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.Truetap;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.session.SessionFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that all arms about one keyed tap share. */
record KeyedTap(ArmSetup setup, Caller.Habit habit, int timeoutSeconds) {
  /** The deadline of an arm that has to wait it out. */
  private static final int SHORT_SECONDS = 10;

  KeyedTap(ArmSetup setup) {
    this(setup, Caller.Habit.HONEST, 45);
  }

  KeyedTap with(Caller.Habit other) {
    return new KeyedTap(setup, other, timeoutSeconds);
  }

  KeyedTap impatient() {
    return new KeyedTap(setup, habit, SHORT_SECONDS);
  }

  ChildJvm start() throws IOException {
    return start(PausingSession.Moment.NEVER);
  }

  private ChildJvm start(PausingSession.Moment moment) throws IOException {
    return setup.start(Caller.class, habit.name(), moment.name(), "" + timeoutSeconds);
  }

  /** Starts a caller, and returns once it waits at that moment. */
  ChildJvm reach(PausingSession.Moment moment) throws IOException {
    ChildJvm caller = start(moment);
    Harness.await(
        "the caller's gate",
        () -> caller.stdout().contains(PausingSession.SIGNAL) || !caller.handle().isAlive());
    expectEffects(moment == PausingSession.Moment.BEFORE_WRITE ? 0 : 1);
    return caller;
  }

  /** Starts a caller, and returns once the runner has its tap and will wait so long to act. */
  ChildJvm reachAfterWrite(Duration hold) throws IOException {
    return reach(held(hold), "delay");
  }

  /** The same, with the command line as the caller. */
  ChildJvm reachAfterWriteOnCommandLine(Duration hold) throws IOException {
    setup.stub().inject(held(hold));
    ChildJvm caller = startCommandLine();
    setup.untilStruck("delay");
    return caller;
  }

  ChildJvm startCommandLine() throws IOException {
    return setup.truetap("--stub", "tap", "5", "300", "--key", "order-17");
  }

  private static StubFault held(Duration hold) {
    return StubFault.on("tap", StubFault.Phase.AFTER_ACCEPT, "delay")
        .with("millis", hold.toMillis());
  }

  /** Starts a caller, and returns once the app has seen the tap and the reply is withheld. */
  ChildJvm reachAfterEffect(boolean logged) throws IOException {
    ChildJvm caller =
        reach(
            StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "hang").with("log", logged), "hang");
    expectEffects(1);
    if (logged) {
      Harness.await("the tap's log line", () -> logs().contains("COMMAND_COMPLETED command=tap"));
    }
    return caller;
  }

  ChildJvm reach(StubFault fault, String action) throws IOException {
    setup.stub().inject(fault);
    ChildJvm caller = start();
    setup.untilStruck(action);
    return caller;
  }

  /** Leaves a session whose runner has died while idle, so that the next call must restart it. */
  void leaveDeadRunner() throws IOException {
    leaveRunner();
    setup.kill(setup.runner());
  }

  /** Leaves a runner that has long been idle, so that the next call probes before it taps. */
  void leaveRunner() {
    try (Device device =
        Truetap.builder()
            .target(setup.stub().target())
            .home(setup.home())
            .keepRunning(true)
            .open()) {
      device.uptime();

      ExecutorDevice.local(device).engine().session().health().restore(Health.State.NEW);
    }
  }

  /** Makes the next xcodebuild hang before it starts a runner. Its strike is a {@code delay}. */
  void stallNextStart() {
    setup.stub().inject(StubFault.of("delay").with("tool", "xcodebuild").with("millis", 600_000));
  }

  /** Confirms that the lever is pulled on the intended side of the effect. */
  void expectEffects(int count) {
    setup.confirm(setup.stub().count("tap") == count);
  }

  void kill(ChildJvm caller) throws InterruptedException {
    setup.kill(caller);
    said(null);
  }

  /** Lets the caller run to its end. */
  void finish(ChildJvm caller) throws IOException, InterruptedException {
    caller.release();
    if (caller.exit() != 0) {
      throw new AssertionError("The caller crashed: " + caller.stderr());
    }
    said(claimOf(caller));
  }

  static Claim claimOf(ChildJvm caller) throws IOException {
    List<String> lines = caller.stdout().lines().toList();
    return Json.mapper().readValue(lines.get(lines.size() - 1), Claim.class);
  }

  /** The same call again, from a fresh process. */
  void resume() throws IOException, InterruptedException {
    finish(start());
  }

  void said(@Nullable Claim claim) {
    setup.said(claim, setup.stub().count("tap"), Harness.arrivedTaps(setup.stub()).size());
  }

  private String logs() throws IOException {
    StringBuilder text = new StringBuilder();
    try (DirectoryStream<Path> logs =
        Files.newDirectoryStream(SessionFile.folder(setup.home(), setup.stub().udid()), "*.log")) {
      for (Path log : logs) {
        text.append(Files.readString(log));
      }
    }
    return text.toString();
  }
}
