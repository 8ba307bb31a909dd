package dev.truetap.internal.grid;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.Catalogue;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.Credentials;
import okhttp3.Dispatcher;
import okhttp3.EventListener;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** Makes single requests to a Grid, or straight to {@code truetap serve}. It never repeats one. */
public final class GridClient {
  static final ThreadFactory DAEMONS =
      work -> {
        Thread thread = new Thread(work, "truetap-grid");
        thread.setDaemon(true);
        return thread;
      };

  /** How long one of the requests that start no work on the Mac may take. */
  static final Duration BRIEF = Duration.ofSeconds(10);

  private final HttpUrl base;
  private final @Nullable String authorization;
  private final OkHttpClient http;

  /** How one request has ended. */
  sealed interface Reply {}

  /** The {@code value} of a reply with status 200. */
  record Value(JsonNode json) implements Reply {}

  /**
   * Any other ending. Whoever wrote such a reply, it proves nothing of the request, since the hub
   * may have passed on an earlier copy.
   *
   * @param written false if no byte of the request can have left
   * @param error WebDriver's name for it, or empty
   */
  record NoValue(boolean written, String error, String why) implements Reply {}

  public GridClient(String url, @Nullable String user, @Nullable Secret password) {
    HttpUrl parsed = HttpUrl.parse(Checks.notEmpty("The Grid's URL", url));
    if (parsed == null || parsed.query() != null) {
      throw Failure.badInput("The Grid's URL must look like http://hub.example:4444.");
    }
    if (!parsed.username().isEmpty() || !parsed.password().isEmpty()) {
      throw Failure.badInput(
          "The Grid's URL must hold no password. Set TRUETAP_GRID_USER and TRUETAP_GRID_PASSWORD.");
    }
    base = parsed;
    authorization =
        password == null
            ? null
            : Credentials.basic(
                user == null ? "" : user, password.reveal(), StandardCharsets.UTF_8);
    http =
        new OkHttpClient.Builder()
            .dispatcher(new Dispatcher(Executors.newCachedThreadPool(DAEMONS)))
            .retryOnConnectionFailure(false)
            .followRedirects(false)
            .readTimeout(Duration.ZERO) // Each call's own timeout covers these two.
            .writeTimeout(Duration.ZERO)
            .eventListener(
                new EventListener() {
                  @Override
                  public void requestHeadersStart(Call call) {
                    Objects.requireNonNull(call.request().tag(AtomicBoolean.class)).set(true);
                  }
                })
            .build();
  }

  Reply send(String method, String path, Object body, Duration limit) throws InterruptedException {
    AtomicBoolean written = new AtomicBoolean();
    Request.Builder request =
        new Request.Builder()
            .url(base.newBuilder().addPathSegments(path).build())
            .tag(AtomicBoolean.class, written)
            .method(
                method,
                method.equals("POST")
                    ? new OneShotBody(Json.bytes(Catalogue.mapper().valueToTree(body)))
                    : null);
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    Call call = http.newCall(request.build());
    call.timeout().timeout(Math.max(1, limit.toMillis()), TimeUnit.MILLISECONDS);
    // A socket's read ignores an interrupt, so another thread waits in it.
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    call.enqueue(
        new Callback() {
          @Override
          public void onFailure(Call failed, IOException e) {
            reply.complete(new NoValue(written.get(), "", Printable.of(e.toString(), 200)));
          }

          @Override
          public void onResponse(Call answered, Response response) {
            reply.complete(read(response));
          }
        });
    try {
      return reply.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("A reply never completes with an exception", e);
    } finally {
      if (!reply.isDone()) {
        call.cancel();
      }
    }
  }

  /** Asks for the end of a session, even on an interrupted thread. The reply does not matter. */
  public void endSession(String session) {
    boolean interrupted = Thread.interrupted();
    try {
      send("DELETE", "session/" + session, "", BRIEF);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** The sessions for which a node holds the slots of these simulators; none if it does not say. */
  public List<String> sessionsOn(Collection<String> udids) throws InterruptedException {
    List<String> sessions = new ArrayList<>();
    if (send("GET", "status", "", BRIEF) instanceof Value status) {
      for (JsonNode slot : status.json().at("/node/slots")) {
        String session = slot.at("/session/sessionId").textValue();
        if (session != null && udids.contains(slot.at("/stereotype/appium:udid").asText())) {
          sessions.add(session);
        }
      }
    }
    return sessions;
  }

  private static Reply read(Response response) {
    String status = "HTTP " + response.code();
    try (response) {
      if (response.code() == 401) {
        return new NoValue(
            true, "", status + "; check TRUETAP_GRID_USER and TRUETAP_GRID_PASSWORD");
      }
      JsonNode value =
          Json.tree(Objects.requireNonNull(response.body()).byteStream().readNBytes(Json.MAX_BYTES))
              .path("value");
      if (response.code() == 200 && !value.isMissingNode()) {
        return new Value(value);
      }
      String message = value.path("message").asText().lines().findFirst().orElse("");
      return new NoValue(
          true, value.path("error").asText(), Printable.of((status + " " + message).strip(), 300));
    } catch (IOException | RuntimeException e) {
      return new NoValue(true, "", status + " without a whole WebDriver reply");
    }
  }

  void close() {
    http.connectionPool().evictAll();
  }

  @Override
  public String toString() {
    return base.toString();
  }

  /** OkHttp follows up no reply, such as a 408 or 503, to a request with such a body. */
  private static final class OneShotBody extends RequestBody {
    private final byte[] json;

    OneShotBody(byte[] json) {
      this.json = json;
    }

    @Override
    public MediaType contentType() {
      return MediaType.get("application/json; charset=utf-8");
    }

    @Override
    public long contentLength() {
      return json.length;
    }

    @Override
    public boolean isOneShot() {
      return true;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      sink.write(json);
    }
  }
}
