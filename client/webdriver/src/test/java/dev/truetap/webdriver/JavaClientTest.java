package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.appium.java_client.AppiumBy;
import io.appium.java_client.appmanagement.ApplicationState;
import io.appium.java_client.ios.IOSDriver;
import io.appium.java_client.ios.options.XCUITestOptions;
import io.appium.java_client.ios.options.wda.ProcessArguments;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.ElementClickInterceptedException;
import org.openqa.selenium.InvalidElementStateException;
import org.openqa.selenium.InvalidSelectorException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoAlertPresentException;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.ScreenOrientation;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.UnsupportedCommandException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.MoveTargetOutOfBoundsException;
import org.openqa.selenium.interactions.Pause;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;

/** The commands as java-client sends them, judged by what the stub's shop and bank did. */
class JavaClientTest {
  private static final String SHOP = "dev.truetap.shop";
  private static final String BANK = "dev.truetap.bank";

  @TempDir static Path folder;
  private static StubServer server;
  private IOSDriver driver;

  @BeforeAll
  static void start() throws IOException {
    server = new StubServer(folder);
    Path bundle = Files.createDirectories(folder.resolve("apps/Bank.app"));
    Files.copy(
        Path.of(System.getProperty("truetap.checkout"), "fixtures/apps/bank.json"),
        bundle.resolve("app.json"));
    Files.writeString(bundle.resolve("Info.plist"), "{ CFBundleIdentifier = \"" + BANK + "\"; }");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void quit() {
    driver.quit();
  }

  private void open(XCUITestOptions options) throws IOException {
    driver = new IOSDriver(server.url().toURL(), options);
    forgetEffects();
  }

  private void openShop() throws IOException {
    server.reset();
    open(Purchase.options().noReset());
  }

  private void openBank(XCUITestOptions options) throws IOException {
    open(
        options
            .setApp("Bank.app")
            .setProcessArguments(
                new ProcessArguments(List.of("-demo", "YES"), Map.of("BANK_SERVER", "staging"))));
  }

  private static void forgetEffects() throws IOException {
    Files.write(server.stub().folder().resolve("effects.jsonl"), new byte[0]);
  }

  private WebElement find(String name) {
    return driver.findElement(AppiumBy.accessibilityId(name));
  }

  private Object mobile(String command, Map<String, Object> arguments) {
    return driver.executeScript("mobile: " + command, arguments);
  }

  private static List<String> effects(String kind) {
    return server.stub().effects().stream()
        .filter(effect -> effect.kind().equals(kind))
        .map(effect -> effect.name() + (effect.text() == null ? "" : " " + effect.text()))
        .toList();
  }

  @Test
  void readsAndTypes() throws IOException {
    openShop();
    WebElement email = find("email");
    assertThat(email.getText()).isEqualTo("Email");
    assertThat(email.getTagName()).isEqualTo("XCUIElementTypeTextField");
    assertThat(email.getRect()).isEqualTo(new Rectangle(20, 200, 44, 350));
    assertThat(find("sign-in").isEnabled()).isFalse();
    email.sendKeys("adx", Keys.BACK_SPACE);
    email.sendKeys("a");
    new Actions(driver).sendKeys("@é").perform();
    assertThat(email.getAttribute("value")).isEqualTo("ada@é");
    assertThat(email.getAttribute("label")).isNull();
    assertThat(driver.switchTo().activeElement()).isEqualTo(email);
    assertThat(driver.isKeyboardShown()).isTrue();
    assertThat(driver.manage().window().getSize().getHeight()).isEqualTo(844);
    assertThat(find("terms").isDisplayed()).isFalse();
    assertThatThrownBy(() -> find("terms").click())
        .isInstanceOf(ElementClickInterceptedException.class);
    assertThatThrownBy(() -> find("help").sendKeys("hunter2"))
        .isInstanceOf(InvalidElementStateException.class);
    assertThatThrownBy(() -> email.sendKeys(Keys.F1))
        .isInstanceOf(UnsupportedCommandException.class);
    email.sendKeys(Keys.ENTER);
    assertThat(effects("type")).last().isEqualTo("email \n");
    email.clear();
    assertThat(driver.getPageSource())
        .contains("<AppiumAUT>", "name=\"email\" placeholderValue=\"Email\"", "value=\"Email\"");
    assertThat(
            ImageIO.read(new ByteArrayInputStream(email.getScreenshotAs(OutputType.BYTES)))
                .getWidth())
        .isEqualTo(350);
    assertThat(effects("tap")).isEmpty();

    assertThatThrownBy(() -> find("nothing"))
        .isInstanceOf(NoSuchElementException.class)
        .hasMessageContaining("dispatched: no");
    assertThatThrownBy(() -> driver.findElements(AppiumBy.iOSNsPredicateString("name = ")))
        .isInstanceOf(InvalidSelectorException.class)
        .hasMessageContaining("column 8");
    assertThat(driver.getContextHandles()).containsExactly("NATIVE_APP");
    assertThatThrownBy(() -> driver.context("WEBVIEW_1")).hasMessageContaining("web view");
    assertThatThrownBy(() -> driver.executeScript("return 1"))
        .isInstanceOf(UnsupportedCommandException.class);
  }

  @Test
  void anElementIsFollowedAsItMovesOrIsRelabelledAndIsStaleOnceItHasGone() throws IOException {
    openShop();
    WebElement guest = find("guest");
    guest.click();
    WebElement cart = find("cart");
    WebElement espresso = find("product-1");
    find("refresh").click();
    espresso.click();
    assertThat(cart.getText()).isEqualTo("Cart (1)");
    WebElement teapot = find("product-30");
    assertThat(teapot.isDisplayed()).isFalse();
    assertThat(teapot.getRect().getY()).isEqualTo(140 + 30 * 60);
    teapot.click();
    cart.click();
    assertThatThrownBy(guest::click).isInstanceOf(StaleElementReferenceException.class);
    assertThatThrownBy(teapot::getText).isInstanceOf(StaleElementReferenceException.class);
    assertThat(effects("app")).containsExactly("add-to-cart Espresso", "add-to-cart Teapot");
    driver.navigate().back();
    assertThat(driver.findElements(AppiumBy.id("products"))).hasSize(1);
  }

  @Test
  void aButtonOfARowStaysWithItsRow() throws IOException {
    openBank(new XCUITestOptions());
    find("tab-payees").click();
    driver
        .findElement(AppiumBy.iOSClassChain("**/XCUIElementTypeCell[$label == 'Account 38'$]"))
        .findElement(AppiumBy.accessibilityId("pay-payee"))
        .click();
    find("schedule").clear();
    find("schedule").sendKeys("Monthly");
    find("amount").sendKeys("25");
    assertThatThrownBy(() -> driver.switchTo().alert()).isInstanceOf(NoAlertPresentException.class);
    find("send").click();
    assertThat(mobile("alert", Map.of("action", "getButtons")))
        .isEqualTo(List.of("Cancel", "Send"));
    driver.switchTo().alert().dismiss();
    find("send").click();
    driver.switchTo().alert().accept();
    assertThat(effects("app")).containsExactly("payment 25 to Alex Kim (38), Monthly");
  }

  @Test
  void aWrapperThatTheUsualSnapshotLeavesOutCanBeClicked() throws IOException {
    Path bundle = Files.createDirectories(folder.resolve("apps/Bare.app"));
    Files.writeString(
        bundle.resolve("app.json"),
        """
        {"version": 2, "bundleId": "dev.truetap.bare", "screens": {"main": {"title": "Bare", "elements": [
          {"type": "Other", "rect": [20, 300, 50, 50], "onTap": [{"effect": "left"}]},
          {"type": "Other", "rect": [90, 300, 50, 50], "onTap": [{"effect": "right"}]}]}}}
        """);
    open(
        new XCUITestOptions()
            .setApp(bundle.toString())
            .setBundleId("dev.truetap.bare")
            .fullReset());
    driver.findElement(AppiumBy.xpath("//XCUIElementTypeOther[@x=90]")).click();
    assertThat(effects("app")).containsExactly("right");
    driver.quit();
    assertThat(server.stub().count("uninstall")).isOne();
  }

  @Test
  void chainsOfActionsBecomeGestures() throws IOException {
    openShop();
    WebElement help = find("help");
    new Actions(driver).doubleClick(help).perform();
    new Actions(driver).clickAndHold(help).pause(Duration.ofMillis(500)).release().perform();
    assertThatThrownBy(() -> new Actions(driver).click(help).clickAndHold(help).perform())
        .isInstanceOf(UnsupportedCommandException.class);
    assertThatThrownBy(
            () -> new Actions(driver).click(help).moveToLocation(900, 5).click().perform())
        .isInstanceOf(MoveTargetOutOfBoundsException.class);
    new Actions(driver).moveToLocation(195, 425).click().perform();
    assertThat(server.stub().effects())
        .extracting(effect -> effect.kind() + " " + effect.name())
        .containsExactly("doubleTap help", "longPress help", "tap guest");

    WebElement mocha = find("product-4");
    int before = mocha.getRect().getY();
    PointerInput finger = new PointerInput(PointerInput.Kind.TOUCH, "finger");
    driver.perform(
        List.of(
            new Sequence(finger, 1)
                .addAction(
                    finger.createPointerMove(
                        Duration.ZERO, PointerInput.Origin.viewport(), 195, 600))
                .addAction(finger.createPointerDown(0))
                .addAction(new Pause(finger, Duration.ofMillis(50)))
                .addAction(
                    finger.createPointerMove(
                        Duration.ofMillis(100), PointerInput.Origin.viewport(), 195, 500))
                .addAction(finger.createPointerUp(0))));
    assertThat(mocha.getRect().getY()).isEqualTo(before - 100);
    mobile("scroll", Map.of("direction", "down", "element", find("products")));
    assertThat(mocha.isDisplayed()).isFalse();
    mobile("swipe", Map.of("direction", "down"));
    assertThat(mocha.isDisplayed()).isTrue();
    mobile("scroll", Map.of("predicateString", "label == 'Mug'"));
    assertThat(find("Mug").isDisplayed()).isTrue();
    mobile("scrollToElement", Map.of("elementId", mocha));
    mobile("tap", Map.of("element", mocha, "x", 5, "y", 30));
    assertThat(effects("app")).containsExactly("add-to-cart Mocha");
  }

  @Test
  void theResetOptionsDecideWhatTheAppRemembers() throws IOException {
    openShop();
    find("email").sendKeys("a");
    find("password").sendKeys("b");
    find("sign-in").click();
    driver.quit();
    open(Purchase.options().noReset().setForceAppLaunch(true));
    assertThat(driver.findElements(AppiumBy.id("cart"))).hasSize(1);
    driver.quit();
    open(Purchase.options());
    assertThat(driver.findElements(AppiumBy.id("cart"))).isEmpty();
  }

  @Test
  void appsAreStartedAndEnded() throws IOException {
    openShop();
    driver.activateApp("com.apple.Preferences");
    assertThat(find("General").isDisplayed()).isTrue();
    assertThat(driver.queryAppState(SHOP)).isNotEqualTo(ApplicationState.RUNNING_IN_FOREGROUND);
    assertThat(driver.terminateApp("com.apple.Preferences")).isTrue();
    driver.runAppInBackground(Duration.ofMillis(1));
    assertThat(mobile("activeAppInfo", Map.of())).isEqualTo(Map.of("bundleId", SHOP));
    driver.get("shop://cart");
    assertThat(find("total").getText()).startsWith("Total (0)");
    driver.rotate(ScreenOrientation.LANDSCAPE);
    assertThat(driver.getOrientation()).isEqualTo(ScreenOrientation.LANDSCAPE);
    driver.rotate(ScreenOrientation.PORTRAIT);
    driver.terminateApp(SHOP);
    assertThat(driver.queryAppState(SHOP)).isEqualTo(ApplicationState.NOT_RUNNING);
    assertThatThrownBy(() -> find("total"))
        .isInstanceOf(NoSuchElementException.class)
        .hasMessageContaining("not running");
    assertThat(driver.isAppInstalled("com.example.none")).isFalse();
  }

  @Test
  void theSimulatorIsSetUpAndItsPromptsAreAnswered() throws IOException {
    openBank(new XCUITestOptions().autoAcceptAlerts());
    mobile("pinch", Map.of("element", find("statement"), "scale", 2));
    mobile(
        "pushNotification",
        Map.of("bundleId", BANK, "payload", Map.of("aps", Map.of("alert", "Paid"))));
    assertThat(find("notice").getText()).contains("Paid");
    driver.setClipboardText("Zoë");
    assertThat(driver.getClipboardText()).isEqualTo("Zoë");
    mobile("setAppearance", Map.of("style", "dark"));
    mobile("setSimulatedLocation", Map.of("latitude", 48.5, "longitude", 2.25));
    find("tab-cards").click();
    find("limit").sendKeys("0.75");
    assertThat(find("limit").getText()).isEqualTo("75%");
    find("tab-settings").click();
    assertThat(driver.getPageSource()).contains("staging", "Theme: dark", "48.5");
    find("tab-accounts").click();
    find("deposit").click();
    assertThat(driver.findElements(AppiumBy.className("Alert"))).isEmpty();
    mobile("setPermission", Map.of("bundleId", BANK, "access", Map.of("photos", "no")));
    assertThat(effects("app"))
        .contains("camera-opened")
        .anyMatch(effect -> effect.startsWith("zoom 2"));
    assertThat(effects("privacy")).singleElement().asString().contains("revoke photos");
  }
}
