package dev.truetap.internal.session;

import dev.truetap.Target;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.ChildTag;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.stub.StubFolder;
import dev.truetap.internal.transport.Endpoint;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a target and makes its session. No runner is started or contacted. */
public record Sessions(
    Path home, Environment environment, Duration timeout, Duration bootAllowance) {
  /** What the runner's own client gives a simulator to boot. */
  public static final Duration BOOT_ALLOWANCE = Duration.ofMinutes(3);

  private static final Duration XCODE_ANSWER = Duration.ofSeconds(30);

  /**
   * A session that no call has used yet.
   *
   * @param defaultApp the app to act on if the user names none
   */
  public record Opened(Session session, @Nullable String defaultApp) {}

  public Opened open(Target target, boolean keepRunning) {
    if (target instanceof Target.Attached attached) {
      return new Opened(attach(attached), null);
    }
    if (target instanceof Target.Stub stub) {
      StubFolder folder = StubFolder.of(stub, home);
      Launcher launcher =
          new Launcher(
              Toolchain.in(folder.tools()), folder.udid(stub.index()), home, folder::xctestrun);
      return new Opened(own(launcher, keepRunning), folder.bundleId());
    }
    Target.Simulator simulator = (Target.Simulator) target;
    Path given = simulator.xctestrun();
    if (given != null && !Files.isRegularFile(given)) {
      throw Failure.badInput(
          "There is no .xctestrun file at " + Printable.of(given.toString()) + ".");
    }
    Toolchain tools = Toolchain.onPath(environment);
    String udid = new Simulators(tools.xcrun(), timeout).resolve(simulator.device());
    Launcher launcher =
        new Launcher(
            tools, udid, home, () -> given != null ? given.toAbsolutePath() : built(tools));
    return new Opened(own(launcher, keepRunning), null);
  }

  private Session own(Launcher launcher, boolean keepRunning) {
    SimulatorOwner owner = SimulatorOwner.of(launcher.tools(), launcher.udid(), home, environment);
    return new OwnedSession(launcher, owner, bootAllowance, keepRunning);
  }

  /**
   * Ends each simctl or program that was started for this simulator by a caller that has died.
   *
   * @return whether there was one
   */
  public static boolean endOrphans(Session session) {
    List<ProcessHandle> orphans = ChildTag.orphans(session.identity());
    if (!orphans.isEmpty() && !ChildTag.endOrphans(session.identity())) {
      throw Failure.of(
          Row.LEDGER_CHILD_RUNNING,
          "A program that an earlier call started did not end. It runs under process "
              + orphans.get(0).pid()
              + ".");
    }
    return !orphans.isEmpty();
  }

  /** What people call the target. It asks no tool. */
  public static String name(Target target) {
    if (target instanceof Target.Stub stub) {
      return "Stub iPhone " + (stub.index() + 1);
    }
    return target instanceof Target.Simulator simulator ? simulator.device() : "attached runner";
  }

  /** Looked up at each start, and only then: a call to a runner that is up needs no Xcode. */
  private Path built(Toolchain tools) {
    RunnerCache cache = new RunnerCache(home);
    return cache.xctestrun(cache.chosenFor(tools.xcodeVersion(XCODE_ANSWER)));
  }

  private Session attach(Target.Attached target) {
    Endpoint endpoint = Endpoint.parse(target.baseUrl(), target.token());
    String udid = target.udid();
    return new AttachedSession(
        endpoint,
        udid == null
            ? null
            : new Simctl(
                environment.tool("xcrun").orElse(Path.of("/usr/bin/xcrun")),
                Checks.word("The UDID", udid)));
  }
}
