package dev.truetap.cli.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Dispatched;
import dev.truetap.cli.CliProcess;
import dev.truetap.internal.trace.TraceFile;
import dev.truetap.internal.trace.TraceLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceCommandTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("truetap.checkout"), "fixtures/formats/trace-v1.jsonl");

  @TempDir Path folder;

  @Test
  void theStoredSampleOpensWhole() {
    TraceFile.Contents sample = TraceFile.read(SAMPLE);

    assertThat(sample.damaged()).isZero();
    assertThat(sample.calls())
        .extracting(TraceLine.TracedCall::dispatched)
        .contains(Dispatched.YES, Dispatched.UNKNOWN);
    assertThat(sample.lines().stream().map(Object::getClass).distinct())
        .hasSize(TraceLine.class.getPermittedSubclasses().length);
  }

  @Test
  void aTraceAsAnEditorSavesItGivesTheSamePageAndTextStaysText() throws IOException {
    String text = Files.readString(SAMPLE).replace("The test failed", "</script><script>alert(1)");
    Path clean = Files.writeString(folder.resolve("clean.jsonl"), text);
    Path saved =
        Files.writeString(folder.resolve("saved.jsonl"), "\ufeff" + text.replace("\n", "\r\n"));

    try (CliProcess cli = new CliProcess(folder.resolve("home"))) {
      cli.call("trace", clean.toString()).ok();
      cli.call("trace", saved.toString()).ok();
      assertThat(cli.call("trace", clean.toString(), "--output", clean.toString()).toString())
          .contains("not written over");
    }

    assertThat(folder.resolve("clean.html"))
        .hasSameBinaryContentAs(folder.resolve("saved.html"))
        .content()
        .contains("alert(1)")
        .doesNotContain("<script>alert");
    assertThat(clean).hasContent(text);
  }
}
