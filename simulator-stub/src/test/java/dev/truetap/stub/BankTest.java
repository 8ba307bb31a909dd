package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The controls and services of iOS that the bank app uses, as the runner and simctl meet them. */
class BankTest {
  private static final String BANK = "dev.truetap.bank";
  private static Stub stub;

  @BeforeAll
  static void start() throws Exception {
    stub = new Stub(Stub.CHECKOUT.resolve("fixtures/apps/bank.json")).start();
  }

  @AfterAll
  static void stop() {
    stub.close();
  }

  @BeforeEach
  void signIn() throws Exception {
    stub.afresh();
    call("type", "`text`:`pat`,`x`:100,`y`:170");
    call("type", "`text`:`word`,`x`:100,`y`:230");
    tap("sign-in");
  }

  @Test
  void aSliderMovesOnlyByItsThumb() throws Exception {
    tap("tab-cards");
    assertThat(node("tab-cards").path("selected").asBoolean()).isTrue();
    assertThat(node("tab-accounts").has("selected")).isFalse();

    call("tap", "`x`:300,`y`:171");
    call("drag", "`x`:300,`y`:171,`x2`:340,`y2`:171");
    assertThat(node("limit").get("value").asText()).isEqualTo("40%");

    call("drag", "`x`:163,`y`:171,`x2`:276,`y2`:171");
    assertThat(node("limit").get("value").asText()).isEqualTo("75%");
    assertThat(stub.did()).endsWith("signed-in pat", "limit 75");
  }

  @Test
  void aButtonInARowAndAWheelMakeAPayment() throws Exception {
    tap("tab-payees");
    call("tap", "`x`:100,`y`:257");
    call("tap", "`x`:335,`y`:257");
    assertThat(node("schedule").get("type").asText()).isEqualTo("Element(39)");
    assertThat(call("snapshot", "").toString()).doesNotContain("Weekly");

    call("tap", "`x`:195,`y`:344");
    assertThat(node("schedule").get("value").asText()).isEqualTo("Weekly");
    call("drag", "`x`:195,`y`:400,`x2`:195,`y2`:100");
    assertThat(node("schedule").get("value").asText()).isEqualTo("Yearly");
    call("type", "`text`:`25`,`x`:100,`y`:168");
    tap("send");
    call("tap", "`x`:260,`y`:470");
    tap("done");

    assertThat(stub.did()).endsWith("open-payee 3 Alex Kim", "payment 25 to Alex Kim (3), Yearly");
    assertThat(node("balance").get("label").asText()).isEqualTo("Balance: $975");
  }

  @Test
  void aPermissionIsAskedForOnceAndChangingItEndsTheApp() throws Exception {
    tap("deposit");
    assertThat(call("alert", "").get("message").asText()).contains("“Bank”", "Camera");
    call("alert", "`action`:`dismiss`");
    tap("deposit");
    assertThat(stub.did()).endsWith("camera-denied", "camera-denied");

    assertThat(stub.simctl("privacy", "reset", "all", BANK).exit()).isZero();
    assertThat(call("appState", "").get("applicationState").asText()).isEqualTo("notRunning");
    tap("deposit");
    call("alert", "`action`:`accept`");
    assertThat(stub.did()).endsWith("camera-opened");
  }

  @Test
  void simctlCannotDecideOnNotifications() throws Exception {
    assertThat(stub.simctl("privacy", "grant", "notifications", BANK).output())
        .contains("Operation not permitted");
    assertThat(stub.simctl("privacy", "grant", "all", BANK).exit()).isZero();
    tap("tab-settings");
    tap("alerts");
    assertThat(call("alert", "").get("message").asText()).endsWith("Send You Notifications");
  }

  @Test
  void aTapThatCrashesTheAppAnswersOkAndTheNextOneLaunchesItAgain() throws Exception {
    tap("tab-settings");
    tap("export");
    assertThat(send(BANK, "snapshot", "").code()).isEqualTo("APP_NOT_RUNNING");
    assertThat(stub.root.resolve("Library/Logs/DiagnosticReports"))
        .isDirectoryContaining("glob:**/bank-app-*.ips");
    assertThat(send(BANK, "tap", "`x`:5,`y`:5").data().at("/targetActivation/priorState").asInt())
        .isEqualTo(1);
  }

  @Test
  void theDarkAppearanceShowsInAScreenshot() throws Exception {
    assertThat(backgroundColour()).isEqualTo(0xffffff);
    assertThat(stub.simctl("ui", "appearance", "dark").exit()).isZero();
    assertThat(backgroundColour()).isZero();
  }

  @Test
  void aWebLinkOpensSafariAndTheHomeScreenLeadsBack() throws Exception {
    assertThat(stub.simctl("openurl", "https://example.com/terms?x=1").exit()).isZero();
    JsonNode safari = send("com.apple.mobilesafari", "snapshot", "`observeOnly`:true").data();
    assertThat(safari.findValuesAsText("value")).containsExactly("example.com");

    JsonNode home = send("com.apple.springboard", "snapshot", "").data();
    assertThat(home.findValuesAsText("identifier")).containsExactly("Settings", "Safari", "Bank");
    send("com.apple.springboard", "tap", "`selectorKey`:`id`,`selectorValue`:`Bank`").data();
    assertThat(call("appState", "").get("applicationState").asText())
        .isEqualTo("runningForeground");
  }

  private static int backgroundColour() throws IOException {
    String png = call("screenshot", "`inlineScreenshot`:true").get("imageBase64").asText();
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(png)));
    return image.getRGB(5, 400) & 0xffffff;
  }

  private static Wire.Answer send(String app, String command, String fields) throws IOException {
    return stub.post(Stub.request(command, Stub.newId(), fields).replace(Stub.APP, app));
  }

  private static JsonNode call(String command, String fields) throws IOException {
    return send(BANK, command, fields).data();
  }

  private static void tap(String id) throws IOException {
    call("tap", "`selectorKey`:`id`,`selectorValue`:`" + id + "`");
  }

  private static JsonNode node(String id) throws IOException {
    List<JsonNode> found = new ArrayList<>(call("snapshot", "").findParents("identifier"));
    found.removeIf(node -> !node.get("identifier").asText().equals(id));
    assertThat(found).as(id).hasSize(1);
    return found.get(0);
  }
}
