package dev.truetap.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Target;
import dev.truetap.internal.session.Environment;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static Settings settings(Map<String, String> variables, String checkedIn) {
    return new Settings(
        new Environment(variables),
        name -> Optional.of(checkedIn).filter(value -> name.equals("truetap.device")));
  }

  @Test
  void aPropertyBeatsTheEnvironmentWhichBeatsTheFile() {
    Settings settings = settings(Map.of("TRUETAP_DEVICE", "booted"), "stub");
    assertThat(settings.devices()).containsExactly("booted");
    withProperty(() -> assertThat(settings.devices()).containsExactly("stub"));
  }

  @Test
  void aRunnerUrlBeatsTheFileAndCarriesItsToken() {
    Settings settings =
        settings(
            Map.of("TRUETAP_RUNNER_URL", "http://127.0.0.1:1", "TRUETAP_RUNNER_TOKEN", "t"),
            "stub");
    assertThat(settings.onStub()).isFalse();
    assertThat(((Target.Attached) settings.attached().get()).token().reveal()).isEqualTo("t");
    withProperty(() -> assertThat(settings.onStub()).isTrue());
  }

  @Test
  void nothingGetsPastATape() {
    Settings settings =
        settings(Map.of("TRUETAP_RUNNER_URL", "http://127.0.0.1:1", "TRUETAP_TAPE", "1"), "stub");
    withProperty(() -> assertThat(settings.onStub()).isFalse());
  }

  @Test
  void aGridBeatsADeviceOfTheSameOrALowerRank() {
    Settings settings =
        settings(Map.of("TRUETAP_GRID", "http://127.0.0.1:1", "TRUETAP_DEVICE", "stub"), "stub");
    assertThat(settings.grid()).contains("http://127.0.0.1:1");
    assertThat(settings.onStub()).isFalse();
    withProperty(() -> assertThat(settings.grid()).isEmpty());
  }

  @Test
  void aCommaInBracketsIsPartOfAName() {
    assertThat(settings(Map.of(), "iPad (11-inch, M4), iPhone 16").devices())
        .containsExactly("iPad (11-inch, M4)", "iPhone 16");
  }

  private static void withProperty(Runnable check) {
    System.setProperty("truetap.device", "stub");
    try {
      check.run();
    } finally {
      System.clearProperty("truetap.device");
    }
  }
}
