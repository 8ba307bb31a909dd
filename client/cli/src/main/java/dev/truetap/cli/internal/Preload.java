package dev.truetap.cli.internal;

import dev.truetap.Secret;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.transport.Endpoint;
import java.io.IOException;
import java.security.Security;
import java.util.concurrent.CountDownLatch;
import java.util.logging.LogManager;

/**
 * Initialises what every device command needs, on a second thread, while the first parses the
 * arguments and finds the runner. It opens no connection and reads none of the user's files.
 */
final class Preload implements Runnable {
  private final CountDownLatch librariesReady = new CountDownLatch(1);

  private Preload() {}

  static Preload start() {
    Preload preload = new Preload();
    Thread thread = new Thread(preload, "truetap-preload");
    thread.setDaemon(true);
    thread.start();
    return preload;
  }

  @Override
  public void run() {
    try {
      try {
        Json.tree(Json.bytes(Json.object().put("port", 1)));
        Endpoint.loopback(1, Secret.of("unused"));
      } finally {
        librariesReady.countDown();
      }
      Digests.sha256(Digests.random(1));
      // Most of OkHttp's start is these two.
      Security.getProviders();
      LogManager.getLogManager();
    } catch (IOException | RuntimeException | LinkageError ignored) {
      // A command that needs the same meets the same error, and reports it with a verdict.
    }
  }

  /**
   * Must come before the command, since two threads that initialise one library can deadlock. What
   * goes on afterwards is only the JDK's own, which is made for that.
   */
  void awaitLibraries() {
    try {
      librariesReady.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
