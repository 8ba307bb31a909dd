package dev.truetap.script.internal;

import dev.truetap.flow.internal.expr.ScriptException;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** The child JVM that runs scripts, as its parent sees it. It ends when its parent does. */
final class EngineProcess {
  static final int HEAP_MIB = 512;

  /** The exit status that {@code ExitOnOutOfMemoryError} gives. */
  private static final int OUT_OF_MEMORY = 3;

  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  /** Dates and numbers are formatted as on this machine. The child gets no other variable. */
  private static final Pattern INHERITED = Pattern.compile("TZ|LANG|LC_\\w+");

  private final Process process;
  private final DataOutputStream out;

  private final BlockingQueue<Message> received = new LinkedBlockingQueue<>();

  private EngineProcess(Process process) {
    this.process = process;
    this.out = new DataOutputStream(process.getOutputStream());
  }

  static EngineProcess start() {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx" + HEAP_MIB + "m",
            "-Xss8m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Dpolyglotimpl.AttachLibraryFailureAction=ignore",
            "-cp",
            classPath(),
            "dev.truetap.script.internal.EngineMain");
    builder.environment().keySet().removeIf(INHERITED.asMatchPredicate().negate());
    try {
      EngineProcess child =
          new EngineProcess(builder.redirectError(ProcessBuilder.Redirect.DISCARD).start());
      Thread reader = new Thread(child::readAll, "truetap-script-reader");
      reader.setDaemon(true);
      reader.start();
      return child;
    } catch (IOException e) {
      throw unavailable("the engine cannot be started: " + e.getMessage());
    }
  }

  /**
   * The distribution keeps the engine's jars beside this module's and off the parent's class path,
   * where they would slow the start of every command.
   */
  private static String classPath() {
    try {
      Path own =
          Path.of(EngineProcess.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return System.getProperty("java.class.path") + File.pathSeparator + own.resolveSibling("*");
    } catch (URISyntaxException e) {
      throw unavailable("the engine's jars cannot be found: " + e.getMessage());
    }
  }

  private void readAll() {
    try (DataInputStream in = new DataInputStream(process.getInputStream())) {
      while (true) {
        received.add(Message.read(in));
      }
    } catch (IOException ended) {
      received.add(Message.of(Message.Kind.ENDED));
    }
  }

  /** Sends a message that runs no script, and returns the answer. */
  Message ask(Message question) {
    send(question);
    return receive(START_LIMIT)
        .orElseThrow(
            () -> unavailable("the engine gave no answer in " + START_LIMIT.toSeconds() + " s"));
  }

  void send(Message message) {
    try {
      message.write(out);
    } catch (IOException e) {
      throw ended();
    }
  }

  /** The next message; empty if none comes in time. */
  Optional<Message> receive(Duration limit) {
    try {
      Message next = received.poll(limit.toNanos(), TimeUnit.NANOSECONDS);
      if (next != null && next.kind() == Message.Kind.ENDED) {
        throw ended();
      }
      return Optional.ofNullable(next);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private ScriptException ended() {
    try {
      if (!process.waitFor(10, TimeUnit.SECONDS)) {
        return unavailable("the engine's answer cannot be read");
      }
    } catch (InterruptedException e) {
      return interrupted();
    }
    return process.exitValue() == OUT_OF_MEMORY
        ? new ScriptException(
            ScriptException.Kind.OVER_LIMIT,
            "The script needs more than " + HEAP_MIB + " MiB of memory.")
        : unavailable("the engine's process ended with status " + process.exitValue());
  }

  private static ScriptException interrupted() {
    Thread.currentThread().interrupt();
    return unavailable("the run was interrupted");
  }

  private static ScriptException unavailable(String why) {
    return new ScriptException(ScriptException.Kind.UNAVAILABLE, why);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void kill() {
    process.destroyForcibly();
  }
}
