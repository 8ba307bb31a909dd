package dev.truetap.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.Secret;
import dev.truetap.internal.element.Texts;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Assertions;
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

  @Test
  void namesDescriptionsAndSchemasStayUnder14000Characters() {
    int characters =
        Tools.all().stream()
            .mapToInt(tool -> Json.text(tool.describe().without("annotations")).length())
            .sum();
    assertThat(characters).isLessThan(14_000);
  }

  @Test
  void theStoredSampleOfWhatAServerRemembersOpens() {
    Path sample =
        Path.of(System.getProperty("truetap.checkout"), "fixtures/formats/mcp-memory-v1.json");
    SimulatorMemory.Stored stored = new SimulatorMemory(sample, Assertions::fail).read(sample);

    assertThat(stored.apps()).containsEntry(Digests.sha256("order-1"), "dev.truetap.shop");
    assertThat(stored.cancelled())
        .extracting(CancelledCalls.Report::dispatched)
        .containsExactly(Dispatched.YES);
  }

  @Test
  void aSecretIsHiddenEvenIfItIsEscapedOrCutShort() {
    String token = "quo\"ted-" + "0123456789".repeat(20);
    Secrets secrets = new Secrets(Map.of("TOKEN", Secret.of(token)));
    String shown = token + " and " + Texts.quote(token.substring(0, 120)) + "...";

    assertThat(secrets.hideIn(shown)).isEqualTo("[secret TOKEN] and \"[secret TOKEN]\"...");
  }
}
