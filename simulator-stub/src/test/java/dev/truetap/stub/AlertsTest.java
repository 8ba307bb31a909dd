package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Alerts of the app, and prompts of the system. */
class AlertsTest {
  private Stub stub;

  @BeforeEach
  void share() throws Exception {
    stub = Stub.shared();
  }

  @Test
  void aButtonIsChosenByItsLabelAndNotByItsRole() throws IOException {
    assertThat(stub.call("alert", "").code()).isEqualTo("ALERT_NOT_FOUND");
    stub.tap("delete").data();
    assertThat(stub.data("alert", "").get("items"))
        .map(JsonNode::asText)
        .containsExactly("Keep", "Yes");

    assertThat(stub.call("alert", "`action`:`dismiss`").code()).isEqualTo("ALERT_BUTTON_NOT_FOUND");
    stub.data("alert", "`action`:`accept`");

    assertThat(stub.did()).containsExactly("deleted");
  }

  @Test
  void aShortTimeoutTripsTheWatchdogAndPressesNothing() throws IOException {
    stub.tap("delete").data();

    assertThat(stub.call("alert", "`timeoutMs`:0").code()).isEqualTo("MAIN_THREAD_TIMEOUT");
    stub.awaitIdle();
    assertThat(stub.call("alert", "`timeoutMs`:1,`action`:`accept`").code())
        .isEqualTo("MAIN_THREAD_TIMEOUT");
    stub.awaitIdle();

    assertThat(stub.did()).isEmpty();
  }
}
