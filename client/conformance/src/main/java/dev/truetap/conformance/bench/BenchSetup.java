package dev.truetap.conformance.bench;

import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.conformance.Harness;
import dev.truetap.internal.session.SessionFile.Launch;
import dev.truetap.internal.stub.StubFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Hands out stub simulators that nothing has used yet, and says how large a run is. */
final class BenchSetup {
  static final String APP = "dev.truetap.shop";

  /** The shop's Help button, which records a tap and changes nothing. */
  static final int TAP_X = 195;

  static final int TAP_Y = 495;

  /** Enough for all rows of a full run, of which one alone takes 16. */
  private static final int SIMULATORS = 32;

  private final Path folder;
  private final boolean full;
  private final long seed;
  private final Queue<StubSimulator> unused;

  /** A run that is not full is just large enough to show that each measurement works. */
  BenchSetup(Path folder, boolean full, long seed) {
    this.folder = folder;
    this.full = full;
    this.seed = seed;
    this.unused =
        new ConcurrentLinkedQueue<>(StubSimulator.in(folder.resolve("stub"), null, SIMULATORS));
  }

  Path folder() {
    return folder;
  }

  int size(int tiny, int whole) {
    return full ? whole : tiny;
  }

  Random random() {
    return new Random(seed);
  }

  StubSimulator simulator() {
    return unused.remove();
  }

  /** The stand-ins for Xcode's tools, which serve every simulator. */
  StubFolder standIns() {
    return StubFolder.of(new Target.Stub(folder.resolve("stub"), 0), home());
  }

  /** The settings that users get. */
  Truetap builder(StubSimulator stub) {
    return Truetap.builder().target(stub.target()).app(APP).home(home());
  }

  Device open(StubSimulator stub) {
    return builder(stub).open();
  }

  /** The runner that a device from {@link #open} has started. */
  Launch runner(StubSimulator stub) throws IOException {
    return Harness.runner(home(), stub);
  }

  /** The simulator's runner and stand-in tools. A runner is detached, and so no descendant. */
  static Stream<ProcessHandle> processesOf(StubSimulator stub) {
    return ProcessHandle.allProcesses().filter(process -> serves(process, stub));
  }

  /** Kills the simulator's runner, if it has one, and returns once it and its tools have ended. */
  static void kill(StubSimulator stub) throws IOException {
    Harness.process(stub, "runner")
        .filter(process -> serves(process, stub)) // The pid may have been reused.
        .ifPresent(ProcessHandle::destroyForcibly);
    Harness.await("the end of the runner", () -> processesOf(stub).findAny().isEmpty());
  }

  private static boolean serves(ProcessHandle process, StubSimulator stub) {
    String line = process.info().commandLine().orElse("");
    return line.contains(stub.udid()) && line.contains(String.valueOf(stub.target().folder()));
  }

  static Receipt tap(Device device) {
    return device.tap(TAP_X, TAP_Y);
  }

  Path home() {
    return folder.resolve("home");
  }
}
