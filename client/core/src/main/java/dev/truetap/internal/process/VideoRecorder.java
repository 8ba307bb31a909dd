package dev.truetap.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Runs {@code simctl io recordVideo} from one call to a later one. The recorder must end by SIGINT:
 * any other end loses the movie, and blocks the simulator's next recording until it is rebooted.
 */
public final class VideoRecorder implements AutoCloseable {
  /**
   * Sends the recorder one SIGINT when the shell's stdin closes, as it also does if this JVM is
   * killed. In a process group of its own, the recorder gets no second one from the terminal.
   */
  private static final String SCRIPT =
      "exec 3>&2 2>/dev/null; set -m; \"$@\" </dev/null 2>&3 3>&- & r=$!;"
          + " (read -r _; kill -INT $r) 3>&- & w=$!; trap '' INT TERM HUP;"
          + " wait $r; s=$?; kill $w; exit $s";

  private static final Duration TO_FINISH = Duration.ofSeconds(20);
  private static final Duration POLL = Duration.ofMillis(10);

  private final Runnable onExit = this::close;
  private volatile @Nullable Recording current;

  private record Recording(Process shell, Pipes.Capture stderr) {
    Child.Result exit() throws InterruptedException {
      byte[] said = stderr.bytes(Deadline.after(Duration.ofSeconds(1)));
      return new Child.Exited(
          shell.exitValue(), ByteBuffer.allocate(0), false, new String(said, UTF_8));
    }
  }

  /** Whether a recording was started and not stopped. Its recorder may have failed since. */
  public boolean isRecording() {
    return current != null;
  }

  /** Waits for the first frame, which is told as an exit with status 0. */
  public Child.Result start(List<String> line, Duration timeout) {
    Deadline deadline = Deadline.after(timeout);
    String[] command =
        Stream.concat(Stream.of(Child.BASH, "-p", "-c", SCRIPT, "truetap"), line.stream())
            .toArray(String[]::new);
    Process shell;
    try {
      shell = Child.builder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    } catch (IOException e) {
      return new Child.NotStarted(Child.BASH + " cannot be started: " + e.getMessage());
    }
    Recording recording = new Recording(shell, Pipes.capture(shell.getErrorStream(), 8192, true));
    current = recording;
    ExitHooks.add(onExit);
    try {
      while (!deadline.expired()) {
        if (recording.stderr().kept().toString(UTF_8).contains("Recording started")) {
          return new Child.Exited(0, ByteBuffer.allocate(0), false, "");
        }
        if (shell.waitFor(POLL.toNanos(), TimeUnit.NANOSECONDS)) {
          return stop(Duration.ZERO);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    stop(Duration.ZERO);
    return new Child.Stopped();
  }

  /** Asks the recorder to finish its file, and waits. One that is slow is left to go on. */
  public Child.Result stop(Duration timeout) {
    Recording recording = current;
    if (recording == null) {
      return new Child.NotStarted("nothing is being recorded");
    }
    current = null;
    ExitHooks.remove(onExit);
    try {
      recording.shell().getOutputStream().close();
      if (recording.shell().waitFor(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        return recording.exit();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      LoggerFactory.getLogger(VideoRecorder.class).warn("Could not signal the video recorder", e);
    }
    return new Child.Stopped();
  }

  /** Ends a recording that is in progress. */
  @Override
  public void close() {
    if (isRecording()) {
      Child.Result result = stop(TO_FINISH);
      if (!(result instanceof Child.Exited exited) || exited.status() != 0) {
        LoggerFactory.getLogger(VideoRecorder.class)
            .warn("The video may not be whole: {}", Simctl.describe(result));
      }
    }
  }
}
