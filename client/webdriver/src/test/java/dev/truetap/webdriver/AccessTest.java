package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.truetap.Secret;
import dev.truetap.webdriver.internal.http.Router;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who is let in, what a client may name, and how sessions share the simulators. */
class AccessTest {
  private static final String TOKEN = "t".repeat(32);
  private static final String UNTOUCHED = "`appium:noReset`:true,`appium:autoLaunch`:false";

  @TempDir static Path folder;
  private static StubServer server;

  @BeforeAll
  static void start() throws IOException {
    server = new StubServer(folder, null, 1, options -> with(options, options.address(), null));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static ServerOptions with(
      ServerOptions options, InetSocketAddress address, @Nullable String token) {
    return new ServerOptions(
        options.simulators(),
        address,
        token == null ? null : Secret.of(token),
        List.of("mac-1"),
        options.appFolders(),
        options.idleLimit(),
        Duration.ZERO);
  }

  private static String statusLine(String headers) throws IOException {
    try (Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
      String request =
          "GET /wd/hub/status HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Host: localhost:4723, 200",
    "Host: MAC-1, 200",
    "Host: shop.example:4723, 403",
    "Host: localhost.shop.example, 403",
    "Host: [nothing], 403",
    "Accept: */*, 403",
    "Host: localhost|Host: shop.example, 403",
    "Host: localhost|Origin: null, 403",
    "Host: localhost|Sec-Fetch-Site: cross-site, 403"
  })
  void aWebPageIsRefused(String headers, String status) throws IOException {
    assertThat(statusLine(headers.replace("|", "\r\n"))).endsWith(status);
  }

  @Test
  void anyAddressButLoopbackNeedsALongToken() {
    ServerOptions options = ServerOptions.onLoopback(List.of(), List.of());
    assertThatThrownBy(() -> with(options, new InetSocketAddress(0), null))
        .hasMessageContaining("needs a token");
    assertThatThrownBy(() -> with(options, options.address(), "hunter2"))
        .hasMessageContaining("32 or more")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aTokenComesAsABearerOrAsAPassword() throws IOException {
    try (StubServer guarded =
        new StubServer(folder, null, 1, options -> with(options, options.address(), TOKEN))) {
      WireClient client = guarded.client();
      String basic =
          Base64.getEncoder().encodeToString(("anyone:" + TOKEN).getBytes(StandardCharsets.UTF_8));
      client.get("/status", "Authorization", "Bearer " + TOKEN).ok();
      client.get("/status", "Authorization", "Basic " + basic).ok();
      assertThat(client.askForSession("").status()).isEqualTo(401);
      for (String wrong : List.of("Bearer " + TOKEN + "x", "Basic !", "Bearer", TOKEN)) {
        assertThat(client.get("/status", "Authorization", wrong).status()).isEqualTo(401);
      }
    }
  }

  @Test
  void anAppMustLieInAFolderOfTheServer() throws IOException {
    Path outside = Files.createDirectories(folder.resolve("apps-private/Other.app"));
    Files.createSymbolicLink(folder.resolve("apps/Link.app"), outside);
    for (String app :
        List.of(outside.toString(), "../apps-private/Other.app", "Link.app", "Missing.app")) {
      assertThat(
              server
                  .client()
                  .askForSession("`appium:app`:`" + app + "`")
                  .error("invalid argument", "no"))
          .contains("--app-folder");
    }
    server
        .client()
        .askForSession("`appium:app`:`https://shop.example/Shop.app`")
        .error("unsupported operation", "no");
    try (WireClient driver = server.client().session(UNTOUCHED)) {
      driver.mobile("installApp", "`app`:`" + outside + "`").error("invalid argument", "no");
      driver.post("/url", "{`url`:`FILE://" + outside + "`}").error("invalid argument", "no");
      driver
          .mobile("launchApp", "`environment`:{`DYLD_INSERT_LIBRARIES`:`x`}")
          .error("invalid argument", "no");
      driver.mobile("simctl", "`command`:`spawn`").error("unsupported operation", "no");
      driver.post("/appium/device/pull_file", "{}").error("unsupported operation", "no");
    }
    assertThat(server.stub().effects()).isEmpty();
  }

  @Test
  void aBadBodyIsRefusedWithoutBeingQuoted() {
    WireClient client = server.client();
    assertThat(client.post("/session", "{`text`:\n hunter2}").error("invalid argument", "no"))
        .contains("line 2")
        .doesNotContain("hunter2");
    client.post("/session", "[]").error("invalid argument", "no");
    client.post("/session", "[".repeat(500)).error("invalid argument", "no");
    assertThat(client.post("/session", " ".repeat(Router.MAX_BODY_BYTES + 1)).status())
        .isEqualTo(413);
    client.get("/session").error("unknown method", "no");
    client.get("/").error("unknown command", "no");
    client.askForSession("`platformName`:`Android`").error("session not created", "no");
    client.askForSession("`browserName`:`Safari`").error("unsupported operation", "no");
    client.askForSession("`appium:udid`:`other`").error("session not created", "no");
    assertThat(client.askForSession("`appium:noReset`:3").error("invalid argument", "no"))
        .contains("appium:noReset must be true or false");
  }

  @Test
  void aSimulatorHasOneSessionUntilThatQuitsOrIsIdle() {
    WireClient client = server.client();
    try (WireClient first = client.session(UNTOUCHED)) {
      assertThat(client.get("/status").ok().path("ready").asBoolean()).isFalse();
      client.askForSession(UNTOUCHED).error("session not created", "no");
      first.get("/context").ok();
    }
    WireClient idle = client.session(UNTOUCHED + ",`appium:options`:{`newCommandTimeout`:0.1}");
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> client.get("/status").ok().path("ready").asBoolean());
    assertThat(idle.get("/context").error("invalid session id", "no"))
        .contains("newCommandTimeout");
    client.session(UNTOUCHED).close();
  }
}
