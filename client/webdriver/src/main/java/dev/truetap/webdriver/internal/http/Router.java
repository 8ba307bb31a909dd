package dev.truetap.webdriver.internal.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands each request to its route, and answers with WebDriver's JSON whatever happens. */
public final class Router implements HttpHandler {
  public static final int MAX_BODY_BYTES = 1024 * 1024;

  private static final Logger LOG = LoggerFactory.getLogger(Router.class);
  private static final String KEY_HEADER = "X-Idempotency-Key";

  /** Where Appium 1 and many suites still put the routes. */
  private static final String OLD_BASE = "/wd/hub/";

  /** Gives the {@code value} of the reply: anything that Jackson can write. */
  public interface Handler {
    @Nullable Object handle(DriverRequest request) throws IOException, InterruptedException;
  }

  private record Route(String method, List<String> parts, Handler handler) {
    /** The parameters in a path of this route, or null for any other path. */
    @Nullable Map<String, String> match(List<String> path) {
      Map<String, String> parameters = new HashMap<>();
      boolean anyRest = parts.get(parts.size() - 1).equals("**");
      int fixed = parts.size() - (anyRest ? 1 : 0);
      if (anyRest ? path.size() < fixed : path.size() != fixed) {
        return null;
      }
      for (int i = 0; i < fixed; i++) {
        if (parts.get(i).startsWith(":")) {
          parameters.put(parts.get(i).substring(1), path.get(i));
        } else if (!parts.get(i).equals(path.get(i))) {
          return null;
        }
      }
      return parameters;
    }
  }

  private final AccessGuard guard;
  private final List<Route> routes = new ArrayList<>();

  public Router(AccessGuard guard) {
    this.guard = guard;
  }

  /**
   * Adds a route such as {@code /session/:session/source}. A last part {@code **} stands for any
   * rest, and the method {@code *} for any. The first route that fits is taken.
   */
  public void add(String method, String pattern, Handler handler) {
    routes.add(new Route(method, parts(pattern), handler));
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      int status = 200;
      byte[] reply;
      try {
        reply = envelope(route(exchange));
      } catch (Throwable thrown) {
        WebDriverException error =
            WebDriverException.of(thrown, !exchange.getRequestMethod().equals("GET"));
        log(exchange, error);
        status = error.status();
        reply = envelope(error.value());
      }
      // An interrupt would close the connection in place of the write.
      Thread.interrupted();
      exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
      exchange.getResponseHeaders().set("Cache-Control", "no-cache");
      boolean bodiless = exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(status, bodiless ? -1 : reply.length);
      exchange.getResponseBody().write(reply, 0, bodiless ? 0 : reply.length);
    }
  }

  private @Nullable Object route(HttpExchange exchange) throws IOException, InterruptedException {
    guard.check(exchange);
    String method = exchange.getRequestMethod();
    String whole = String.valueOf(exchange.getRequestURI().getPath());
    String path = whole.startsWith(OLD_BASE) ? whole.substring(OLD_BASE.length() - 1) : whole;
    List<String> parts = parts(path);
    boolean otherMethod = false;
    for (Route route : routes) {
      Map<String, String> parameters = route.match(parts);
      if (parameters != null && (route.method().equals(method) || route.method().equals("*"))) {
        String key = exchange.getRequestHeaders().getFirst(KEY_HEADER);
        return route
            .handler()
            .handle(new DriverRequest(method, path, parameters, key, body(exchange)));
      }
      otherMethod |= parameters != null;
    }
    throw (otherMethod ? ErrorName.UNKNOWN_METHOD : ErrorName.UNKNOWN_COMMAND)
        .refusal("Truetap has no command " + Printable.of(method + " " + path, 200) + ".");
  }

  private static JsonNode body(HttpExchange exchange) {
    JsonNode body;
    try {
      byte[] bytes = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
      if (bytes.length > MAX_BODY_BYTES) {
        throw new WebDriverException(
            ErrorName.INVALID_ARGUMENT,
            413,
            Failure.badInput("The body of a request may have " + MAX_BODY_BYTES + " bytes."));
      }
      body = Json.tree(bytes);
    } catch (JsonProcessingException e) {
      // The parser's message would quote the body.
      String place =
          e.getLocation() == null
              ? ""
              : ", at line "
                  + e.getLocation().getLineNr()
                  + ", column "
                  + e.getLocation().getColumnNr();
      throw Failure.badInput("The body is not valid JSON" + place + ".");
    } catch (IOException e) {
      throw Failure.badInput("The body did not arrive whole.");
    }
    if (!body.isObject() && !body.isMissingNode()) {
      throw Failure.badInput("The body must be a JSON object.");
    }
    return body.isObject() ? body : Json.object();
  }

  private static byte[] envelope(@Nullable Object value) {
    return Json.bytes(Collections.singletonMap("value", value));
  }

  /** A message can quote the screen, so only that of a session's start is logged. */
  private static void log(HttpExchange exchange, WebDriverException error) {
    if (error.name() == ErrorName.UNKNOWN_ERROR || error.name() == ErrorName.SESSION_NOT_CREATED) {
      Failure failure = error.failure();
      LOG.warn(
          "{}: {} [dispatched: {}]",
          Printable.of(
              exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath(), 200),
          error.name() == ErrorName.SESSION_NOT_CREATED ? failure.what() : failure.row(),
          failure.dispatched());
    }
  }

  private static List<String> parts(String path) {
    return List.of(path.split("/"));
  }
}
