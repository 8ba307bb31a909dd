package dev.truetap.conformance.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.UUID;

/**
 * The fastest possible client: one write and one read on a kept socket, with no HTTP library and no
 * JSON parser.
 */
final class RawClient implements AutoCloseable {
  private static final String LENGTH = "Content-Length: ";
  private static final String TAP =
      "\"tap\",\"x\":"
          + BenchSetup.TAP_X
          + ".0,\"y\":"
          + BenchSetup.TAP_Y
          + ".0,\"appBundleId\":\""
          + BenchSetup.APP
          + "\"";

  private final Socket socket = new Socket(Proxy.NO_PROXY);
  private final String head;
  private final byte[] buffer = new byte[4096];

  /** Throws a {@link ConnectException} if nothing listens. */
  RawClient(Endpoint endpoint) throws IOException {
    String host = endpoint.commandUrl().host();
    head =
        "POST /command HTTP/1.1\r\nHost: "
            + host
            + "\r\nConnection: keep-alive\r\nContent-Type: application/json\r\n"
            + Transport.TOKEN_HEADER
            + ": "
            + endpoint.token().reveal()
            + "\r\n"
            + LENGTH;
    socket.setTcpNoDelay(true);
    socket.connect(new InetSocketAddress(host, endpoint.commandUrl().port()));
  }

  void tap() throws IOException {
    send(TAP);
  }

  void uptime() throws IOException {
    send("\"uptime\"");
  }

  private void send(String command) throws IOException {
    String body = "{\"commandId\":\"" + UUID.randomUUID() + "\",\"command\":" + command + "}";
    socket.getOutputStream().write((head + body.length() + "\r\n\r\n" + body).getBytes(ISO_8859_1));
    String reply = "";
    while (!isWhole(reply)) {
      int count = socket.getInputStream().read(buffer);
      if (count < 0) {
        throw new IOException("The runner closed the connection.");
      }
      reply += new String(buffer, 0, count, ISO_8859_1);
    }
    if (!reply.contains("\"ok\":true")) {
      throw new IOException("The runner refused a command.");
    }
  }

  private static boolean isWhole(String reply) {
    int headEnd = reply.indexOf("\r\n\r\n");
    if (headEnd < 0) {
      return false;
    }
    int digits = reply.indexOf(LENGTH) + LENGTH.length();
    int length = Integer.parseInt(reply, digits, reply.indexOf('\r', digits), 10);
    return reply.length() >= headEnd + 4 + length;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
