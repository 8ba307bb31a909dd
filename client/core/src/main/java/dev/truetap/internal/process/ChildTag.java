package dev.truetap.internal.process;

import dev.truetap.internal.io.Digests;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Names a child that can change something, so that it can be found after its caller was killed.
 *
 * <p>The name stands in the arguments of the two shells that watch over the child. Unlike a process
 * id, it is known before the child starts, and it cannot pass to another program.
 *
 * @param simulator the identity of the session that the child works for
 * @param id a UUID
 */
public record ChildTag(String simulator, String id) {
  private static final Pattern TAGGED =
      Pattern.compile(
          "\\S*/bash -p -c : truetap (?<simulator>\\w+) (?<id>[\\w-]+) (?<caller>\\d{1,18});");

  /**
   * The outer shell starts nothing until the caller sends a line, by when its tag can be seen. The
   * inner one leads the child's process group, and so outlives a kill of the caller's group. Ctrl-C
   * is ignored, since the caller lets the child finish or ends it.
   */
  private static final String SCRIPT =
      "read -r _ || exit; exec 3>&2 2>/dev/null; trap 'kill -KILL -- -$!' EXIT; set -m;"
          + " (\"$@\" 2>&3 3>&-; s=$?; kill -0 $$ || kill -KILL 0; exit $s) & trap '' INT; wait $!";

  private static final Duration END_TIMEOUT = Duration.ofSeconds(5);

  public ChildTag {
    if (!id.matches("[\\w-]+")) {
      throw new IllegalArgumentException("A tag's id must be one word");
    }
  }

  /** Whether children can be tagged on this machine. */
  public static boolean available() {
    return Child.hasBash();
  }

  /** The shell script that runs its arguments under this tag, once it has read a line. */
  String script() {
    return ": truetap %s %s %s; %s"
        .formatted(digest(simulator), id, ProcessHandle.current().pid(), SCRIPT);
  }

  /** The processes that watch over the child with this id: none once it has ended. */
  public static List<ProcessHandle> running(String id) {
    return find((process, tag) -> tag.group("id").equals(id));
  }

  /** The same for all children of this simulator whose callers have died. */
  public static List<ProcessHandle> orphans(String simulator) {
    String wanted = digest(simulator);
    return find(
        (process, tag) ->
            tag.group("simulator").equals(wanted)
                && !descendsFrom(process, Long.parseLong(tag.group("caller"))));
  }

  /** Kills the child with this id and all that it started. Says whether they are gone. */
  public static boolean end(String id) {
    Deadline deadline = Deadline.after(END_TIMEOUT);
    // Look again after each kill, since the outer shell may have forked just before it.
    for (List<ProcessHandle> shells = running(id); !shells.isEmpty(); shells = running(id)) {
      if (!kill(shells, deadline)) {
        return false;
      }
    }
    return true;
  }

  /** The same for the {@link #orphans} of a simulator. */
  public static boolean endOrphans(String simulator) {
    return orphans(simulator).stream()
        .flatMap(process -> tagOf(process).stream())
        .map(tag -> tag.group("id"))
        .distinct()
        .filter(id -> !end(id))
        .toList()
        .isEmpty();
  }

  private static boolean kill(List<ProcessHandle> shells, Deadline deadline) {
    List<ProcessHandle> all =
        Stream.concat(shells.stream(), shells.stream().flatMap(ProcessHandle::descendants))
            .toList();
    // Java cannot signal a group. A group with the id of a live shell of ours is that shell's.
    List<String> line =
        new ArrayList<>(List.of(Child.BASH, "-p", "-c", "kill -KILL -- \"$@\"", "-"));
    shells.stream().filter(ProcessHandle::isAlive).forEach(shell -> line.add("-" + shell.pid()));
    try {
      new ProcessBuilder(line)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start()
          .onExit()
          .join();
    } catch (IOException e) {
      LoggerFactory.getLogger(ChildTag.class).warn("Could not signal a process group", e);
    }
    all.forEach(ProcessHandle::destroyForcibly);
    while (all.stream().anyMatch(ProcessTree::running) && !deadline.expired()) {
      LockSupport.parkNanos(1_000_000);
    }
    return !deadline.expired();
  }

  private static List<ProcessHandle> find(BiPredicate<ProcessHandle, Matcher> wanted) {
    return ProcessHandle.allProcesses()
        .filter(process -> tagOf(process).filter(tag -> wanted.test(process, tag)).isPresent())
        .toList();
  }

  private static Optional<Matcher> tagOf(ProcessHandle process) {
    return process.info().commandLine().map(TAGGED::matcher).filter(Matcher::lookingAt);
  }

  /** Only the tagged shells stand between a process and its caller. */
  private static boolean descendsFrom(ProcessHandle process, long caller) {
    return process
        .parent()
        .filter(
            parent ->
                parent.pid() == caller
                    || (tagOf(parent).isPresent() && descendsFrom(parent, caller)))
        .isPresent();
  }

  private static String digest(String simulator) {
    return Digests.sha256(simulator).substring(0, 16);
  }
}
