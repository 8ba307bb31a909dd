package dev.truetap.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Attempt;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.dispatch.RunnerLog;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.ProcessTree;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.session.SessionFile.Launch;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.time.Durations;
import dev.truetap.internal.transport.CurlTransport;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.HttpTransport;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts and ends the processes of one simulator's runner. It keeps no state. */
record Launcher(Toolchain tools, String udid, Path home, Supplier<Path> xctestrun) {
  private static final Logger LOG = LoggerFactory.getLogger(Launcher.class);
  private static final int LOGS_KEPT = 50;
  private static final Duration PROBE = Duration.ofSeconds(1);
  private static final Duration PORT_RELEASE = Duration.ofSeconds(5);

  /** A runner whose xcodebuild is our own child. */
  record Starting(Launch launch, Process xcodebuild) {}

  Simctl simctl() {
    return new Simctl(tools.xcrun(), udid);
  }

  Runner connect(Launch launch) {
    Endpoint endpoint = launch.endpoint();
    return new Runner(
        launch.id(),
        List.of(new HttpTransport(endpoint), new CurlTransport(tools.xcrun(), udid, endpoint)),
        RunnerLog.at(launch.log()));
  }

  /** The runner to start. */
  Xctestrun plist() throws StartException {
    return Xctestrun.read(xctestrun.get());
  }

  /** Boots the simulator unless it is booted, and waits for it. */
  void boot(Duration allowance) throws InterruptedException, StartException {
    Child.Result result = simctl().run(Simctl.Command.of("bootstatus", "-b"), allowance);
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    if (result instanceof Child.Stopped) {
      throw new StartException(
          "Simulator "
              + udid
              + " did not boot within the boot allowance. It may still be booting; wait for it with"
              + " `xcrun simctl bootstatus "
              + udid
              + " -b`.",
          null,
          false);
    }
    if (!(result instanceof Child.Exited exited) || exited.status() != 0) {
      throw new StartException(
          "simctl could not boot " + udid + ": " + Simctl.describe(result), null, false);
    }
  }

  /** Picks a port and a token, and writes the copy of the xctestrun that holds them. */
  Launch prepare(Xctestrun plist) throws IOException {
    String id = Digests.random(8);
    String token = Digests.random(32);
    int port;
    try (ServerSocket free =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      port = free.getLocalPort();
    }
    Path log = folder().resolve("runner-" + System.currentTimeMillis() + "-" + id + ".log");
    PrivateFiles.create(log);
    dropOldLogs();
    return new Launch(
        id,
        port,
        token,
        0,
        plist.runnerBundleId(),
        plist.writeCopy(id, port, token).toString(),
        log.toString());
  }

