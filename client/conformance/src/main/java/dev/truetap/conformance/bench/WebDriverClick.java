package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Device;
import dev.truetap.Locator;
import dev.truetap.StubSimulator;
import dev.truetap.internal.io.Json;
import dev.truetap.webdriver.internal.WebDriverServer;
import dev.truetap.webdriver.internal.session.ElementIds;
import dev.truetap.webdriver.internal.session.ServedSimulator;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.IOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** A click through the WebDriver server, and the library's tap on the same button. */
final class WebDriverClick implements Measurement {
  private final OkHttpClient http =
      new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).readTimeout(Duration.ofMinutes(3)).build();

  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    StubSimulator served = setup.simulator();
    StubSimulator direct = setup.simulator();
    int warmUp = setup.size(0, 3000);
    int measured = setup.size(1, 3000);
    List<ServedSimulator> pool = List.of(ServedSimulator.of("", setup.builder(served)));
    try (WebDriverServer server = WebDriverServer.start(ServerOptions.onLoopback(pool, List.of()));
        Device device = setup.open(direct)) {
      String sessions = server.url() + "/session";
      String session =
          sessions + "/" + post(sessions, "{\"capabilities\":{}}").path("sessionId").asText();
      JsonNode help = post(session + "/element", "{\"using\":\"id\",\"value\":\"help\"}");
      String click = session + "/element/" + help.path(ElementIds.W3C_FIELD).asText() + "/click";
      Locator button = device.find("id=help");
      InterleavedTimer timer = new InterleavedTimer(setup.random());
      Samples clicks = timer.time(() -> post(click, "{}"));
      Samples taps = timer.time(button::tap);
      timer.run(warmUp, measured);
      for (StubSimulator stub : List.of(served, direct)) {
        assertThat(stub.effects())
            .as("taps that landed on Help")
            .filteredOn(effect -> effect.kind().equals("tap") && "help".equals(effect.name()))
            .hasSize(warmUp + measured);
      }
      return List.of(
          Figure.ofMillis(
                  "A click through serve, median", clicks.median(), "Locator.tap", taps.median())
              .atMost(3));
    } finally {
      http.connectionPool().evictAll();
    }
  }

  private JsonNode post(String url, String json) throws IOException {
    RequestBody body = RequestBody.create(json, MediaType.get("application/json"));
    try (Response reply =
        http.newCall(new Request.Builder().url(url).post(body).build()).execute()) {
      JsonNode value = Json.tree(reply.body().bytes()).path("value");
      if (reply.code() != 200) {
        throw new AssertionError("The server answered " + value);
      }
      return value;
    }
  }
}
