package dev.truetap.tape.internal.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truetap.internal.io.Json;
import dev.truetap.internal.transport.Transport;
import dev.truetap.tape.internal.format.TapeOutcome;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.MessageDigest;
import java.util.List;

/**
 * The runner's subset of HTTP on one socket. The JDK's server cannot tell that a client has hung
 * up, and a tape must: a reply that came too late for the program is a fault, not a reply.
 */
final class ProxyConnection {
  private static final int LONGEST_HEAD = 16 << 10;
  private static final int LONGEST_BODY = 2 << 20;
  private static final int REQUEST_TIMEOUT_MS = 30_000;

  private final Socket socket;
  private final InputStream in;
  private final OutputStream out;

  /** A request that is turned away before anything is done with it. */
  static final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;
    private final int http;

    Refusal(int http, String message) {
      super(message);
      this.http = http;
    }

    TapeOutcome.Reply reply() {
      String code = http == 401 ? "UNAUTHORIZED" : "INVALID_ARGS";
      return TapeOutcome.Reply.error(http, code, String.valueOf(getMessage()));
    }
  }

  ProxyConnection(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    this.socket = socket;
    this.in = new BufferedInputStream(socket.getInputStream());
    this.out = new BufferedOutputStream(socket.getOutputStream());
  }

  /** Waits for the next request to begin; false if the client closes instead. */
  boolean awaitRequest() throws IOException {
    return peek(0) >= 0;
  }

  /** Reads one request's body, whole. */
  byte[] read(String token) throws IOException, Refusal {
    socket.setSoTimeout(REQUEST_TIMEOUT_MS);
    List<String> head = readHead();
    byte[] offered = String.join(",", values(head, Transport.TOKEN_HEADER)).getBytes(ISO_8859_1);
    if (!MessageDigest.isEqual(token.getBytes(ISO_8859_1), offered)) {
      throw new Refusal(401, "The tape proxy needs the token from TRUETAP_RUNNER_TOKEN.");
    }
    if (!head.get(0).startsWith("POST /command ")) {
      throw new Refusal(
          head.get(0).startsWith("POST ") ? 404 : 405, "Only POST /command is served.");
    }
    if (!values(head, "transfer-encoding").isEmpty()) {
      throw new Refusal(400, "Transfer-Encoding is not accepted; send Content-Length.");
    }
    String length = String.join(",", values(head, "content-length"));
    if (!length.matches("[0-9]{1,18}")) {
      throw new Refusal(
          length.isEmpty() ? 411 : 400, "A request needs exactly one Content-Length.");
    }
    if (Long.parseLong(length) > LONGEST_BODY) {
      throw new Refusal(413, "A request's body may be 2 MiB at most.");
    }
    byte[] body = in.readNBytes(Integer.parseInt(length));
    if (body.length < Integer.parseInt(length)) {
      throw new EOFException("The request was cut short");
    }
    return body;
  }

  private List<String> readHead() throws IOException, Refusal {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException("The request was cut short");
      }
      if (head.length() == LONGEST_HEAD) {
        throw new Refusal(431, "A request's head may be 16 KiB at most.");
      }
      head.append((char) next);
    }
    return head.toString().lines().toList();
  }

  private static List<String> values(List<String> head, String name) {
    return head.stream()
        .skip(1)
        .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
        .map(line -> line.substring(name.length() + 1).strip())
        .toList();
  }

  void write(TapeOutcome.Reply reply, boolean last) throws IOException {
    byte[] body = Json.bytes(reply.body());
    String head =
        "HTTP/1.1 "
            + reply.http()
            + (reply.http() == 200 ? " OK" : " Error")
            + "\r\nContent-Type: application/json\r\nX-Agent-Device-Runner-Auth: required"
            + (last ? "\r\nConnection: close" : "")
            + "\r\nContent-Length: "
            + body.length
            + "\r\n\r\n";
    out.write(head.getBytes(ISO_8859_1));
    out.write(body);
    out.flush();
  }

  /** Lets a refused client finish sending: closing on unread bytes would reset the refusal away. */
  void drain() throws IOException {
    socket.shutdownOutput();
    socket.setSoTimeout(1_000);
    in.skipNBytes(4L * LONGEST_BODY);
  }

  boolean hungUp() {
    try {
      return peek(1) < 0;
    } catch (SocketTimeoutException stillWaiting) {
      return false;
    } catch (IOException reset) {
      return true;
    }
  }

  private int peek(int timeoutMs) throws IOException {
    socket.setSoTimeout(timeoutMs);
    in.mark(1);
    int next = in.read();
    in.reset();
    return next;
  }
}
