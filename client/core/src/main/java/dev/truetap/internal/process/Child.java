package dev.truetap.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.io.Json;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a program to its end or its timeout, and leaves none of its processes behind. */
public final class Child {
  static final String BASH = "/bin/bash";

  /** The exit status of a process that met SIGKILL. */
  private static final int KILLED = 128 + 9;

  /** The system's tools need these, and they hold no secret. */
  private static final Set<String> NEEDED = Set.of("PATH", "HOME", "TMPDIR", "DEVELOPER_DIR");

  private static final Set<String> WITHHELD = ConcurrentHashMap.newKeySet();

  /**
   * Gives the program a process group and ends that group afterwards. Java alone cannot find a
   * grandchild once its parent has exited. The arguments are passed as data, never parsed.
   */
  private static final String IN_OWN_GROUP =
      "exec 3>&2 2>/dev/null; trap 'kill -KILL -- -$!' EXIT; set -m; \"$@\" 2>&3 3>&- & wait $!";

  private static final int MAX_STDOUT_BYTES = Json.MAX_BYTES + 64 * 1024;
  private static final int MAX_STDERR_BYTES = 8 * 1024;

  /** How long output is awaited after the exit, if a process outside the group holds a pipe. */
  private static final Duration DRAIN = Duration.ofSeconds(2);

  private static final Duration LAST_DRAIN = Duration.ofMillis(200);

  private Child() {}

  /** How a run ended. */
  public sealed interface Result {}

  /** No process was made. */
  public record NotStarted(String error) implements Result {}

  /** It was ended at the timeout, or on an interrupt, which stays set on the thread. */
  public record Stopped() implements Result {}

  /**
   * It ended by itself.
   *
   * @param overflowed whether it printed more than is kept of stdout
   * @param stderr the start of what it printed there
   */
  public record Exited(int status, ByteBuffer stdout, boolean overflowed, String stderr)
      implements Result {
    public String text() {
      return new String(stdout.array(), stdout.arrayOffset(), stdout.limit(), UTF_8);
    }
  }

  /** Runs the program with nothing on stdin. */
  public static Result run(List<String> command, Duration timeout) {
    return run(command, new byte[0], timeout);
  }

  /** Runs the program, whose name must be an absolute path. */
  public static Result run(List<String> command, byte[] stdin, Duration timeout) {
    return run(command, stdin, timeout, null, Map.of());
  }

  /**
   * Runs the program in a folder, with variables added to our own environment.
   *
   * @param directory null for our own working directory
   */
  public static Result run(
      List<String> command,
      byte[] stdin,
      Duration timeout,
      @Nullable Path directory,
      Map<String, String> variables) {
    return run(command, stdin, timeout, directory, variables, null);
  }

  /**
   * The same, for a program that can change something.
   *
   * @param tag by which another process can find it, if this one is killed
   */
  public static Result run(
      List<String> command,
      byte[] stdin,
      Duration timeout,
      @Nullable Path directory,
      Map<String, String> variables,
      @Nullable ChildTag tag) {
    if (Thread.currentThread().isInterrupted()) {
      return new NotStarted("interrupted");
    }
    if (!Files.isExecutable(Path.of(command.get(0)))) {
      return new NotStarted(command.get(0) + " is missing or not executable");
    }
    Deadline deadline = Deadline.after(timeout);
    String script = tag != null && hasBash() ? tag.script() : null;
    Process process;
    try {
      ProcessBuilder builder = builder(inShell(script != null ? script : IN_OWN_GROUP, command));
      builder.environment().putAll(variables);
      process = builder.directory(directory == null ? null : directory.toFile()).start();
    } catch (IllegalArgumentException e) {
      // Its message would quote the value, which can be secret.
      return new NotStarted("an environment variable has a name or value that no process can hold");
    } catch (IOException e) {
      return new NotStarted(command.get(0) + " cannot be started: " + e.getMessage());
    }
    Runnable end = () -> ProcessTree.end(process.toHandle());
    ExitHooks.add(end);
    try {
      return await(process, script != null ? afterEmptyLine(stdin) : stdin, deadline);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Stopped();
    } finally {
      end.run();
      if (tag != null && (process.isAlive() || process.exitValue() == KILLED)) {
        ChildTag.end(tag.id()); // A shell that was killed could not end the program's group.
      }
      ExitHooks.remove(end);
    }
  }

  /** Keeps a variable of our own environment, which holds a secret, from every later child. */
  public static void withhold(String variable) {
    if (!NEEDED.contains(variable)) {
      WITHHELD.add(variable);
    }
  }

  /** A builder whose environment is ours, less the variables that are withheld. */
  public static ProcessBuilder builder(String... command) {
    return builder(List.of(command));
  }

  private static ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    WITHHELD.forEach(builder.environment()::remove);
    return builder;
  }

  private static byte[] afterEmptyLine(byte[] input) {
    return ByteBuffer.allocate(input.length + 1).put((byte) '\n').put(input).array();
  }

  static boolean hasBash() {
    return Files.isExecutable(Path.of(BASH));
  }

  /** The command line that runs the program so that all it starts ends with it. */
  public static List<String> inOwnGroup(List<String> command) {
    return inShell(IN_OWN_GROUP, command);
  }

  private static List<String> inShell(String script, List<String> command) {
    if (!hasBash()) {
      return command;
    }
    // -p keeps the user's BASH_ENV and shell functions out.
    List<String> wrapped = new ArrayList<>(List.of(BASH, "-p", "-c", script, "truetap"));
    wrapped.addAll(command);
    return wrapped;
  }

  private static Result await(Process process, byte[] stdin, Deadline deadline)
      throws InterruptedException {
    Pipes.feed(process.getOutputStream(), stdin);
    Pipes.Capture stdout = Pipes.capture(process.getInputStream(), MAX_STDOUT_BYTES, false);
    Pipes.Capture stderr = Pipes.capture(process.getErrorStream(), MAX_STDERR_BYTES, true);
    if (!process.waitFor(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS)) {
      return new Stopped();
    }
    Deadline drained = Deadline.after(deadline.atMost(DRAIN).plus(LAST_DRAIN));
    byte[] out = stdout.bytes(drained);
    return new Exited(
        process.exitValue(),
        ByteBuffer.wrap(out),
        out.length >= MAX_STDOUT_BYTES,
        new String(stderr.bytes(drained), UTF_8));
  }
}
