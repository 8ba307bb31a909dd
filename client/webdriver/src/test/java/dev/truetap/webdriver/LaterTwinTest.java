package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaterTwinTest {
  /** Two pages with one title, each with the same button in the same place. */
  private static final String WIZARD =
      """
      {"version": 1, "bundleId": "dev.truetap.wizard", "name": "Wizard", "start": "review", "screens": {
        "review": {"title": "Order", "elements": [
          {"type": "StaticText", "label": "Review your cart", "rect": [20, 130, 350, 40]},
          {"type": "Button", "label": "Continue", "rect": [20, 200, 350, 50], "onTap": [{"root": "pay"}]}]},
        "pay": {"title": "Order", "elements": [
          {"type": "StaticText", "label": "Pay by card", "rect": [20, 130, 350, 40]},
          {"type": "Button", "label": "Continue", "rect": [20, 200, 350, 50], "onTap": [{"effect": "charge"}]}]}}}
      """;

  @Test
  void aReferenceNeverReachesTheSameButtonOfTheNextPage(@TempDir Path folder) throws IOException {
    Path app = Files.writeString(folder.resolve("wizard.json"), WIZARD);
    try (StubServer server = new StubServer(folder, app, 1, options -> options);
        WireClient driver = server.client().session("`appium:noReset`:true")) {
      String first = driver.find("Continue");
      driver.click(first).ok();
      driver.click(first).error("stale element reference", "no");

      String second = driver.find("Continue");
      assertThat(second).isNotEqualTo(first).isEqualTo(driver.find("Continue"));
      driver.click(first).error("stale element reference", "no");
      assertThat(server.stub().count("charge")).isZero();

      driver.click(second).ok();
      assertThat(server.stub().count("charge")).isOne();
    }
  }
}
