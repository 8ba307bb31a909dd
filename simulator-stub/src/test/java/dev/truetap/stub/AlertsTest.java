package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "accept|`Allow Once`,`Allow While Using App`,`Don’t Allow`|Allow While Using App",
        "dismiss|`Allow Once`,`Allow While Using App`,`Don’t Allow`|Don’t Allow",
        "accept|`cancel`,`Confirm payment`|Confirm payment",
        "accept|`Cancel`,`Delete`|",
        "accept|`Confirm all`,`Confirm one`,`Done`|",
        "dismiss|`OK`|"
      })
  void theVocabularyHasAnOrderAndGaps(String action, String buttons, String pressed)
      throws IOException {
    stub.fault("`action`:`prompt`,`buttons`:[" + buttons + "]");

    Wire.Answer answer = stub.call("alert", "`action`:`" + action + "`");

    assertThat(answer.json().at("/error/code").asText())
        .isEqualTo(pressed == null ? "ALERT_BUTTON_NOT_FOUND" : "");
    assertThat(answers()).isEqualTo(pressed == null ? List.of() : List.of(pressed));
  }

  @Test
  void onlyATapByPointReachesAPromptAndItLaunchesNothing() throws IOException {
    stub.fault(
        "`action`:`prompt`,`title`:`Track?`,`message`:`For ads.`,`buttons`:[`Never`,`Sure`]");
    assertThat(stub.data("alert", "").get("message").asText()).isEqualTo("Track?");
    assertThat(stub.call("tap", "`selectorKey`:`label`,`selectorValue`:`Never`").code())
        .isEqualTo("ELEMENT_NOT_FOUND");
    assertThat(stub.tap("add").code()).isEqualTo("ELEMENT_NOT_FOUND");
    JsonNode never = stub.data("snapshot", "").at("/nodes/1/rect");
    stub.data("terminate", "");

    stub.data(
        "tap", "`x`:" + (never.get("x").asInt() + 9) + ",`y`:" + (never.get("y").asInt() + 9));

    assertThat(answers()).containsExactly("Never");
    assertThat(stub.call("snapshot", "").code()).isEqualTo("APP_NOT_RUNNING");
  }

  @Test
  void xcTestAnswersAPromptInItsWayAndASynthesizedTapDoesNot() throws IOException {
    stub.fault("`command`:`tap`,`action`:`prompt`");
    stub.data("tap", "`x`:285,`y`:120,`synthesized`:true");
    assertThat(answers()).isEmpty();
    assertThat(stub.did()).isEmpty();

    stub.data("tap", "`x`:285,`y`:120");

    assertThat(answers()).containsExactly("Allow");
    assertThat(stub.column("effects", "by")).contains("interruptionHandler");
    assertThat(stub.did()).containsExactly("added");
  }

  @Test
  void aPromptCanFollowTheCommandThatCausedIt() throws IOException {
    stub.fault("`command`:`tap`,`phase`:`afterEffect`,`action`:`prompt`");

    stub.tap("add").data();

    assertThat(stub.did()).containsExactly("added");
    assertThat(stub.data("snapshot", "").at("/nodes/0/type").asText()).isEqualTo("Alert");
  }

  @ParameterizedTest
  @CsvSource({"accept,1", "dismiss,0"})
  void onlyAlertSeesThePromptThatHoldsALinkToAStoppedApp(String action, int opened)
      throws Exception {
    stub.data("terminate", "");
    stub.fault("`tool`:`simctl`,`action`:`confirm`");
    assertThat(stub.simctl("openurl", "gallery://list").exit()).isZero();
    assertThat(stub.call("snapshot", "").code()).isEqualTo("APP_NOT_RUNNING");
    assertThat(stub.data("alert", "").get("launchConfirmationPrompt").asBoolean()).isTrue();

    stub.data("alert", "`action`:`" + action + "`");

    assertThat(stub.did()).hasSize(opened);
  }

  private List<String> answers() throws IOException {
    return stub.records("effects").stream()
        .filter(line -> line.get("kind").asText().equals("prompt"))
        .map(line -> line.get("text").asText())
        .toList();
  }
}