  /** The output goes straight to the log, so the runner needs no one to read it. */
  Starting spawn(Launch launch) throws IOException {
    Process process =
        Child.builder(
                tools.xcodebuild().toString(),
                "test-without-building",
                "-only-testing",
                "AgentDeviceRunnerUITests/RunnerTests/testCommand",
                "-parallel-testing-enabled",
                "NO",
                "-test-timeouts-enabled",
                "NO",
                "-collect-test-diagnostics",
                "never",
                "-maximum-concurrent-test-simulator-destinations",
                "1",
                "-destination-timeout",
                "20",
                "-xctestrun",
                launch.xctestrunCopy(),
                "-derivedDataPath",
                folder().resolve("derived").toString(),
                "-destination",
                "platform=iOS Simulator,id=" + udid)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(new File(launch.log())))
            .start();
    return new Starting(launch.withPid(process.pid()), process);
  }

  /** Ends the runner, and says whether it has been seen to let go of its port. */
  boolean stop(Launch launch, Deadline deadline) {
    end(launch, deadline);
    Deadline released = Deadline.after(deadline.atMost(PORT_RELEASE));
    try (Runner runner = connect(launch)) {
      Deadline again = Deadline.after(PROBE);
      while (!gone(runner, released)) {
        if (released.expired()) {
          return false;
        }
        // Ctrl-C ends every child, and may have ended the simctl that was to end the runner.
        if (again.expired()) {
          terminate(launch.bundleId(), released);
          again = Deadline.after(PROBE);
        }
        released.sleep(Duration.ofMillis(10));
      }
      noteEnd(launch);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Tells whoever later asks about a command of this runner that it cannot land any more. */
  private static void noteEnd(Launch launch) {
    if (!Files.exists(Path.of(launch.log()))) {
      return;
    }
    // A plain stream, unlike a channel, is not closed by an interrupt.
    try (OutputStream log = new FileOutputStream(launch.log(), true)) {
      log.write(RunnerLog.ENDED_LINE.getBytes(UTF_8));
    } catch (IOException e) {
      LOG.warn("Could not write {}", launch.log(), e);
    }
  }

  /** Whether this very runner is up: only it accepts its token. */
  boolean answers(Launch launch) {
    byte[] probe = Request.uptime().body(UUID.randomUUID().toString());
    try (Runner runner = connect(launch)) {
      return runner.transports().stream().anyMatch(route -> route.attempt(probe, PROBE).isOk());
    }
  }

  /** Ends xcodebuild first, so that it cannot bring up a runner after the other is ended. */
  void end(Launch launch, Deadline deadline) {
    Stream<ProcessHandle> candidates =
        launch.pid() == 0 ? ProcessHandle.allProcesses() : ProcessHandle.of(launch.pid()).stream();
    // A pid can pass to another program. Only our xcodebuild has this file in its arguments.
    String copy = Xctestrun.copyName(launch.id());
    candidates
        .filter(
            process ->
                process
                    .info()
                    .commandLine()
                    .filter(line -> line.contains("test-without-building") && line.contains(copy))
                    .isPresent())
        .forEach(ProcessTree::end);
    terminate(launch.bundleId(), deadline);
    try {
      Files.deleteIfExists(Path.of(launch.xctestrunCopy()));
    } catch (IOException e) {
      LOG.warn("Could not delete {}", launch.xctestrunCopy(), e);
    }
  }

  /** Ends whichever runner the simulator has. Its xcodebuild then exits by itself. */
  void endUnknown(Deadline deadline) {
    terminate(Xctestrun.DEFAULT_RUNNER_ID, deadline);
  }

  /** simctl fails if the runner is gone already, so its result is not looked at. */
  private void terminate(String bundleId, Deadline deadline) {
    simctl()
        .run(Simctl.Command.of("terminate", bundleId), Durations.share(deadline.remaining(), 2));
  }

  /** The host may be refused by a port that still answers inside the simulator. */
  private static boolean gone(Runner runner, Deadline deadline) {
    byte[] probe = Request.uptime().body(UUID.randomUUID().toString());
    if (!notOurs(runner.transport(Attempt.Route.DIRECT).attempt(probe, deadline.atMost(PROBE)))) {
      return false;
    }
    Outcome inside =
        runner
            .transport(Attempt.Route.SIMCTL)
            .attempt(probe, deadline.atMost(PROBE.multipliedBy(3)));
    // simctl itself fails on a simulator that is shut down, where no runner lives either.
    return notOurs(inside)
        || inside instanceof Outcome.NotWritten
        || (inside instanceof Outcome.Lost lost && lost.loss() == Outcome.Loss.TOOL_FAILED);
  }

  /** Whether nothing listens on the port, or something that cannot be our runner. */
  private static boolean notOurs(Outcome probe) {
    if (probe instanceof Outcome.Replied) {
      return probe.refusedAs("UNAUTHORIZED"); // Ours knows its token.
    }
    return probe instanceof Outcome.Lost lost
        ? lost.loss() == Outcome.Loss.STRANGER
        : ((Outcome.NotWritten) probe).refused();
  }

  private Path folder() {
    return SessionFile.folder(home, udid);
  }

  private void dropOldLogs() throws IOException {
    try (Stream<Path> files = Files.list(folder())) {
      List<Path> old =
          files
              .filter(file -> file.toString().endsWith(".log"))
              .sorted(Comparator.reverseOrder())
              .skip(LOGS_KEPT)
              .toList();
      for (Path log : old) {
        Files.deleteIfExists(log);
      }
    }
  }
}
