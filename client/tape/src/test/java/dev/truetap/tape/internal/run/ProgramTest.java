package dev.truetap.tape.internal.run;

import static dev.truetap.tape.internal.Samples.OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramTest {
  private static final ProgramSetup REPLAY =
      ProgramSetup.replaying(new Tape.Header(true, "an.app", true));

  private final Map<String, String> environment = new HashMap<>(System.getenv());
  @TempDir Path folder;

  /** Runs a script in the test's folder. */
  private Ending run(String script, Duration timeout) throws InterruptedException {
    List<String> command =
        List.of("sh", "-c", "cd \"$0\"; " + script, folder.toString(), "a 'b' $(c) *");
    return REPLAY.run(
        new Program(command, environment, timeout, Program.Streams.SILENT), call -> OK);
  }

  private Ending run(String script) throws InterruptedException {
    return run(script, Duration.ofSeconds(60));
  }

  private void awaitEndOfSleeper() throws IOException {
    long pid = Long.parseLong(Files.readString(folder.resolve("pid")).strip());
    await()
        .until(() -> ProcessHandle.of(pid).flatMap(process -> process.info().command()).isEmpty());
  }

  @Test
  void argumentsArriveAsTypedAndTheExitStatusComesBack() throws InterruptedException {
    assertThat(run("printf %s \"$1\" > out; exit 7")).isEqualTo(new Ending(7));
    assertThat(folder.resolve("out")).hasContent("a 'b' $(c) *");
  }

  @Test
  void whatAProgramLeavesBehindIsEnded() throws Exception {
    assertThat(run("sleep 300 & echo $! > pid")).isEqualTo(new Ending(0));
    awaitEndOfSleeper();
  }

  @Test
  void atItsTimeoutAProgramIsEndedWithItsChildren() throws Exception {
    assertThat(run("trap '' TERM; sleep 300 & echo $! > pid; wait", Duration.ofSeconds(1)))
        .isEqualTo(Ending.TIMED_OUT);
    awaitEndOfSleeper();
  }

  @Test
  void aProgramGetsAnEmptyHomeThatIsRemovedAndNoOtherTarget() throws Exception {
    environment.putAll(
        Map.of(
            "TRUETAP_HOME",
            folder.toString(),
            "TRUETAP_DEVICE",
            "booted",
            "TRUETAP_RUNNER_DEVICE",
            "REAL"));
    run("test -z \"$(ls -A \"$TRUETAP_HOME\")\" && printf %s \"$TRUETAP_HOME\" > home; env > env");
    assertThat(Path.of(Files.readString(folder.resolve("home")))).doesNotExist();
    assertThat(
            Files.readAllLines(folder.resolve("env")).stream()
                .filter(line -> line.startsWith("TRUETAP_")))
        .contains("TRUETAP_TAPE=replay", "TRUETAP_APP=an.app")
        .filteredOn(line -> line.contains("booted") || line.contains("REAL"))
        .as("the JUnit extension learns what was named, but nothing takes it as a target")
        .containsExactly("TRUETAP_TAPE_DEVICE=booted");
  }

  @Test
  void onReplayXcrunSucceedsWithoutReachingTheRealOne() throws Exception {
    Path real = Files.writeString(folder.resolve("xcrun"), "#!/bin/sh\ntouch reached\n");
    assertThat(real.toFile().setExecutable(true)).isTrue();
    environment.put("PATH", folder + ":" + environment.get("PATH"));
    assertThat(run("xcrun simctl launch booted an.app")).isEqualTo(new Ending(0));
    assertThat(folder.resolve("reached")).doesNotExist();
  }

  @Test
  void aProgramThatDoesNotExistIsRefusedBeforeAnythingRuns() {
    assertThatThrownBy(
            () ->
                new Program(
                    List.of("no-such-program"),
                    environment,
                    Duration.ofSeconds(1),
                    Program.Streams.SILENT))
        .hasMessage("Cannot run no-such-program: there is no such program on the PATH.");
  }
}
