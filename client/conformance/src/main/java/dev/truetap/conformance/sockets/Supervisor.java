package dev.truetap.conformance.sockets;

import dev.truetap.StubSimulator;
import dev.truetap.conformance.Harness;
import dev.truetap.internal.process.ProcessTree;
import dev.truetap.internal.session.SessionFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts a runner that has died again, on its port and with its token, as a service manager would.
 * It works between a client's attempts, so that the speed of the machine decides nothing.
 */
final class Supervisor implements AutoCloseable {
  private static final int MAX_STARTS = 3;

  private final StubSimulator stub;
  private final int port;
  private final ProcessBuilder xcodebuild;
  private final List<Process> started = new ArrayList<>();
  private long deathsSeen;
  private boolean dead;

  Supervisor(StubSimulator stub, Path home) throws IOException {
    SessionFile.Launch launch = Harness.runner(home, stub);
    this.stub = stub;
    port = launch.port();
    deathsSeen = deaths();
    xcodebuild = Harness.xcodebuild(stub, home, Path.of(launch.xctestrunCopy()));
  }

  private long deaths() {
    return stub.strikes().stream().filter(strike -> "die".equals(strike.action())).count();
  }

  /** The runner has been killed from outside. */
  void killed() {
    dead = true;
  }

  /** Returns once a runner that has died by now is up again. */
  void revive() {
    long deaths = deaths();
    if (!dead && deaths == deathsSeen) {
      return;
    }
    deathsSeen = deaths;
    dead = false;
    Harness.await("the end of the runner", () -> Harness.refuses(port));
    try {
      for (int starts = 0; starts < MAX_STARTS && Harness.refuses(port); starts++) {
        Process process = xcodebuild.start();
        started.add(process);
        Harness.await("the new runner", () -> !process.isAlive() || !Harness.refuses(port));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the runner that is up, if one is, is not the one that the session started. */
  boolean replacedRunner() {
    return !started.isEmpty();
  }

  @Override
  public void close() {
    started.forEach(process -> ProcessTree.end(process.toHandle()));
  }
}
