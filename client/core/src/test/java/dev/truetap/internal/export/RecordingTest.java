package dev.truetap.internal.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.internal.element.StableSelector;
import dev.truetap.internal.export.RecordedStep.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("truetap.checkout"), "fixtures/formats/recording-v1.jsonl");

  @TempDir Path folder;

  private static RecordedStep step(Kind kind, String selector, String... values) {
    return new RecordedStep(
        kind,
        "app",
        selector == null ? null : StableSelector.unseen(selector),
        List.of(values),
        null,
        false);
  }

  @Test
  void theStoredSampleIsExportedHoweverItWasSaved() throws IOException {
    List<RecordedStep> steps = new RecordingFile(SAMPLE).read();
    Export export = Export.of(steps, Export.Format.JUNIT, "PayTest");
    assertThat(export.text()).contains("below(text=\\\"Account 37\\\") nth=0\").tap();");
    assertThat(export.variables()).containsExactly("PASSWORD");

    Path saved =
        Files.writeString(
            folder.resolve("saved"),
            "\ufeff" + Files.readString(SAMPLE).replace("\n", "\r\n") + "\r\n");
    assertThat(new RecordingFile(saved).read()).isEqualTo(steps);
  }

  @Test
  void aDamagedLineIsNamed() throws IOException {
    Path cut =
        Files.writeString(
            folder.resolve("cut"), Files.readAllLines(SAMPLE).get(0) + "\n{\"version\":1}");
    assertThatThrownBy(() -> new RecordingFile(cut).read())
        .hasMessageContainingAll("Line 2", "damaged");
  }

  @Test
  void scrollsThatLedToAnElementBecomeASearchForIt() {
    RecordedStep down = step(Kind.SCROLL, null, "DOWN");
    String flow =
        Export.of(List.of(down, down, step(Kind.TAP, "label='Tea (1)'")), Export.Format.FLOW, "Tea")
            .text();

    assertThat(flow)
        .containsSubsequence("launchApp", "scrollUntilVisible", "\"Tea \\\\(1\\\\)\"", "tapOn")
        .doesNotContain("swipe");
  }

  @Test
  void whatCannotBeExportedOrIsInDoubtIsWarnedOf() {
    List<RecordedStep> steps =
        List.of(
            step(Kind.TAP, "@e3"),
            RecordedStep.other("install"),
            step(Kind.TAP, "id=pay").doubted());
    for (Export.Format format : Export.Format.values()) {
      Export export = Export.of(steps, format, "Pay");
      assertThat(export.warnings()).hasSize(3);
      assertThat(export.text()).contains(export.warnings()).doesNotContain("@e3");
    }
  }
}
