package dev.truetap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BootTest {
  @TempDir Path folder;

  /** A stub whose simulator takes this long to boot. */
  private Truetap bootingIn(int seconds) throws IOException {
    StubSimulator stub = StubSimulator.in(folder.resolve("stub"));
    Path xcrun = folder.resolve("stub/bin/xcrun");
    Files.writeString(
        xcrun,
        Files.readString(xcrun)
            .replaceFirst("\n", "\n[ \"\\$2\" != bootstatus ] || sleep " + seconds + "\n"));
    return Truetap.builder().target(stub.target()).home(folder.resolve("home"));
  }

  @Test
  void aSlowBootLeavesTheRunnerItsWholeAllowance() throws IOException {
    try (Device device = bootingIn(11).restartAllowance(Duration.ofSeconds(10)).open()) {
      assertThat(device.tap(195, 425).dispatched()).isEqualTo(Dispatched.YES);
    }
  }

  @Test
  void aBootThatOutlastsItsAllowanceSaysHowToWaitForIt() throws IOException {
    try (Device device = bootingIn(60).bootAllowance(Duration.ofMillis(200)).open()) {
      assertThatThrownBy(() -> device.tap(195, 425))
          .hasMessageContainingAll("within the boot allowance", "xcrun simctl bootstatus")
          .isInstanceOfSatisfying(
              TruetapException.class, e -> assertThat(e.dispatched()).isEqualTo(Dispatched.NO));
    }
  }

  @Test
  void aNegativeAllowanceIsRefused() {
    assertThatThrownBy(() -> Truetap.builder().bootAllowance(Duration.ofSeconds(-1)).open())
        .hasMessageContaining("The boot allowance");
  }
}
