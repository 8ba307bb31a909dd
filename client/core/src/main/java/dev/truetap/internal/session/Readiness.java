package dev.truetap.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Attempt;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Waits until a starting runner answers. The log can lag, so it only ever shortens the wait. */
record Readiness(Launcher.Starting starting, Runner runner) {
  private static final Duration PROBE = Duration.ofSeconds(3);
  private static final Duration CURL_EVERY = Duration.ofSeconds(3);
  private static final int TAIL_BYTES = 32 * 1024;
  private static final int TELLING_LINES = 5;

  /** The route on which it answered. */
  Attempt.Route await(Deadline deadline) throws InterruptedException, StartException {
    long began = System.nanoTime();
    Deadline nextCurl = Deadline.after(CURL_EVERY);
    while (true) {
      boolean exited = !starting.xcodebuild().isAlive();
      String log = tail();
      if (log.contains("AGENT_DEVICE_RUNNER_LISTENER_FAILED")) {
        throw failure("The runner could not listen on its port.", log, true);
      }
      if (log.contains("AGENT_DEVICE_RUNNER_LISTENER_CONFIGURATION_MISSING")) {
        throw failure("The runner did not receive its port and token.", log, false);
      }
      if (answers(Attempt.Route.DIRECT, deadline)) {
        return Attempt.Route.DIRECT;
      }
      if (nextCurl.expired() || log.contains("AGENT_DEVICE_RUNNER_LISTENER_READY")) {
        if (answers(Attempt.Route.SIMCTL, deadline)) {
          // It may have come up between the two probes, and the direct route is much the faster.
          return answers(Attempt.Route.DIRECT, deadline)
              ? Attempt.Route.DIRECT
              : Attempt.Route.SIMCTL;
        }
        nextCurl = Deadline.after(CURL_EVERY);
      }
      if (exited) {
        throw failure(
            "xcodebuild exited "
                + starting.xcodebuild().exitValue()
                + " before the runner was ready.",
            log,
            false);
      }
      if (deadline.expired()) {
        throw failure("The runner was not ready within the restart allowance.", log, false);
      }
      // A twentieth of the time so far: polling then adds at most 5% to any boot.
      deadline.sleep(
          Duration.ofNanos(
              Math.max(5_000_000, Math.min(250_000_000, (System.nanoTime() - began) / 20))));
    }
  }

  private boolean answers(Attempt.Route route, Deadline deadline) throws InterruptedException {
    Outcome outcome =
        runner
            .transport(route)
            .attempt(Request.uptime().body(UUID.randomUUID().toString()), deadline.atMost(PROBE));
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return outcome.isOk();
  }

  private StartException failure(String what, String log, boolean portTaken) {
    List<String> lines =
        log.replace(starting.launch().token(), "[token]")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .toList();
    List<String> errors =
        lines.stream()
            .filter(Pattern.compile("(?i)error|fail|unable|missing").asPredicate())
            .toList();
    List<String> telling = errors.isEmpty() ? lines : errors;
    String quoted =
        telling.stream()
            .skip(Math.max(0, telling.size() - TELLING_LINES))
            .map(line -> Printable.of(line, 300))
            .collect(Collectors.joining(" / "));
    return new StartException(
        quoted.isEmpty() ? what : what + " It said: " + quoted,
        Path.of(starting.launch().log()),
        portTaken);
  }

  private String tail() {
    try (RandomAccessFile file = new RandomAccessFile(starting.launch().log(), "r")) {
      byte[] tail = new byte[(int) Math.min(TAIL_BYTES, file.length())];
      file.seek(file.length() - tail.length);
      file.readFully(tail);
      return new String(tail, UTF_8);
    } catch (IOException unreadable) {
      return "";
    }
  }
}
