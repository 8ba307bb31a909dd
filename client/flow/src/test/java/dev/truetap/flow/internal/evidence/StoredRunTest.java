package dev.truetap.flow.internal.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.report.internal.Status;
import dev.truetap.report.internal.StepReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that an earlier release stored must read, and fold over its flow, as it did then. */
class StoredRunTest {
  @TempDir Path folder;

  @BeforeEach
  void copySample() throws IOException {
    Path sample = Flows.fixture("formats/run-v1");
    try (Stream<Path> files = Files.walk(sample)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String text =
            Files.readString(file)
                .replace("\"/example/pay.yaml\"", Json.text(folder.resolve("pay.yaml").toString()));
        Flows.write(folder, sample.relativize(file).toString(), text);
      }
    }
  }

  @Test
  void versionOneIsStillAWalkOfItsFlow() {
    try (RunFolder run = RunFolder.open(folder)) {
      FlowReport flow = Suite.resume(run, Map.of("WHO", "someone")).report().flows().get(0);

      assertThat(flow.status()).as(flow.message()).isEqualTo(Status.PASSED);
      assertThat(flow.resumes()).isOne();
      assertThat(flow.steps()).flatExtracting(StepReport::notes).contains("A person answered yes.");
      assertThat(flow.steps()).extracting(StepReport::restarts).contains(1);
      assertThat(Suite.resume(run, Map.of("WHO", "another")).report().status())
          .isEqualTo(Status.NEEDS_REVIEW);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "{\"version\": 1}", "absent"})
  void aDamagedManifestIsNoOnlyIfTheRunHasNotBegun(String content) throws IOException {
    Path manifest = Files.writeString(folder.resolve("run.json"), content);
    if (content.equals("absent")) {
      Files.delete(manifest);
    }
    assertThatThrownBy(() -> RunFolder.open(folder))
        .isInstanceOfSatisfying(
            Failure.class, e -> assertThat(e.dispatched()).isEqualTo(Dispatched.UNKNOWN));

    Files.writeString(folder.resolve("1-pay/evidence.jsonl"), "{\"version\":1}\n");
    assertThatThrownBy(() -> RunFolder.open(folder))
        .isInstanceOfSatisfying(
            Failure.class, e -> assertThat(e.dispatched()).isEqualTo(Dispatched.NO));
  }

  @Test
  void aNewerVersionIsRefused() throws IOException {
    Path manifest = folder.resolve("run.json");
    Files.writeString(
        manifest, Files.readString(manifest).replace("\"version\" : 1", "\"version\" : 99"));

    assertThatThrownBy(() -> RunFolder.open(folder)).hasMessageContaining("needs a newer Truetap");
  }
}
