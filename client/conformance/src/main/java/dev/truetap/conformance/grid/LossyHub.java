package dev.truetap.conformance.grid;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a client and {@code truetap serve} as a Grid's hub does, and loses, repeats or
 * delays the next hop that carries a mutation.
 */
public final class LossyHub implements AutoCloseable {
  /** What happens to that hop. */
  public enum Mishap {
    /** It is held back, for {@link #deliverLate}. */
    REQUEST_LOST,
    REPLY_LOST,
    /** It arrives three times. */
    REPEATED,
    /** Its reply is lost, and so is everything after it until {@link #recover}. */
    OUTAGE
  }

  private final HttpServer http;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> paths = new CopyOnWriteArrayList<>();
  private volatile URI server;
  private volatile @Nullable Mishap next;
  private volatile @Nullable HttpRequest heldBack;
  private volatile boolean down;

  public LossyHub(URI server) throws IOException {
    this.server = server;
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/", this::relay);
    http.setExecutor(threads);
    http.start();
  }

  public String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  public void suffer(Mishap mishap) {
    next = mishap;
  }

  /** Ends an outage, with this server behind the hub. */
  public void recover(URI behind) {
    server = behind;
    down = false;
  }

  /** Delivers the hop that was held back, and returns the server's reply. */
  public String deliverLate() throws IOException, InterruptedException {
    return client
        .send(Objects.requireNonNull(heldBack), HttpResponse.BodyHandlers.ofString())
        .body();
  }

  /** How many requests have come for a route of Truetap's own. */
  public long requests(String route) {
    return paths.stream().filter(path -> path.endsWith("/truetap/" + route)).count();
  }

  /** An exchange that is closed without a reply drops its connection. */
  private void relay(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      String path = exchange.getRequestURI().getRawPath();
      paths.add(path);
      HttpRequest request =
          HttpRequest.newBuilder(server.resolve(path))
              .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
              .build();
      Mishap mishap = null;
      if (path.endsWith("/run") && Json.tree(body).path("number").asLong() > 0) {
        mishap = next;
        next = null;
      }
      if (down || mishap == Mishap.REQUEST_LOST) {
        heldBack = request;
        return;
      }
      HttpResponse<byte[]> reply = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
      for (int copy = 0; mishap == Mishap.REPEATED && copy < 2; copy++) {
        reply = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
      }
      if (mishap == Mishap.OUTAGE) {
        down = true;
      } else if (mishap != Mishap.REPLY_LOST) {
        exchange.sendResponseHeaders(reply.statusCode(), reply.body().length);
        exchange.getResponseBody().write(reply.body());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
