package dev.truetap.conformance.arms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Violation;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A share of the arms. {@code client/conformance/run arms} runs them all. */
class ArmsTest {
  @TempDir Path folder;

  private ArmResult judged(Claim.Verdict expected, Arm.Trial trial) {
    return ArmResult.of(Arm.of("arm", "question", "lever", expected, trial), folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "command-line-after-write",
        "caller-and-runner-after-effect",
        "curl-after-effect",
        "orphan-program-resolve",
        "sigterm-before-write",
        "sigterm-command-line",
        "control-always-retries",
        "control-always-says-no"
      })
  void passes(String name) {
    Arm arm =
        ArmsCheck.all().stream().filter(one -> one.name().equals(name)).findFirst().orElseThrow();
    ArmResult result = ArmResult.of(arm, folder);
    assertThat(result.passed()).as(result.toString()).isTrue();
    assertThat(ProcessHandle.allProcesses().map(process -> process.info().commandLine().orElse("")))
        .noneMatch(line -> line.contains(folder.toString()));
  }

  @Test
  void anArmPassesOnlyIfItsLeverFired() {
    for (List<Boolean> facts : List.of(List.of(true), List.of(true, false), List.<Boolean>of())) {
      ArmResult result =
          judged(
              Claim.Verdict.SUCCESS,
              setup -> {
                facts.forEach(setup::confirm);
                setup.said(Claim.of(Claim.Verdict.SUCCESS), 1, 1);
              });
      assertThat(result.passed()).isEqualTo(facts.equals(List.of(true)));
    }
  }

  @Test
  void anUnknownWhereProofSurvivedIsNeedless() {
    ArmResult result =
        judged(
            Claim.Verdict.YES,
            setup -> {
              setup.confirm(true);
              setup.said(Claim.of(Claim.Verdict.UNKNOWN), 1, 1);
            });
    assertThat(result.violations()).containsExactly(Violation.NEEDLESS_UNKNOWN);
    assertThat(result.passed()).isFalse();
  }

  @Test
  void armsHaveNamesOfTheirOwn() {
    assertThat(ArmsCheck.all()).extracting(Arm::name).doesNotHaveDuplicates();
  }
}
