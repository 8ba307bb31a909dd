package dev.truetap.conformance.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubFault.Phase;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.internal.trace.TraceRecorder;
import dev.truetap.webdriver.Purchase;
import dev.truetap.webdriver.WebdriverIo;
import io.appium.java_client.ios.IOSDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.WebDriverException;

/** The real clients buy a latte through a real hub with two nodes, and the shop counts charges. */
class SeleniumGridTest {
  private static final StubFault EVERY_REPLY_DROPPED =
      StubFault.on("mutating", Phase.AFTER_EFFECT, "close").always();

  /** The fourth tap is that on Pay. The runner's log would tell its outcome, so that is lost. */
  private static final StubFault DEATH_IN_THE_PAYMENT =
      StubFault.on("tap", Phase.AFTER_EFFECT, "die").with("skip", 3).with("log", false);

  private static LoopbackFarm farm;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    farm = new LoopbackFarm(folder, null, 2, 1);
    farm.start();
  }

  @AfterAll
  static void stop() throws IOException {
    farm.close();
  }

  @BeforeEach
  void reset() throws IOException {
    injectEverywhere(StubFault.of("clear"), StubFault.of("reset"));
    for (StubSimulator stub : farm.simulators()) {
      Files.write(stub.folder().resolve("effects.jsonl"), new byte[0]);
      Files.write(stub.folder().resolve("fired.jsonl"), new byte[0]);
    }
  }

  /** The hub chooses the simulator. */
  private static void injectEverywhere(StubFault... faults) {
    farm.simulators().forEach(stub -> stub.inject(faults));
  }

  private static void assertOnePurchase() {
    assertThat(farm.simulators().stream().flatMap(stub -> stub.effects().stream()))
        .filteredOn(effect -> effect.kind().equals("app"))
        .extracting(effect -> effect.name() + " " + effect.text())
        .containsExactly("signed-in null", "add-to-cart Latte", "charge 2.50");
  }

  private static void assertRepliesWereDropped(boolean dropped) {
    assertThat(
            farm.simulators().stream()
                .flatMap(stub -> stub.strikes().stream())
                .filter(strike -> "close".equals(strike.action()))
                .count())
        .matches(count -> dropped ? count >= 6 : count == 0);
  }

  @ParameterizedTest(name = "replies dropped: {0}")
  @ValueSource(booleans = {false, true})
  void javaClientPaysOnce(boolean dropped) throws IOException {
    if (dropped) {
      injectEverywhere(EVERY_REPLY_DROPPED);
    }
    try (Purchase purchase = new Purchase(farm.url())) {
      purchase.fillTheCart();
      purchase.pay();
      purchase.assertReceipt();
    }
    assertOnePurchase();
    assertRepliesWereDropped(dropped);
  }

  @Test
  void javaClientIsToldUnknownWhenTheRunnerDiesInTheTapAndCanLook() throws IOException {
    injectEverywhere(DEATH_IN_THE_PAYMENT);
    try (Purchase purchase = new Purchase(farm.url())) {
      purchase.fillTheCart();
      assertThatThrownBy(purchase::pay)
          .isExactlyInstanceOf(WebDriverException.class)
          .hasMessageContaining("dispatched: unknown");
      purchase.assertReceipt();
    }
    assertOnePurchase();
  }

  @Test
  void theLibraryGetsTheSimulatorThatItNamesAndItsKeyHoldsInALaterSession(@TempDir Path home) {
    injectEverywhere(EVERY_REPLY_DROPPED);
    for (StubSimulator stub : farm.simulators()) {
      Truetap client =
          Truetap.builder()
              .home(home)
              .grid(farm.url().toString())
              .target(Target.simulator(stub.udid()));
      for (boolean again : List.of(false, true)) {
        try (Device device = client.open()) {
          assertThat(device.withKey(stub.udid()).find("id=help").tap().replayed()).isEqualTo(again);
        }
        assertThat(stub.count("tap")).isEqualTo(1);
      }
    }
  }

  /** The node's own timeout is longer than this test waits. */
  @Test
  void theSlotOfAClientThatHasGoneIsFreeOnceTheServerEndsItsSession() throws IOException {
    IOSDriver gone =
        new IOSDriver(
            farm.url().toURL(),
            Purchase.options()
                .setPlatformVersion("18.5")
                .setDeviceName("A model that no Mac has")
                .noReset()
                .setNewCommandTimeout(Duration.ofSeconds(1)));
    assertThat(gone.getSessionId()).isNotNull();
    farm.awaitFreeSlots();
  }

  @Test
  void aNewServerFreesTheSlotOfAClientThatQuitWhileNoneWasUp(@TempDir Path home) throws Exception {
    String udid = farm.simulators().get(0).udid();
    Truetap client =
        Truetap.builder().home(home).grid(farm.url().toString()).target(Target.simulator(udid));
    Device lost = client.open();
    assertThat(LoopbackFarm.kill(farm.release(LoopbackFarm.server(0)))).isTrue();
    lost.close();

    farm.startServer(0, "--idle", "4s");
    List<String> said = new CopyOnWriteArrayList<>();
    client.listener(TraceRecorder.progress(said::add, false));
    try (Device next = assertTimeoutPreemptively(Duration.ofMinutes(1), client::open)) {
      next.uptime();
    }
    assertThat(said)
        .anyMatch(line -> line.contains("Waiting for a free simulator with the UDID " + udid));

    // The other tests need the usual idle limit.
    assertThat(LoopbackFarm.kill(farm.release(LoopbackFarm.server(0)))).isTrue();
    farm.startServer(0);
    farm.awaitListening();
  }

  @ParameterizedTest(name = "replies dropped: {0}")
  @ValueSource(booleans = {false, true})
  @EnabledIfSystemProperty(named = WebdriverIo.FOLDER, matches = ".+")
  void webdriverIoPaysOnce(boolean dropped) throws Exception {
    if (dropped) {
      injectEverywhere(EVERY_REPLY_DROPPED);
    }
    assertThat(WebdriverIo.purchase(farm.url(), false)).isEqualTo("clicked; Payment received");
    assertOnePurchase();
    assertRepliesWereDropped(dropped);
  }

  @Test
  @EnabledIfSystemProperty(named = WebdriverIo.FOLDER, matches = ".+")
  void webdriverIoRetriesTheClickThatTheRunnerDiedInAndStillPaysOnce() throws Exception {
    injectEverywhere(DEATH_IN_THE_PAYMENT);
    assertThat(WebdriverIo.purchase(farm.url(), false))
        .contains("dispatched: unknown")
        .endsWith("; Payment received");
    assertOnePurchase();
  }
}
