package dev.truetap.internal.transport;

import static dev.truetap.rig.Programs.PATIENCE;
import static dev.truetap.rig.Programs.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.internal.wire.Outcome;
import dev.truetap.rig.CountingServer;
import dev.truetap.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real curl, behind an xcrun that only drops {@code simctl spawn UDID /usr/bin/curl}. */
class CurlTransportTest extends RouteContract {
  private static final String CURL = "shift 4; exec curl \"$@\"";

  @TempDir Path folder;

  @BeforeEach
  void open() throws IOException {
    xcrun(CURL);
  }

  private void xcrun(String script) throws IOException {
    route = new CurlTransport(Programs.script(folder.resolve("x crun"), script), "UDID", endpoint);
  }

  @Test
  void neitherTheTokenNorTheBodyIsInTheArgumentsOrTheEnvironment() throws IOException {
    Path seen = folder.resolve("seen");
    xcrun("{ printf '%s\\n' \"$@\"; env; } >" + quoted(seen) + "; " + CURL);
    assertThat(route.attempt("{\"text\":\"hunter2\"}".getBytes(UTF_8), PATIENCE))
        .isInstanceOf(Outcome.Replied.class);
    assertThat(new String(Files.readAllBytes(seen), UTF_8))
        .startsWith("simctl\nspawn\nUDID\n/usr/bin/curl\n-q\n")
        .doesNotContain("hunter2", "0123456789abcdef");
  }

  @Test
  void curlsOwnTimeoutAfterTheWriteIsLost() throws IOException {
    server.answer(socket -> {});
    xcrun(CURL + " --max-time 0.5");
    Outcome outcome = attempt();
    assertLost(outcome, Outcome.Loss.TIMED_OUT);
    assertThat(outcome.error()).contains("exit 28");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 18, 26, 28, 52, 55, 56, 137, 149})
  void everyExitButSevenMayFollowAWrite(int status) throws IOException {
    xcrun("shift 4; curl \"$@\" >/dev/null; exit " + status);
    assertThat(attempt()).isInstanceOf(Outcome.Lost.class);
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void curlIsToldToEndByItselfSinceItCanOutliveXcrun() throws IOException {
    Path seen = folder.resolve("seen");
    xcrun("echo \"$@\" >" + quoted(seen));
    route.attempt(BODY, Duration.ofMillis(45_500));
    assertThat(seen).content().contains(" --max-time 45.500 ").containsOnlyOnce("http://");
  }

  @Test
  void aCurlrcCannotTurnRetriesOn() throws IOException {
    Files.writeString(folder.resolve(".curlrc"), "retry = 3\nretry-delay = 1\n");
    xcrun("export CURL_HOME=" + quoted(folder) + "; " + CURL);
    server.answer(CountingServer.http(503, "", ""));
    assertLost(attempt(), Outcome.Loss.STRANGER);
    assertThat(server.requests()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http_proxy", "ALL_PROXY"})
  void aProxyVariableCapturesNothing(String variable) throws Exception {
    try (CountingServer proxy = new CountingServer()) {
      xcrun(
          "unset http_proxy no_proxy NO_PROXY; export "
              + variable
              + "="
              + proxy.url()
              + "; "
              + CURL);
      attempt();
      assertThat(proxy.connections()).isZero();
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aWarningFromSimctlBeforeTheReplyIsSkipped() throws IOException {
    xcrun("echo 'objc[1]: Class X is implemented in both'; " + CURL);
    assertThat(attempt()).isInstanceOf(Outcome.Replied.class);
  }

  @Test
  void anXcrunThatNeverExitsIsLost() throws IOException {
    xcrun("sleep 600");
    assertLost(route.attempt(BODY, Duration.ofMillis(200)), Outcome.Loss.TIMED_OUT);
  }

  @Test
  void aMissingXcrunWritesNothingAndSaysNothingAboutThePort() {
    route = new CurlTransport(folder.resolve("missing"), "UDID", endpoint);
    assertThat(attempt())
        .isInstanceOfSatisfying(
            Outcome.NotWritten.class, outcome -> assertThat(outcome.refused()).isFalse());
  }
}
