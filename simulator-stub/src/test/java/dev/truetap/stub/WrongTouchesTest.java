package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands with which the runner touches something that was not asked for. */
class WrongTouchesTest {
  private static final String APP =
      """
      {"version": 2, "bundleId": "dev.truetap.gallery", "start": "form",
       "alerts": {"again": {"title": "Retry?", "buttons": [{"label": "OK", "onTap": [{"effect": "retried"}, {"alert": "again"}]}]}},
       "screens": {
        "form": {"title": "Form", "elements": [
          {"type": "Button", "label": "Edit", "rect": [300, 50, 80, 44], "onTap": [{"effect": "edit"}]},
          {"type": "TextField", "id": "note", "rect": [20, 150, 350, 40], "onReturn": [{"effect": "submitted"}]},
          {"type": "Button", "id": "eye", "rect": [330, 150, 40, 40], "onTap": [{"effect": "eye"}]},
          {"type": "Button", "id": "pay", "rect": [20, 200, 350, 100], "onTap": [{"effect": "pay"}]},
          {"type": "Button", "id": "banner", "rect": [20, 230, 350, 70], "onTap": [{"effect": "banner"}]},
          {"type": "Button", "id": "retry", "rect": [20, 310, 170, 40], "onTap": [{"alert": "again"}]},
          {"type": "Button", "id": "leave", "rect": [200, 310, 170, 40], "onTap": [{"root": "bare"}]},
          {"type": "Button", "label": "Done", "rect": [20, 450, 350, 40], "onTap": [{"effect": "done"}]},
          {"type": "Button", "id": "low", "rect": [20, 800, 350, 200]}]},
        "bare": {"elements": [
          {"type": "Image", "id": "menu", "rect": [10, 50, 44, 44], "onTap": [{"effect": "menu"}]}]}}}
      """;

  private static Stub stub;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    stub = new Stub(Files.writeString(folder.resolve("app.json"), APP)).start();
  }

  @AfterAll
  static void stop() {
    stub.close();
  }

  @BeforeEach
  void reset() throws IOException {
    stub.afresh();
  }

  @Test
  void aSelectorTapGoesToTheCentreWhateverCoversIt() throws IOException {
    stub.tap("pay").data();

    assertThat(stub.did()).containsExactly("banner");
    assertThat(stub.tap("low").code()).isEqualTo("ELEMENT_OFFSCREEN");
  }

  @Test
  void goingBackPressesAnyButtonOfTheBarOrElseTheCorner() throws IOException {
    stub.data("backInApp", "");
    stub.tap("leave").data();

    assertThat(stub.call("backInApp", "").code()).isEmpty();
    assertThat(stub.did()).containsExactly("edit", "menu");
  }

  @Test
  void dismissingTheKeyboardPressesADoneButtonNearItAndThenFails() throws IOException {
    stub.tap("note").data();

    assertThat(stub.call("keyboardDismiss", "").code()).isEqualTo("UNSUPPORTED_OPERATION");
    assertThat(stub.did()).containsExactly("done");
  }

  @Test
  void theReturnKeyGoesToTheOnlyFieldThoughItHadNoFocus() throws IOException {
    assertThat(stub.data("keyboardReturn", "").get("wasVisible").asBoolean()).isFalse();
    assertThat(stub.did()).containsExactly("submitted");
  }

  @Test
  void replacingTextTapsTheFieldsRightEdge() throws IOException {
    String replace = "`x`:99,`y`:170,`text`:`a`,`textEntryMode`:`replace`";
    stub.data("type", replace);
    assertThat(stub.did()).isEmpty();

    stub.data("type", replace);

    assertThat(stub.did()).containsExactly("eye");
  }

  @Test
  void anAlertThatComesStraightBackFailsThoughItWasAnswered() throws IOException {
    stub.tap("retry").data();

    assertThat(stub.call("alert", "`action`:`accept`,`timeoutMs`:1000").code())
        .isIn("MAIN_THREAD_TIMEOUT", "ALERT_DEADLINE_EXCEEDED");
    stub.awaitIdle();
    assertThat(stub.did()).containsExactly("retried");
  }
}
