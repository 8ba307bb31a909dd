package dev.truetap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretVariableTest {
  @Test
  void theValueOfFromEnvReachesTheAppAndNoToolsEnvironment(@TempDir Path home) throws IOException {
    try (CliProcess cli = new CliProcess(home)) {
      cli.stub();
      for (String tool : List.of("xcodebuild", "xcrun")) {
        Path script = home.resolve("stub/bin").resolve(tool);
        Files.writeString(
            script, "#!/bin/sh\nenv >>'" + home.resolve(tool) + "'\n" + Files.readString(script));
      }

      cli.with("PASSWORD", "hunter2")
          .with("OTHER", "passed on")
          .run("--stub", "fill", "id=email", "--from-env", "PASSWORD")
          .ok();

      for (String tool : List.of("xcodebuild", "xcrun")) {
        assertThat(home.resolve(tool)).content().contains("passed on").doesNotContain("hunter2");
      }
      assertThat(cli.call("snapshot").ok().out()).contains("hunter2");
    }
  }
}
