package dev.truetap.conformance.grid;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/**
 * The client's process in the Grid's arms. On each simulator a thread taps Increment once, with a
 * key. Files in one folder tell how far each is, and let them go on.
 *
 * <p>The arguments are the Grid's URL, that folder, the key, and KIND=UDID for each simulator.
 */
public final class GridCallers {
  /** The file that lets the taps begin. */
  static final String GO = "go";

  /** The file that says that the killed part has been started again. */
  static final String BACK = "back";

  enum Kind {
    LIBRARY,
    WEBDRIVER
  }

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String url;
  private final Path folder;
  private final String key;
  private final String udid;

  private GridCallers(String url, Path folder, String key, String udid) {
    this.url = url;
    this.folder = folder;
    this.key = key + "-" + udid;
    this.udid = udid;
  }

  /** Exists once that simulator's session is open and its runner is up. */
  static Path ready(Path folder, String udid) {
    return folder.resolve(udid + ".ready");
  }

  /** Holds what the client said of its tap. */
  static Path claim(Path folder, String udid) {
    return folder.resolve(udid + ".claim");
  }

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[1]);
    List<Callable<Path>> callers = new ArrayList<>();
    for (String seat : List.of(arguments).subList(3, arguments.length)) {
      String[] parts = seat.split("=", 2);
      GridCallers caller = new GridCallers(arguments[0], folder, arguments[2], parts[1]);
      callers.add(
          () -> {
            Claim claim = Kind.valueOf(parts[0]) == Kind.LIBRARY ? caller.tap() : caller.click();
            return Files.write(claim(folder, parts[1]), Json.mapper().writeValueAsBytes(claim));
          });
    }
    Harness.inParallel(callers);
    System.exit(0);
  }

  private Claim tap() throws IOException {
    Truetap settings =
        Truetap.builder()
            .home(folder.resolveSibling("client-home"))
            .grid(url)
            .target(Target.simulator(udid))
            .timeout(Duration.ofMinutes(2));
    try (Device device = settings.open()) {
      device.snapshot();
      Files.createFile(ready(folder, udid));
      Harness.await("the gate", () -> Files.exists(folder.resolve(GO)));
      Receipt receipt = device.withKey(key).find("id=increment").tap();
      return new Claim(Claim.Verdict.SUCCESS, 0, receipt.replayed() ? "replayed" : "");
    } catch (TruetapException e) {
      return new Claim(
          Claim.Verdict.of(e.dispatched().toString()), 0, String.valueOf(e.getMessage()));
    }
  }

  /** Like WebdriverIO, it sends the click again if Truetap has not answered it. */
  private Claim click() throws IOException, InterruptedException {
    Map<String, Object> wanted =
        Map.of(
            "platformName",
            "iOS",
            "appium:udid",
            udid,
            "appium:noReset",
            true,
            "appium:newCommandTimeout",
            20);
    JsonNode granted = post("/session", Map.of("capabilities", Map.of("alwaysMatch", wanted)));
    String session = "/session/" + required(granted, "sessionId");
    JsonNode button = post(session + "/element", Map.of("using", "id", "value", "increment"));
    String click = session + "/element/" + required(button, "ELEMENT") + "/click";
    Files.createFile(ready(folder, udid));
    Awaitility.await("the gate")
        .pollInterval(Duration.ofMillis(500))
        .atMost(Harness.PATIENCE)
        .until(
            () -> {
              // Keeps the session from expiring, and asks nothing of the runner.
              send("GET", session + "/timeouts", Map.of());
              return Files.exists(folder.resolve(GO));
            });
    Optional<Claim> said = verdict(click);
    if (said.isEmpty()) {
      Harness.await("the restart", () -> Files.exists(folder.resolve(BACK)));
      said = verdict(click);
    }
    try {
      send("DELETE", session, Map.of());
    } catch (IOException lost) {
      System.out.println("The session was not ended: " + lost);
    }
    return said.orElse(new Claim(Claim.Verdict.UNKNOWN, 0, "an error of the Grid's own"));
  }

  /** Empty unless the answer is Truetap's. */
  private Optional<Claim> verdict(String click) throws InterruptedException {
    try {
      JsonNode value = send("POST", click, Map.of(), "X-Idempotency-Key", key);
      if (value.isNull()) {
        return Optional.of(Claim.of(Claim.Verdict.SUCCESS));
      }
      return Optional.ofNullable(value.at("/data/dispatched").textValue())
          .map(word -> new Claim(Claim.Verdict.of(word), 0, value.path("message").asText()));
    } catch (IOException lost) {
      return Optional.empty();
    }
  }

  private static String required(JsonNode value, String field) {
    return Objects.requireNonNull(value.path(field).textValue(), value::toString);
  }

  private JsonNode post(String path, Object body) throws IOException, InterruptedException {
    return send("POST", path, body);
  }

  private JsonNode send(String method, String path, Object body, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .header("Content-Type", "application/json; charset=utf-8")
            .method(
                method,
                method.equals("POST")
                    ? HttpRequest.BodyPublishers.ofString(Json.text(body))
                    : HttpRequest.BodyPublishers.noBody());
    HttpResponse<byte[]> reply =
        http.send(
            (headers.length == 0 ? request : request.headers(headers)).build(),
            HttpResponse.BodyHandlers.ofByteArray());
    return Json.mapper().readTree(reply.body()).path("value");
  }
}
