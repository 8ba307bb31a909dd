package dev.truetap.conformance.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Attempt;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.InstalledApp;
import dev.truetap.Locator;
import dev.truetap.Node;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.SelectorKey;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.conformance.grid.LossyHub.Mishap;
import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.trace.TraceFile;
import dev.truetap.webdriver.internal.WebDriverServer;
import dev.truetap.webdriver.internal.session.ServedSimulator;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library on a simulator behind {@code truetap serve}, through a hub that loses things. */
class GridClientTest {
  @TempDir static Path mac;
  private static StubSimulator stub;
  private static WebDriverServer server;
  private static LossyHub hub;

  @TempDir Path home;
  private long tapsBefore;

  @BeforeAll
  static void start() throws IOException {
    stub = StubSimulator.in(mac.resolve("stub"));
    server = serve();
    hub = new LossyHub(server.url());
  }

  private static Truetap local() {
    return Truetap.builder().home(mac.resolve("home")).target(stub.target());
  }

  private static WebDriverServer serve() throws IOException {
    return WebDriverServer.start(
        ServerOptions.onLoopback(
            List.of(ServedSimulator.of("stub", local().keepRunning(true))), List.of()));
  }

  @BeforeEach
  void reset() {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
    tapsBefore += taps();
  }

  @AfterAll
  static void stop() {
    hub.close();
    server.close();
    try (Device last = local().open()) {
      last.uptime();
    }
  }

  private Truetap client() {
    return Truetap.builder().home(home).grid(hub.url());
  }

  private long taps() {
    return stub.effects().stream()
            .filter(one -> one.kind().equals("tap") && "help".equals(one.name()))
            .count()
        - tapsBefore;
  }

  private static TruetapException failure(Runnable call) {
    return catchThrowableOfType(TruetapException.class, call::run);
  }

  @Test
  void readsAndErrorsComeBackAsTheyAreOnTheMacAndSoDoesTheTrace() throws IOException {
    Path trace = home.resolve("calls.trace");
    try (Device device = client().trace(trace).open()) {
      stub.inject(StubFault.on("type", StubFault.Phase.AFTER_EFFECT, "close"));
      Receipt typed = device.find("id=password").fill(Secret.of("correct horse"));

      assertThat(typed.attempts())
          .extracting(Attempt::command)
          .containsSubsequence("type", "status");
      assertThat(device.find("type=Button").all()).extracting(Node::identifier).contains("help");
      assertThat(device.outline().text()).contains("id=email");
      assertThat(device.query(SelectorKey.ID, "nothing")).isEmpty();
      assertThat(device.query(SelectorKey.ID, "help")).isPresent();
      assertThat(device.screenshot()).startsWith(new byte[] {(byte) 0x89, 'P', 'N', 'G'});
      assertThat(device.uptime()).isPositive();
      assertThat(device.apps()).extracting(InstalledApp::bundleId).contains("dev.truetap.shop");
      assertThat(device.crashReports(Instant.now())).isEmpty();
      assertThat(failure(device.find("type=Button")::tap).code()).isEqualTo("AMBIGUOUS_MATCH");
    }
    assertThat(TraceFile.read(trace).calls().get(0).element().toString()).contains("password");
    assertThat(trace)
        .content()
        .contains("AGENT_DEVICE_RUNNER", "Continue as guest")
        .doesNotContain("correct horse");
  }

  @Test
  void aLostReplyOrARepeatedRequestIsOneTapThatSucceeds() {
    try (Device device = client().open()) {
      for (Mishap mishap : List.of(Mishap.REPLY_LOST, Mishap.REPEATED)) {
        hub.suffer(mishap);
        assertThat(device.find("id=help").tap().dispatched()).isEqualTo(Dispatched.YES);
      }
    }
    assertThat(taps()).isEqualTo(2);
  }

  @Test
  void aRequestThatWasAnsweredNoCannotLandLate() throws Exception {
    try (Device device = client().open()) {
      hub.suffer(Mishap.REQUEST_LOST);
      assertThat(failure(device.withKey("k").find("id=help")::tap).dispatched())
          .isEqualTo(Dispatched.NO);

      assertThat(hub.deliverLate()).contains("grid.not-performed");
      assertThat(taps()).isZero();
      device.withKey("k").find("id=help").tap();
      hub.deliverLate();
    }
    assertThat(taps()).isOne();
  }

