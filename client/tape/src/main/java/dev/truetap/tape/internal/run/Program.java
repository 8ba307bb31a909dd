package dev.truetap.tape.internal.run;

import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.internal.process.ProcessTree;
import dev.truetap.internal.time.Deadline;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.TapeException;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * A user's program. A run ends by its timeout at the latest, and takes the processes that it
 * started with it.
 *
 * @param command its name or path and its arguments, which no shell reads
 * @param environment what it inherits, before a tape's own variables
 */
public record Program(
    List<String> command, Map<String, String> environment, Duration timeout, Streams streams) {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

  /** Where a program's standard streams lead. */
  public enum Streams {
    INHERITED("exec \"$@\""),
    /** Leaves stdout to Truetap's own JSON. */
    OUTPUT_ON_STDERR("exec \"$@\" >&2"),
    /** For a program that runs many times, and so cannot share one stdin. */
    UNATTENDED("exec \"$@\" </dev/null >&2"),
    SILENT("exec \"$@\" </dev/null >/dev/null 2>&1");

    private final String script;

    Streams(String script) {
      this.script = script;
    }
  }

  /** Refuses a program that cannot be started, before anything else is. */
  public Program {
    if (command.isEmpty() || command.get(0).isEmpty()) {
      throw new TapeException("Name the program to run after --, as in: -- mvn test");
    }
    String name = command.get(0);
    Stream<Path> places =
        name.contains("/")
            ? Stream.of(Path.of(name))
            : Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name));
    if (places.noneMatch(place -> Files.isRegularFile(place) && Files.isExecutable(place))) {
      throw new TapeException(
          "Cannot run "
              + Printable.of(name, 200)
              + ": "
              + (name.contains("/")
                  ? "it is missing or not executable."
                  : "there is no such program on the PATH."));
    }
  }

  Ending run(Map<String, String> variables) throws InterruptedException {
    Process process = start(variables);
    Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();
    AtomicBoolean ended = new AtomicBoolean();
    Runnable end =
        () -> {
          ended.set(true);
          ProcessTree.end(process.toHandle());
          descendants.forEach(ProcessTree::end);
        };
    ExitHooks.add(end);
    try {
      Deadline deadline = Deadline.after(timeout);
      while (!process.waitFor(deadline.atMost(POLL_INTERVAL).toMillis(), TimeUnit.MILLISECONDS)) {
        // One that leaves the process group can be found only while its parent lives.
        descendants.removeIf(descendant -> !descendant.isAlive());
        process.descendants().forEach(descendants::add);
        if (deadline.expired()) {
          return Ending.TIMED_OUT;
        }
      }
      // After Ctrl-C an exit hook ended it, so its status means nothing and no other run may start.
      if (ended.get()) {
        throw new InterruptedException();
      }
      return new Ending(process.exitValue());
    } finally {
      end.run();
      ExitHooks.remove(end);
    }
  }

  private Process start(Map<String, String> variables) throws InterruptedException {
    List<String> line =
        Stream.concat(Stream.of("/bin/sh", "-c", streams.script, "truetap"), command.stream())
            .toList();
    try {
      ProcessBuilder builder =
          new ProcessBuilder(readsTerminal() ? line : Child.inOwnGroup(line)).inheritIO();
      // An inherited value is left as it is, since Java may be unable to decode and encode it
      // again.
      builder
          .environment()
          .entrySet()
          .removeIf(variable -> !variable.getValue().equals(variables.get(variable.getKey())));
      variables.forEach(builder.environment()::putIfAbsent);
      return builder.start();
    } catch (IOException e) {
      throw new TapeException(
          "Cannot run " + Printable.of(command.get(0), 200) + ": " + e.getMessage(), e);
    }
  }

  /** A process group of its own would be in the background, where reading the terminal stops it. */
  private boolean readsTerminal() throws IOException, InterruptedException {
    return (streams == Streams.INHERITED || streams == Streams.OUTPUT_ON_STDERR)
        && new ProcessBuilder("/bin/sh", "-c", "test -t 0")
                .redirectInput(Redirect.INHERIT)
                .start()
                .waitFor()
            == 0;
  }
}
