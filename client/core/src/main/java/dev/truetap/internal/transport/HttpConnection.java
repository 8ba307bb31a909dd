package dev.truetap.internal.transport;

import dev.truetap.internal.io.Json;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Outcome;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Proxy;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.EventListener;
import okhttp3.Headers;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** One connection of the direct route: OkHttp, with every way of repeating a request turned off. */
final class HttpConnection {
  private static final MediaType JSON = MediaType.get("application/json");

  /** Below the runner's 30 s, so that we never reuse a connection just as it closes it. */
  private static final long IDLE_SECONDS = 20;

  private final Endpoint endpoint;
  private final Headers headers;
  private final DirectSockets sockets = new DirectSockets();
  private final OkHttpClient client;
  private volatile @Nullable Call current;
  private volatile boolean written;
  private volatile Duration timeout = Duration.ZERO;

  HttpConnection(Endpoint endpoint) {
    this.endpoint = endpoint;
    headers =
        Headers.of(
            Transport.TOKEN_HEADER, endpoint.token().reveal(), "Accept-Encoding", "identity");
    client =
        new OkHttpClient.Builder()
            .retryOnConnectionFailure(false)
            .followRedirects(false)
            .fastFallback(false) // It connects on other threads, out of an interrupt's reach.
            .proxy(Proxy.NO_PROXY)
            .socketFactory(sockets)
            .dns(host -> DirectSockets.resolve(host, timeout))
            .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
            .protocols(List.of(Protocol.HTTP_1_1))
            .connectionPool(new ConnectionPool(1, IDLE_SECONDS, TimeUnit.SECONDS))
            .connectTimeout(Duration.ZERO) // Each call's own timeout covers these three.
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            .eventListener(
                new EventListener() {
                  @Override
                  public void requestHeadersStart(Call call) {
                    written = true;
                  }
                })
            .build();
  }

  /** For tests, which check each guard against a repeat without the help of the others. */
  OkHttpClient client() {
    return client;
  }

  /** Ends the attempt in progress, from any thread. */
  void cancel() {
    Call call = current;
    if (call != null) {
      call.cancel();
    }
  }

  /** Keeps the promises of {@link Transport#attempt}, for one thread at a time. */
  Outcome attempt(byte[] body, Duration limit) {
    written = false;
    timeout = limit;
    Deadline deadline = Deadline.after(limit);
    try {
      sockets.dropIfPeerClosed();
      Call call =
          client.newCall(
              new Request.Builder()
                  .url(endpoint.commandUrl())
                  .headers(headers)
                  .post(new OneShot(body))
                  .build());
      current = call;
      call.timeout().timeout(Math.max(1, limit.toNanos()), TimeUnit.NANOSECONDS);
      try (Response response = call.execute()) {
        return read(call, response);
      }
    } catch (Throwable thrown) {
      if (thrown instanceof InterruptedException) {
        Thread.currentThread().interrupt(); // Kotlin throws it undeclared, with the flag cleared.
      }
      // The exception's type proves nothing: only whether writing began does.
      if (!written) {
        return new Outcome.NotWritten(
            deadline.expired() ? "the connect timed out" : describe(thrown),
            thrown instanceof ConnectException);
      }
      return deadline.expired()
          ? new Outcome.Lost(Outcome.Loss.TIMED_OUT, "no reply within " + limit.toMillis() + " ms")
          : new Outcome.Lost(Outcome.Loss.BROKEN, describe(thrown));
    } finally {
      current = null;
    }
  }

  private static Outcome read(Call call, Response response) throws IOException {
    if (response.header(Transport.AUTH_HEADER) == null) {
      call.cancel();
      return Outcome.ofResponse(response.code(), false, new byte[0]);
    }
    ResponseBody body = response.body();
    long length = body.contentLength();
    if (length > Json.MAX_BYTES || (length < 0 && body.source().request(Json.MAX_BYTES + 1L))) {
      call.cancel();
      return Outcome.tooLarge();
    }
    byte[] bytes = length < 0 ? body.source().readByteArray() : new byte[(int) length];
    if (length > 0) {
      body.source().readFully(bytes);
    }
    return Outcome.ofResponse(response.code(), true, bytes);
  }

  /** Only the system's own messages are repeated: OkHttp's can quote what the peer sent. */
  private static String describe(Throwable thrown) {
    if (thrown instanceof SocketException || thrown instanceof UnknownHostException) {
      return String.valueOf(thrown.getMessage());
    }
    return "the connection ended without a whole reply (" + thrown.getClass().getSimpleName() + ")";
  }

  void close() {
    client.connectionPool().evictAll();
  }

  /** Without this, OkHttp repeats a POST on a 503 with {@code Retry-After: 0}. */
  private static final class OneShot extends RequestBody {
    private final byte[] bytes;

    OneShot(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public MediaType contentType() {
      return JSON;
    }

    @Override
    public long contentLength() {
      return bytes.length;
    }

    @Override
    public boolean isOneShot() {
      return true;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      sink.write(bytes);
    }
  }
}
