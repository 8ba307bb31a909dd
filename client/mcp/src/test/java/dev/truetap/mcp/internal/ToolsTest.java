package dev.truetap.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The server itself is tested through the command line, which starts it. */
class ToolsTest {
  @Test
  void theManualListsEachToolWithItsArguments() throws IOException {
    String manual =
        Files.readString(Path.of(System.getProperty("truetap.checkout"), "docs/mcp.md"));
    for (Tool tool : Tools.all()) {
      String row =
          manual
              .lines()
              .filter(line -> line.startsWith("| `" + tool.name() + "`"))
              .findFirst()
              .get();
      tool.own().forEach(parameter -> assertThat(row).contains("`" + parameter.name() + "`"));
    }
  }
}
