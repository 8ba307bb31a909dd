package dev.truetap.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Attempt;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionFileTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("truetap.checkout"), "fixtures/formats/session-v1.json");

  @TempDir Path folder;

  @Test
  void theStoredSampleOpensAndSurvivesARewrite() throws IOException {
    SessionFile sample = SessionFile.read(SAMPLE).orElseThrow();
    assertThat(sample.runner().endpoint().commandUrl())
        .hasToString("http://127.0.0.1:49152/command");
    assertThat(sample.runner().pid()).isEqualTo(4242);
    assertThat(sample.health().route()).isEqualTo(Attempt.Route.SIMCTL);
    assertThat(sample.health().crashes()).isOne();
    assertThat(sample.toString()).doesNotContain(sample.runner().token());

    sample.write(folder.resolve("copy"));
    assertThat(SessionFile.read(folder.resolve("copy"))).contains(sample);
  }

  @Test
  void theStoredRecordOfAnOwnerHandsItsRunnerToAnotherHome() throws IOException {
    Files.copy(SAMPLE.resolveSibling("owner-v1.json"), folder.resolve("udid.json"));
    SimulatorOwner other = new SimulatorOwner(folder, "udid", Path.of("/another/home"));
    SimulatorOwner same = new SimulatorOwner(folder, "udid", Path.of("/example/.truetap"));

    assertThat(other.otherHome()).contains("/example/.truetap");
    assertThat(other.newest(Optional.empty())).isPresent().isEqualTo(SessionFile.read(SAMPLE));
    assertThat(same.newest(Optional.empty())).as("its own session file counts").isEmpty();
    Files.writeString(folder.resolve("udid.json"), "{\"version\":1,\"runn");
    assertThat(other.newest(Optional.empty())).as("once damaged").isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /version              | 2                   | needs a newer Truetap
          /version              | null                | no format version
          /health               | null                | damaged
          /health/route         | "pigeon"            | damaged
          /runner/port          | 70000               | damaged
          /runner/pid           | -1                  | damaged
          /runner/token         | "hunter2\\nHost: x" | damaged
          /runner/bundleId      | "--all"             | damaged
          /runner/log           | "a\\u0000b"         | damaged
          /runner/xctestrunCopy | "/docs/thesis.tex"  | damaged
          """)
  void aFieldThatCannotBeTrustedIsRefusedWithoutQuotingTheFile(
      String pointer, String value, String why) throws IOException {
    JsonNode session = Json.tree(Files.readAllBytes(SAMPLE));
    int last = pointer.lastIndexOf('/');
    ((ObjectNode) session.at(pointer.substring(0, last)))
        .set(pointer.substring(last + 1), Json.tree(value.getBytes(UTF_8)));
    Path file = Files.write(folder.resolve("session.json"), Json.bytes(session));

    assertThatThrownBy(() -> SessionFile.read(file))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(why)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void aFileCutAnywhereIsRefused() throws IOException {
    String whole = Files.readString(SAMPLE).strip();
    for (int length = 0; length < whole.length(); length += 7) {
      Path file = Files.writeString(folder.resolve("session.json"), whole.substring(0, length));
      assertThatThrownBy(() -> SessionFile.read(file)).isInstanceOf(IOException.class);
    }
  }
}
