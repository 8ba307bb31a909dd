package dev.truetap.script.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on loopback that notes each request. Its path says how it answers. */
final class Backend implements AutoCloseable {
  record Request(String method, String path, String body, String authorization) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  Backend() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  List<String> calls() {
    return requests.stream().map(request -> request.method() + " " + request.path()).toList();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String authorization = exchange.getRequestHeaders().getFirst("Authorization");
      requests.add(new Request(exchange.getRequestMethod(), path, body, authorization));
      if (path.equals("/lose") || (path.equals("/lose-once") && requests.size() == 1)) {
        throw new IOException("The connection closes with no reply");
      }
      exchange.getResponseHeaders().add("X-Twice", "a");
      exchange.getResponseHeaders().add("X-Twice", "b");
      exchange.getResponseHeaders().add("Location", "/moved");
      exchange.getResponseHeaders().add("Retry-After", "0");
      byte[] reply =
          ("{\"id\": \"user-" + requests.size() + "\", \"token\": \"t0ps3cret\"}").getBytes(UTF_8);
      int status = path.matches("/\\d+") ? Integer.parseInt(path.substring(1)) : 200;
      exchange.sendResponseHeaders(status, reply.length + (path.equals("/cut") ? 10 : 0));
      exchange.getResponseBody().write(reply);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
