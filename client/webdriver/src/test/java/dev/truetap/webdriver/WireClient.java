package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A WebDriver client that sends each request once, exactly as it is given. */
public record WireClient(String base) implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A reply's status and {@code value}. */
  public record Reply(int status, JsonNode value) {
    public JsonNode ok() {
      assertThat(status).as(value.toString()).isEqualTo(200);
      return value;
    }

    /** Checks the name and both places of the verdict, and returns the message. */
    public String error(String name, String dispatched) {
      assertThat(value.path("error").asText()).as(value.toString()).isEqualTo(name);
      assertThat(value.at("/data/dispatched").asText()).as(value.toString()).isEqualTo(dispatched);
      assertThat(value.path("message").asText()).contains("dispatched: " + dispatched);
      assertThat(status).isBetween(400, 500);
      return value.path("message").asText();
    }
  }

  /** Asks for a session. In the JSON, a backtick stands for a double quote. */
  public Reply askForSession(String capabilities, String... headers) {
    return post("/session", "{`capabilities`:{`alwaysMatch`:{" + capabilities + "}}}", headers);
  }

  /** A client for the routes below a new session. */
  public WireClient session(String capabilities) {
    return new WireClient(
        base + "/session/" + askForSession(capabilities).ok().path("sessionId").asText());
  }

  public Reply get(String path, String... headers) {
    return send("GET", path, "", headers);
  }

  public Reply post(String path, String json, String... headers) {
    return send("POST", path, json.replace('`', '"'), headers);
  }

  public Reply mobile(String command, String arguments) {
    return post(
        "/execute/sync", "{`script`:`mobile: " + command + "`,`args`:[{" + arguments + "}]}");
  }

  public Reply locate(String path, String using, String value) {
    return send("POST", path, Json.text(Map.of("using", using, "value", value)));
  }

  /** The path of the first element with this name. */
  public String find(String name) {
    return find("accessibility id", name);
  }

  public String find(String using, String value) {
    return path(locate("/element", using, value).ok());
  }

  public List<String> findAll(String using, String value) {
    List<String> paths = new ArrayList<>();
    locate("/elements", using, value).ok().forEach(element -> paths.add(path(element)));
    return paths;
  }

  private static String path(JsonNode element) {
    return "/element/" + element.path("element-6066-11e4-a52e-4f735466cecf").asText();
  }

  public Reply click(String element, String... headers) {
    return post(element + "/click", "{}", headers);
  }

  public Reply send(String method, String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    try {
      HttpResponse<byte[]> reply =
          HTTP.send(
              (headers.length == 0 ? request : request.headers(headers)).build(),
              HttpResponse.BodyHandlers.ofByteArray());
      return new Reply(reply.statusCode(), Json.tree(reply.body()).path("value"));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Ends the session. */
  @Override
  public void close() {
    send("DELETE", "", "").ok();
  }
}
