package dev.truetap.internal.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.internal.dispatch.RunnerLog.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFileTest {
  @TempDir Path folder;

  private static String line(String id, int ok) {
    return "12:00 R[1] AGENT_DEVICE_RUNNER_COMMAND_COMPLETED command=tap commandId=%s ok=%d\n"
        .formatted(id, ok);
  }

  private RunnerLog log(String text) throws IOException {
    append(text);
    return RunnerLog.at(folder.resolve("log").toString());
  }

  private void append(String text) throws IOException {
    Files.writeString(
        folder.resolve("log"), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  @Test
  void onlyAnOkLineWithTheWholeIdCounts() throws IOException {
    RunnerLog log = log(line("failed", 0) + line("done", 1) + line("longer", 1));
    assertThat(log.search("done").completed()).isTrue();
    assertThat(log.search("failed").completed()).isFalse();
    assertThat(log.search("long").completed()).isFalse();
  }

  @Test
  void aMutedIssueBelongsToTheCommandBetweenWhoseLinesItStands() throws IOException {
    String muted =
        "AGENT_DEVICE_RUNNER_AX_SNAPSHOT_ISSUE_SUPPRESSED count=1 description=kAXError\n";
    String accepted = "AGENT_DEVICE_RUNNER_COMMAND_ACCEPTED command=tap commandId=";
    RunnerLog log =
        log(muted + accepted + "a\n" + line("a", 1) + accepted + "b\n" + muted + line("b", 1));
    assertThat(log.search("a").muted()).isFalse();
    assertThat(log.search("b").muted()).isTrue();
    log.expect("c");
    append(muted + accepted + "c\n");
    assertThat(log.search("c").muted()).isFalse();
    append(muted);
    assertThat(log.search("c").muted()).isTrue();
  }

  @Test
  void aLineIsFoundAcrossBlocksAndAcrossTwoLooks() throws IOException {
    RunnerLog log =
        log("x".repeat(LogFile.BLOCK_BYTES - 70) + line("first", 1) + "x".repeat(9_000));
    append(line("second", 1).substring(0, 70));
    assertThat(log.search("second").completed()).isFalse();
    append(line("second", 1).substring(70));
    assertThat(log.search("second").completed()).isTrue();
    assertThat(log.search("first").completed()).isTrue();
    assertThat(log.search("first").completed()).as("a second look").isTrue();
  }

  @Test
  void itEndsWithTheClosingLineOfXcodebuild() throws IOException {
    RunnerLog log = log("Type '** TEST EXECUTE FAILED **'\n** TEST EXECUTE INTERRUPTED **\n");
    assertThat(log.search("id").progress()).isEqualTo(Progress.GROWING);
    append("** TEST EXECUTE FAILED **\n");
    assertThat(log.search("id").progress()).isEqualTo(Progress.ENDED);
  }

  @Test
  void aMissingLogShowsNothing() {
    Observation.LogRead nothing = new Observation.LogRead(false, Progress.ABSENT);
    assertThat(RunnerLog.at(folder.resolve("gone").toString()).search("id")).isEqualTo(nothing);
    assertThat(RunnerLog.at(null).search("id")).isEqualTo(nothing);
  }
}
