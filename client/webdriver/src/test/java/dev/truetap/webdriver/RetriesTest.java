package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubFault;
import dev.truetap.StubFault.Phase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One request arrives several times, as it does through WebdriverIO and Grid. */
class RetriesTest {
  private static final String KEY = "X-Idempotency-Key";
  private static final String KEEP = "`appium:noReset`:true";
  private static final StubFault DOUBT =
      StubFault.on("tap", Phase.AFTER_EFFECT, "error").with("code", "XCTEST_RECORDED_FAILURE_2");

  private static StubServer server;
  private WireClient driver;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    server = new StubServer(folder);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void open() throws IOException {
    server.reset();
    driver = server.client().session(KEEP);
  }

  @AfterEach
  void close() {
    driver.close();
  }

  private static int taps() {
    return server.stub().count("tap");
  }

  @Test
  void aRequestThatFollowsItsOwnUnknownGetsItAgainUntilAnotherComesBetween() {
    String help = driver.find("help");
    server.stub().inject(DOUBT);
    String first = driver.click(help).error("unknown error", "unknown");
    for (int retry = 0; retry < 11; retry++) {
      assertThat(driver.click(help).error("unknown error", "unknown")).isEqualTo(first);
    }
    assertThat(taps()).isOne();

    driver.get("/source").ok();
    driver.click(help).ok();
    driver.click(help).ok();
    assertThat(taps()).isEqualTo(3);
  }

  @Test
  void aRequestThatFollowsItsOwnNoIsTriedAfresh() {
    String help = driver.find("help");
    server
        .stub()
        .inject(StubFault.on("tap", Phase.BEFORE_ACCEPT, "error").with("code", "INVALID_ARGS"));
    assertThat(driver.click(help).value().at("/data/dispatched").asText()).isEqualTo("no");
    driver.click(help).ok();
    assertThat(taps()).isOne();
  }

  @Test
  void aChainThatFailsAfterItsFirstTapSaysYesAndIsNeverCalledStale() {
    String tap = "{`type`:`pointerDown`},{`type`:`pointerUp`}";
    String guest = driver.find("guest").replace("/element/", "");
    String help = driver.find("help").replace("/element/", "");
    String chain =
        "{`actions`:[{`type`:`pointer`,`actions`:[{`type`:`pointerMove`,`origin`:{`ELEMENT`:`%s`}},%s,{`type`:`pointerMove`,`origin`:{`ELEMENT`:`%s`}},%s]}]}"
            .formatted(guest, tap, help, tap);
    assertThat(driver.post("/actions", chain).error("unknown error", "yes")).contains("is gone");
    driver.post("/actions", chain).error("unknown error", "yes");
    assertThat(taps()).isOne();
  }

  @Test
  void aKeyGivesItsFirstOutcomeEvenInALaterSessionAndToNoOtherClick() {
    String guest = driver.find("guest");
    driver.click(guest, KEY, "enter").ok();
    driver.click(guest).error("stale element reference", "no");
    driver.click(guest, KEY, "enter").ok();
    driver.close();

    driver = server.client().session(KEEP);
    driver.click(guest, KEY, "enter").ok();
    assertThat(driver.click(driver.find("cart"), KEY, "enter").value().at("/data/row").asText())
        .isEqualTo("ledger.key-reused");
    driver.post("/alert/accept", "{}", KEY, "enter").error("unknown error", "yes");
    assertThat(taps()).isOne();
  }

  @Test
  void aKeyThatEndedUnknownIsNotSentAgainWhateverComesBetween() {
    String help = driver.find("help");
    server.stub().inject(DOUBT);
    driver.click(help, KEY, "doubtful").error("unknown error", "unknown");
    driver.get("/source").ok();
    driver.click(help, KEY, "doubtful").error("unknown error", "unknown");
    assertThat(taps()).isOne();
  }

  @Test
  void aClickInASessionThatTheServerNeverHadMayBeARetryOfOneThatHappened() {
    driver.click(driver.find("help"), KEY, "before the crash").ok();
    WireClient lost = new WireClient(server.url() + "/session/lost");
    lost.get("/source").error("invalid session id", "no");
    lost.click("/element/e").error("invalid session id", "unknown");
    lost.click("/element/e", KEY, "never used").error("invalid session id", "no");
    lost.click("/element/e", KEY, "before the crash").error("invalid session id", "yes");
  }

  @Test
  void aNewSessionWithAKeyIsMadeOnce() {
    driver.close();
    String first = server.client().askForSession(KEEP, KEY, "s").ok().path("sessionId").asText();
    driver = new WireClient(server.url() + "/session/" + first);
    assertThat(server.client().askForSession(KEEP, KEY, "s").ok().path("sessionId").asText())
        .isEqualTo(first);
  }
}
