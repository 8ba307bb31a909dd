package dev.truetap.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback socket that keeps every whole request, and answers as a test tells it to. */
public final class CountingServer implements AutoCloseable {
  public static final String AUTH = "X-Agent-Device-Runner-Auth: required\r\n";
  public static final String OK = "{\"ok\":true,\"data\":{}}";

  private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");

  private final ServerSocket listener;
  private final Thread acceptor = new Thread(this::accept, "counting-server");
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final List<Received> requests = new CopyOnWriteArrayList<>();
  private volatile Answer answer = runner(OK);

  public record Received(String head, byte[] body) {}

  public interface Answer {
    void give(Socket socket) throws IOException, InterruptedException;
  }

  public CountingServer() {
    this(0);
  }

  public CountingServer(int port) {
    try {
      listener = new ServerSocket(port, 50, InetAddress.getByName("127.0.0.1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    acceptor.start();
  }

  /** A reply with the runner's header. The connection stays open. */
  public static Answer runner(String body) {
    return http(200, AUTH, body);
  }

  public static Answer http(int status, String headers, String body) {
    String length = "Content-Length: " + body.getBytes(UTF_8).length;
    return socket ->
        write(socket, "HTTP/1.1 " + status + " X\r\n" + headers + length + "\r\n\r\n" + body);
  }

  public static Answer thenClose(String text) {
    return socket -> {
      write(socket, text);
      socket.close();
    };
  }

  public static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  public CountingServer answer(Answer next) {
    answer = next;
    return this;
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String url() {
    return "http://127.0.0.1:" + port();
  }

  public List<Received> requests() {
    return requests;
  }

  public int connections() {
    return sockets.size();
  }

  /** How many connections the other side has not closed. */
  public long openConnections() {
    return sockets.stream().filter(socket -> !socket.isClosed()).count();
  }

  /** Closes every connection, and goes on listening. */
  public void hangUp() throws IOException {
    for (Socket socket : sockets) {
      try (socket) {
        if (!socket.isClosed()) {
          // A close alone is put off until the thread that reads the socket has woken.
          socket.shutdownOutput();
        }
      } catch (SocketException closedMeanwhile) {
        assertThat(socket.isClosed()).isTrue();
      }
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    listener.close();
    acceptor.join();
    hangUp();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket socket = listener.accept();
        sockets.add(socket);
        new Thread(() -> serve(socket), "counting-connection").start();
      } catch (IOException closed) {
        return;
      }
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
      while (true) {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        while (!head.toString(ISO_8859_1).endsWith("\r\n\r\n")) {
          head.write(in.readByte());
        }
        Matcher length = LENGTH.matcher(head.toString(ISO_8859_1));
        byte[] body = new byte[length.find() ? Integer.parseInt(length.group(1)) : 0];
        in.readFully(body);
        Answer now = answer;
        requests.add(new Received(head.toString(ISO_8859_1), body));
        now.give(socket);
      }
    } catch (IOException | InterruptedException over) {
      return;
    }
  }
}
