package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.StubFault;
import dev.truetap.StubFault.Phase;
import io.appium.java_client.AppiumClientConfig;
import io.appium.java_client.ios.IOSDriver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.remote.http.Filter;

/** The real clients buy a latte, and the stub's shop counts the charges. */
class PurchaseTest {
  private static final StubFault EVERY_REPLY_DROPPED =
      StubFault.on("mutating", Phase.AFTER_EFFECT, "close").always();

  /**
   * The fourth tap is that on Pay. The runner's log would tell its outcome, so that is lost too.
   */
  private static final StubFault DEATH_IN_THE_PAYMENT =
      StubFault.on("tap", Phase.AFTER_EFFECT, "die").with("skip", 3).with("log", false);

  private static StubServer server;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    server = new StubServer(folder);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void reset() throws IOException {
    server.reset();
  }

  private static void assertOnePurchase() {
    assertThat(server.stub().effects())
        .filteredOn(effect -> effect.kind().equals("app"))
        .extracting(effect -> effect.name() + " " + effect.text())
        .containsExactly("signed-in null", "add-to-cart Latte", "charge 2.50");
  }

  @ParameterizedTest(name = "replies dropped: {0}")
  @ValueSource(booleans = {false, true})
  void javaClientPaysOnce(boolean dropped) throws IOException {
    int strikes = server.stub().strikes().size();
    if (dropped) {
      server.stub().inject(EVERY_REPLY_DROPPED);
    }
    try (Purchase purchase = new Purchase(server.url())) {
      purchase.fillTheCart();
      purchase.pay();
      purchase.assertReceipt();
    }
    assertOnePurchase();
    assertThat(
            server.stub().strikes().stream()
                .skip(strikes)
                .filter(it -> "close".equals(it.action()))
                .count())
        .matches(count -> dropped ? count >= 6 : count == 0);
  }

  @Test
  void javaClientIsToldUnknownWhenTheRunnerDiesInTheTapAndCanLook() throws IOException {
    server.stub().inject(DEATH_IN_THE_PAYMENT);
    try (Purchase purchase = new Purchase(server.url())) {
      purchase.fillTheCart();
      assertThatThrownBy(purchase::pay)
          .isExactlyInstanceOf(WebDriverException.class)
          .hasMessageContaining("dispatched: unknown");
      purchase.assertReceipt();
    }
    assertOnePurchase();
  }

  @Test
  void javaClientWithKeysPaysOnceThoughEveryRequestArrivesTwice() throws IOException {
    Filter keys =
        next ->
            request ->
                next.execute(request.setHeader("X-Idempotency-Key", UUID.randomUUID().toString()));
    Filter twice =
        next ->
            request -> {
              next.execute(request);
              return next.execute(request);
            };
    AppiumClientConfig config =
        AppiumClientConfig.defaultConfig()
            .baseUrl(server.url().toURL())
            .withFilter(keys.andThen(twice));
    try (Purchase purchase = new Purchase(new IOSDriver(config, Purchase.options()))) {
      purchase.fillTheCart();
      purchase.pay();
      purchase.assertReceipt();
    }
    assertOnePurchase();
  }

  @ParameterizedTest(name = "replies dropped: {0}")
  @ValueSource(booleans = {false, true})
  @EnabledIfSystemProperty(named = WebdriverIo.FOLDER, matches = ".+")
  void webdriverIoPaysOnce(boolean dropped) throws Exception {
    if (dropped) {
      server.stub().inject(EVERY_REPLY_DROPPED);
    }
    assertThat(WebdriverIo.purchase(server.url(), false)).isEqualTo("clicked; Payment received");
    assertOnePurchase();
  }

  @ParameterizedTest(name = "keys: {0}")
  @ValueSource(booleans = {false, true})
  @EnabledIfSystemProperty(named = WebdriverIo.FOLDER, matches = ".+")
  void webdriverIoRetriesTheClickThatTheRunnerDiedInAndStillPaysOnce(boolean keys)
      throws Exception {
    server.stub().inject(DEATH_IN_THE_PAYMENT);
    assertThat(WebdriverIo.purchase(server.url(), keys))
        .contains("dispatched: unknown")
        .endsWith("; Payment received");
    assertOnePurchase();
  }
}