  @Test
  void aKeyInDoubtIsSettledByTheNextServerButNotByAnotherLedger() throws IOException {
    try (Device device = client().open()) {
      device.uptime();
      hub.suffer(Mishap.OUTAGE);
      Locator help = device.withKey("k").withTimeout(Duration.ofSeconds(3)).find("id=help");
      assertThat(failure(help::tap).dispatched()).isEqualTo(Dispatched.UNKNOWN);

      Path ledger = mac.resolve("home/ledger");
      Files.move(ledger, mac.resolve("aside"));
      restartServer();
      assertThat(failure(help::tap).dispatched()).isEqualTo(Dispatched.UNKNOWN);
      Folders.delete(ledger);
      Files.move(mac.resolve("aside"), ledger);
      restartServer();
    }
    try (Device later = client().open()) {
      assertThat(later.withKey("k").find("id=help").tap().replayed()).isTrue();
    }
    assertThat(taps()).isOne();
  }

  private static void restartServer() throws IOException {
    server.close();
    server = serve();
    hub.recover(server.url());
  }

  @Test
  void anAppIsUploadedOnceAndAVideoComesBack() throws IOException {
    Path bundle = Files.createDirectories(home.resolve("Counter.app"));
    Files.copy(Path.of("../../fixtures/apps/counter.json"), bundle.resolve("app.json"));
    byte[] noise = new byte[1_200_000];
    new Random(1).nextBytes(noise);
    Files.write(bundle.resolve("assets"), noise);
    try (Device device = client().open()) {
      int apps = device.apps().size();
      long before = hub.requests("upload");
      device.install(bundle);
      device.install(bundle);
      device.startVideo(home.resolve("one.mp4"));
      device.stopVideo();
      device.startVideo(home.resolve("two.mp4"));

      // Each install asks; only the first sends three pieces and their end.
      assertThat(hub.requests("upload") - before).isEqualTo(6);
      assertThat(device.apps()).hasSize(apps + 1);
    }
    assertThat(home.resolve("one.mp4")).isNotEmptyFile();
    assertThat(home.resolve("two.mp4")).isNotEmptyFile();
  }

  @Test
  void aClientChoosesNoFileOfTheMac() throws Exception {
    try (Device device = client().open()) {
      assertThat(failure(() -> device.raw("recordStart", "{}")))
          .hasMessageContaining("no raw command");
      assertThat(failure(() -> device.openUrl("FILE:///etc"))).hasMessageContaining("file: URL");
      assertThat(failure(() -> device.launch(List.of(), Map.of("DYLD_X", "y"))))
          .hasMessageContaining("DYLD_");
    }
    String session =
        "session/"
            + post(
                    "session",
                    Map.of(
                        "capabilities",
                        Map.of(
                            "alwaysMatch",
                            Map.of("appium:autoLaunch", false, "appium:noReset", true))))
                .path("sessionId")
                .asText();
    try {
      assertThat(
              post(
                      session + "/truetap/run",
                      Map.of(
                          "number",
                          1,
                          "name",
                          "install",
                          "arguments",
                          Map.of("bundle", mac.toString()),
                          "timeout",
                          "PT9S",
                          "traced",
                          false))
                  .toString())
          .contains("never by a path");

      ByteArrayOutputStream archive = new ByteArrayOutputStream();
      try (ZipOutputStream zip = new ZipOutputStream(archive)) {
        zip.putNextEntry(new ZipEntry("../../escaped"));
      }
      String digest =
          HexFormat.of()
              .formatHex(MessageDigest.getInstance("SHA-256").digest(archive.toByteArray()));
      post(
          session + "/truetap/upload",
          Map.of("digest", digest, "offset", 0, "bytes", archive.toByteArray()));
      assertThat(
              post(
                      session + "/truetap/upload",
                      Map.of("digest", digest, "offset", archive.size(), "bytes", ""))
                  .toString())
          .contains("outside its folder");
      assertThat(mac.resolve("home/incoming/escaped")).doesNotExist();
    } finally {
      HttpClient.newHttpClient()
          .send(
              HttpRequest.newBuilder(server.url().resolve("/" + session)).DELETE().build(),
              HttpResponse.BodyHandlers.discarding());
    }
  }

  private static JsonNode post(String path, Object body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(server.url().resolve("/" + path))
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)))
            .build();
    return Json.tree(
            HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofByteArray())
                .body())
        .path("value");
  }

  @Test
  void aPasswordInTheUrlIsRefusedWithoutBeingShown() {
    assertThat(failure(() -> client().grid("http://ada:hunter2@127.0.0.1:1").open()))
        .hasMessageContaining("TRUETAP_GRID_PASSWORD")
        .hasMessageNotContaining("hunter2");
  }
}
