package dev.truetap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.internal.io.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeTest {
  private static final String TOKEN = "0123456789abcdef".repeat(2);

  @TempDir Path home;

  private static JsonNode post(String url, String json, String key) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .headers("Authorization", "Bearer " + TOKEN, "X-Idempotency-Key", key)
            .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
            .build();
    return Json.tree(
            HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofByteArray())
                .body())
        .path("value");
  }

  @Test
  void neitherTypedTextNorTheTokenReachesALogOrTheLedger() throws Exception {
    CliProcess cli = new CliProcess(home);
    ProcessBuilder serve = cli.process("--stub", "--json", "--verbose", "serve", "--port", "0");
    serve.command().add(1, "-Dorg.slf4j.simpleLogger.defaultLogLevel=trace");
    serve.environment().put("TRUETAP_SERVE_TOKEN", TOKEN);
    Process server = serve.redirectError(home.resolve("stderr").toFile()).start();
    try {
      String url =
          Json.tree(server.inputReader(UTF_8).readLine().getBytes(UTF_8)).at("/data/url").asText();
      assertThat(url).startsWith("http://127.0.0.1:");
      JsonNode created =
          post(url + "/session", "{'capabilities':{'alwaysMatch':{'appium:noReset':true}}}", "a");
      String session = url + "/session/" + created.path("sessionId").asText();
      JsonNode field = post(session + "/element", "{'using':'id','value':'password'}", "b");
      String keys = session + "/element/" + field.path("ELEMENT").asText() + "/value";
      StubSimulator stub = StubSimulator.in(home.resolve("stub"));
      assertThat(post(keys, "{'text':'hunter2'}", "c").isNull()).isTrue();
      stub.inject(StubFault.on("type", StubFault.Phase.AFTER_EFFECT, "unconfirmed"));
      assertThat(post(keys, "{'text':'hunter2'}", "d").toString())
          .contains("dispatched: yes")
          .doesNotContain("hunter2");
      assertThat(stub.count("type")).isEqualTo(2);
    } finally {
      server.destroy();
      server.waitFor();
      CliProcess.finish(cli.process("--stub", "close"), "");
    }
    assertThat(home.resolve("stderr")).content().contains("/value", "dispatched: yes");
    try (Stream<Path> files = Files.walk(home)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(
              file ->
                  assertThat(new String(Files.readAllBytes(file), UTF_8))
                      .as(file.toString())
                      .doesNotContain("hunter2", TOKEN));
    }
  }

  @Test
  void gridConfigGivesEachSimulatorOneSlotAndKeepsTheServerOnLoopback() {
    List<StubSimulator> stubs = StubSimulator.in(home.resolve("stub"), null, 2);
    CliProcess cli = new CliProcess(home);
    assertThat(
            cli.call("--stub", "grid", "config", "--hub", "hub.test", "--host", "mac.test")
                .ok()
                .out())
        .contains("host = \"mac.test\"", "\"tcp://hub.test:4442\"", "max-sessions = 2")
        .contains("url = \"http://127.0.0.1:4723\"", "--node http://mac.test:5555")
        .doesNotContain("status-endpoint =")
        .containsOnlyOnce(stubs.get(0).udid())
        .containsOnlyOnce(stubs.get(1).udid());
  }

  @ParameterizedTest
  @CsvSource({
    "--hub, hub.test, Give this Mac's address as --host",
    "--hub, http://hub.test:4444, with no scheme or port",
    "--host, 0.0.0.0, one host's name",
    "--host, a\"b, one host's name",
    "--port, 0, from 1 to 65535",
    "--port, 4723, must differ",
    "--publish-port, 4443, must differ",
    "--port, 4442, the ports of its event bus"
  })
  void gridConfigRefusesWhatCannotWork(String option, String value, String cause) {
    assertThat(new CliProcess(home).call("--stub", "grid", "config", option, value).exits(2).err())
        .contains(cause);
  }

  @Test
  void otherCommandsLoadNothingOfTheServer() {
    ProcessBuilder help = new CliProcess(home).process("--help");
    help.command().add(1, "-verbose:class");
    assertThat(CliProcess.finish(help, "").ok().out())
        .contains("ServeCommand ")
        .doesNotContain("] dev.truetap.webdriver.", "httpserver");
  }
}
