package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TypingTest {
  private static final String NAME = "`x`:99,`y`:170";
  private static final String PIN = "`x`:99,`y`:220";
  private static final String CHAT = "`x`:285,`y`:220";
  private static final String REPLACE = ",`textEntryMode`:`replace`";

  private Stub stub;

  @BeforeEach
  void share() throws Exception {
    stub = Stub.shared();
  }

  @Test
  void textIsAppendedOrReplacedByteForByte() throws IOException {
    String text = "O'Brien \"x\" $(id) \\ {{count}} \uD83D\uDE00 مرحبا 你好";
    stub.data("type", NAME + ",`text`:`a`");
    stub.data("type", "`text`:" + Stub.JSON.writeValueAsString(text));
    assertThat(value("name")).isEqualTo("a" + text);

    stub.data("type", NAME + ",`text`:`b`" + REPLACE);
    assertThat(value("name")).isEqualTo("b");
  }

  @Test
  void aPointIsTappedWhateverIsThere() throws IOException {
    assertThat(stub.call("type", "`text`:`a`").code()).isEqualTo("TEXT_INPUT_NOT_FOCUSED");
    assertThat(stub.call("type", "`text`:`a`,`x`:285,`y`:120").code())
        .isEqualTo("TEXT_INPUT_NOT_FOCUSED");
    assertThat(stub.call("type", "`text`:`a`,`x`:285,`y`:120" + REPLACE).code()).isEmpty();

    assertThat(stub.did()).containsExactly("added", "added");
  }

  @Test
  void replacingNeedsAPointEvenWithAFieldInFocus() throws IOException {
    stub.data("type", NAME + ",`text`:`a`");

    assertThat(stub.call("type", "`text`:`b`" + REPLACE).code()).isEmpty();
    assertThat(value("name")).isEqualTo("a");
  }

  @Test
  void textThatDoesNotFitIsNoticedOnlyWhenReplacing() throws IOException {
    assertThat(stub.data("type", PIN + ",`text`:`123456`").has("verification")).isFalse();
    assertThat(stub.call("type", PIN + ",`text`:`654321`" + REPLACE).code())
        .isEqualTo("TEXT_ENTRY_MISMATCH");
    assertThat(value("pin")).isEqualTo("6543");
  }

  @Test
  void unconfirmedTextIsEchoedAndJournalled() throws IOException {
    String id = Stub.newId();
    stub.fault("`action`:`unconfirmed`");

    JsonNode data = stub.post(Stub.request("type", id, PIN + ",`text`:`123456`")).data();

    assertThat(
            Stream.of("verification", "requested", "before", "after")
                .map(name -> data.get(name).asText()))
        .containsExactly("unconfirmed", "123456", "", "1234");
    assertThat(stub.status(id).get("lifecycleResponseJson").asText()).contains("123456");
  }

  @Test
  void onlyAppendModeSendsAMessageTwice() throws IOException {
    stub.data("type", CHAT + ",`text`:`once\\n`");
    stub.data("type", CHAT + ",`text`:`alone\\n`" + REPLACE);
    Wire.Answer appended = stub.call("type", CHAT + ",`text`:`twice\\n`,`textEntryMode`:`append`");

    assertThat(appended.code()).isEqualTo("TEXT_ENTRY_MISMATCH");
    assertThat(stub.did()).containsExactly("sent once", "sent alone", "sent twice", "sent twice");
  }

  @Test
  void dismissingSaysWhetherThereWasAKeyboard() throws IOException {
    assertThat(stub.data("keyboardDismiss", "").get("wasVisible").asBoolean()).isFalse();
    stub.tap("name").data();

    assertThat(stub.data("keyboardDismiss", "").get("keyboardDismissMechanism").asText())
        .isEqualTo("dismissKey");
  }

  private String value(String id) throws IOException {
    return stub.node(id).get("value").asText();
  }
}
