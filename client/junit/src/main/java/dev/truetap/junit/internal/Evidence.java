package dev.truetap.junit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Device;
import dev.truetap.TruetapException;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.Executor;
import dev.truetap.internal.trace.LogTail;
import dev.truetap.report.internal.TracePage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Saves what a failed test saw. A part that cannot be had is noted, and costs no other part. */
final class Evidence {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final List<String> FILES =
      List.of(
          "failure.txt",
          "attempts.txt",
          "runner.log",
          "screenshot.png",
          "tree.txt",
          "trace.jsonl",
          "trace.html");

  private static final long LOADED_AT = System.currentTimeMillis();

  private final Path folder;
  private final List<String> missing = new ArrayList<>();

  Evidence(Path folder) {
    this.folder = folder;
  }

  /**
   * Removes what the test left in an earlier JVM, which would pass for this one's. What it left in
   * this one stays: a flaky test that passes when it is run again has no other evidence.
   */
  void discardStale() throws IOException {
    if (folder.resolve("failure.txt").toFile().lastModified() < LOADED_AT) {
      discard();
    }
  }

  private void discard() throws IOException {
    for (String file : FILES) {
      Files.deleteIfExists(folder.resolve(file));
    }
    folder.toFile().delete(); // It stays if the user has put files of their own in it.
  }

  void save(Device failed, String attempts, Callable<byte[]> trace, Throwable failure)
      throws IOException {
    discard();
    Files.createDirectories(folder);
    // These two come first: looking at the screen adds attempts, and may restart the runner.
    part("attempts.txt", () -> attempts.getBytes(UTF_8));
    Executor executor = ExecutorDevice.of(failed).executor();
    Path log = logOf(failure).or(executor::runnerLog).orElse(null);
    if (log == null) {
      missing.add("runner.log: the runner is not Truetap's own, or never started.");
    } else {
      part("runner.log", () -> LogTail.of(log).getBytes(UTF_8));
    }
    if (!executor.hasRunner()) {
      missing.add("screenshot.png and tree.txt: no runner is up.");
    } else {
      Device device = failed.withTimeout(PATIENCE);
      // The screenshot leaves the screen as it is. A snapshot brings the app to the front.
      part("screenshot.png", device::screenshot);
      part("tree.txt", () -> device.outline().text().getBytes(UTF_8));
    }
    part("trace.jsonl", trace);
    try {
      TracePage.write(folder.resolve("trace.jsonl"), folder.resolve("trace.html"));
    } catch (IOException | Failure e) {
      missing.add("trace.html: " + e.getMessage());
    }
    Files.write(folder.resolve("failure.txt"), report(failure).getBytes(UTF_8));
  }

  /** After a restart, the log that tells is that of the runner which the error concerns. */
  private static Optional<Path> logOf(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(20)
        .map(cause -> cause instanceof TruetapException error ? error.details().logPath() : null)
        .filter(Objects::nonNull)
        .findFirst()
        .map(Path::of);
  }

  private void part(String name, Callable<byte[]> content) {
    try {
      Files.write(folder.resolve(name), content.call());
    } catch (Exception e) {
      missing.add(name + ": " + (e instanceof Failure failure ? failure.what() : e.toString()));
    }
  }

  private String report(Throwable failure) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    missing.forEach(note -> out.println("Not saved: " + note));
    failure.printStackTrace(out);
    return text.toString();
  }
}
