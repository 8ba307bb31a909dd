package dev.truetap.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChildTagTest {
  /** Leaves a grandchild that has lost its parent, writes both pids, and waits. */
  private static final String SLOW =
      "(sleep 600 & echo $! >\"$0.new\"); echo $$ >>\"$0.new\"; mv \"$0.new\" \"$0\"; exec sleep 600";

  private final ChildTag tag =
      new ChildTag("simulator " + UUID.randomUUID(), UUID.randomUUID().toString());

  @TempDir Path folder;

  /** A caller for the test to kill. The arguments are the tag, and the file for the pids. */
  public static void main(String[] arguments) {
    runSlow(new ChildTag(arguments[0], arguments[1]), arguments[2]);
  }

  private static Child.Result runSlow(ChildTag tag, String pids) {
    // The long argument makes Linux report a command line that is cut short.
    return Child.run(
        List.of("/bin/sh", "-c", SLOW, pids, "x".repeat(10_000)),
        new byte[0],
        Duration.ofMinutes(10),
        null,
        Map.of(),
        tag);
  }

  @AfterEach
  void leaveNothing() {
    ChildTag.end(tag.id());
  }

  private Path pidFile() {
    return folder.resolve("pids");
  }

  private List<Long> pids() throws IOException {
    Programs.soon().until(() -> Files.exists(pidFile()));
    return Files.readAllLines(pidFile()).stream().map(Long::valueOf).toList();
  }

  @Test
  void aTaggedChildKeepsItsInputOutputAndStatus() {
    Child.Exited exited =
        (Child.Exited)
            Child.run(
                List.of("/bin/sh", "-c", "cat; echo oops >&2; exit 7"),
                "a\nb".getBytes(UTF_8),
                Programs.PATIENCE,
                null,
                Map.of(),
                tag);

    assertThat(List.of(exited.status(), exited.text(), exited.stderr()))
        .isEqualTo(List.of(7, "a\nb", "oops\n"));
    assertThat(ChildTag.running(tag.id())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOrphanIsFoundAndEndedWithAllThatItStarted(boolean wholeGroupIsKilled) throws Exception {
    Process caller =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                tag.simulator(),
                tag.id(),
                pidFile().toString())
            .start();
    List<Long> pids = pids();
    List<ProcessHandle> inItsGroup = caller.children().toList();
    assertThat(ChildTag.running(tag.id())).isNotEmpty();
    assertThat(ChildTag.orphans(tag.simulator())).as("while its caller lives").isEmpty();

    caller.destroyForcibly().waitFor();
    if (wholeGroupIsKilled) {
      inItsGroup.forEach(ProcessHandle::destroyForcibly);
    }

    assertThat(ChildTag.orphans("another simulator")).isEmpty();
    assertThat(ChildTag.orphans(tag.simulator())).isNotEmpty();
    assertThat(pids).hasSize(2).allMatch(Programs::runs);
    assertThat(ChildTag.endOrphans(tag.simulator())).isTrue();
    assertThat(ChildTag.running(tag.id())).isEmpty();
    Programs.soon().until(() -> pids.stream().noneMatch(Programs::runs));
  }

  @Test
  void aChildWhoseShellIsKilledIsEndedByItsCaller() throws Exception {
    CompletableFuture<Child.Result> run =
        CompletableFuture.supplyAsync(() -> runSlow(tag, pidFile().toString()));
    List<Long> pids = pids();

    ChildTag.running(tag.id()).stream()
        .filter(shell -> shell.parent().orElseThrow().equals(ProcessHandle.current()))
        .forEach(ProcessHandle::destroyForcibly);

    assertThat(((Child.Exited) run.get()).status()).isEqualTo(137);
    Programs.soon().until(() -> pids.stream().noneMatch(Programs::runs));
  }

  @Test
  void aProcessThatOnlyMentionsTheTagIsLeftAlone() throws Exception {
    Process stranger =
        new ProcessBuilder("/bin/bash", "-c", "read line", "/bin/bash -p -c " + tag.script())
            .start();
    try {
      assertThat(ChildTag.running(tag.id())).isEmpty();
      assertThat(ChildTag.end(tag.id())).isTrue();
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroyForcibly();
    }
  }

  @Test
  void nothingRunsIfTheCallerDiesAsItStartsTheShell() throws Exception {
    Process shell =
        new ProcessBuilder(
                "/bin/bash", "-p", "-c", tag.script(), "truetap", "touch", pidFile().toString())
            .start();
    shell.getOutputStream().close();

    assertThat(shell.waitFor()).isNotZero();
    assertThat(pidFile()).doesNotExist();
  }
}
