package dev.truetap.stub.internal.runner;

import dev.truetap.stub.internal.device.DeviceFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The ways in which a runner's process stops working. */
final class Lifetime {
  /** Time for xcodebuild to pass the last log lines on before the sockets close. */
  private static final int RELAY_MS = 40;

  private final DeviceFolder folder;
  private final String starter;
  private volatile boolean frozen;

  /** {@code starter} is the pid of the xcodebuild that waits for this runner, or empty. */
  Lifetime(DeviceFolder folder, String starter) {
    this.folder = folder;
    this.starter = starter;
  }

  boolean isFrozen() {
    return frozen;
  }

  void freeze() {
    frozen = true;
  }

  void stopHereIfFrozen() {
    while (frozen) {
      Pause.millis(Integer.MAX_VALUE);
    }
  }

  /** Ends as a crash would: nothing more is run, answered or logged. */
  void die() {
    freeze();
    Pause.millis(RELAY_MS);
    halt(1);
  }

  /** Goes on for a while and then ends, as when XCTest stops a test that has recorded a failure. */
  void dieAfter(long millis) {
    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Runnable::run)
        .execute(this::die);
  }

  /** Ends as a passed test, so that xcodebuild exits with 0. */
  void finish() {
    try {
      Files.writeString(folder.cleanExit(), starter + "\n");
    } catch (IOException e) {
      halt(1);
    }
    halt(0);
  }

  void halt(int status) {
    try {
      Files.deleteIfExists(folder.detour());
    } catch (IOException e) {
      // The next runner removes it.
    }
    Runtime.getRuntime().halt(status);
  }
}
