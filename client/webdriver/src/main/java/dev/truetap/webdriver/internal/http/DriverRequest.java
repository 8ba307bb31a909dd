package dev.truetap.webdriver.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One request that the guard has let in.
 *
 * @param parameters the parts of the path that stand where the route has a {@code :name}
 * @param key the header {@code X-Idempotency-Key}
 * @param json the body, which is an empty object if there is none or the route reads it itself
 */
public record DriverRequest(
    String method,
    String path,
    Map<String, String> parameters,
    @Nullable String key,
    JsonNode json) {

  public String parameter(String name) {
    return Objects.requireNonNull(parameters.get(name), name);
  }

  public JsonFields body() {
    return new JsonFields(json, "");
  }

  /** Equal for two requests that a client's retry could have made of one. */
  public String fingerprint() {
    return Digests.sha256(method + " " + path + "\n" + key + "\n" + Json.text(json));
  }

  /** The body is left out, since it may hold text to type. */
  @Override
  public String toString() {
    return method + " " + path;
  }
}
