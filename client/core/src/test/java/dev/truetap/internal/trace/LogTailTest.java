package dev.truetap.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTailTest {
  @TempDir Path folder;

  private String tail(String log) throws IOException {
    Path file = Files.writeString(folder.resolve("runner.log"), log);
    return String.join("\n", new LogTail(file, true).read(true));
  }

  @Test
  void typedTextAndTheTokenAreLeftOut() throws IOException {
    String tail =
        tail(
            """
                "AGENT_DEVICE_RUNNER_TOKEN" = 0123abcd;
                t =     4.10s Type 'hunter2
            second line' into "password" SecureTextField
                t =     4.20s     Wait for the app to idle
            AGENT_DEVICE_RUNNER_COMMAND_FAILED command=type commandId=7 error=expected hunter2
            AGENT_DEVICE_RUNNER_COMMAND_FAILED command=tap commandId=8 error=no such \033[2J thing
            """);
    assertThat(tail)
        .doesNotContain("0123abcd", "hunter2", "second line", "\033")
        .contains("Wait for the app to idle", "commandId=7", "error=no such");
  }

  @Test
  void aLongLogGivesItsLastLines() throws IOException {
    String log =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "AGENT_DEVICE_RUNNER_LINE " + i + "\n")
            .collect(Collectors.joining());
    assertThat(tail(log)).hasSizeLessThanOrEqualTo(256 * 1024).endsWith("LINE 19999");
  }
}
