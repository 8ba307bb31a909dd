package dev.truetap.tape.internal.serve;

import dev.truetap.internal.io.Digests;
import dev.truetap.tape.internal.format.RunnerJson;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The server that a program takes for its runner. It listens on IPv4 loopback, and requires a fresh
 * token.
 *
 * <p>It says that a request was refused only when no responder has seen it. A fault, or a failure
 * of the responder, closes the connection with no reply, which proves nothing to the client.
 */
public final class LoopbackServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LoopbackServer.class);

  private final ServerSocket listener;
  private final Responder responder;
  private final String token = Digests.random(32);
  private final Lock queue = new ReentrantLock(true);
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "truetap-tape");
            thread.setDaemon(true);
            return thread;
          });

  private LoopbackServer(ServerSocket listener, Responder responder) {
    this.listener = listener;
    this.responder = responder;
  }

  /** Listens on a free port. */
  public static LoopbackServer start(Responder responder) {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      LoopbackServer server = new LoopbackServer(new ServerSocket(0, 64, loopback), responder);
      server.threads.execute(server::accept);
      return server;
    } catch (IOException e) {
      throw new TapeException("Cannot open a loopback port for the tape proxy: " + e, e);
    }
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  public String token() {
    return token;
  }

  /** The first failure of the responder. After one, the run proves nothing about the program. */
  public Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure.get());
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        sockets.add(socket);
        threads.execute(() -> serve(socket));
      }
    } catch (IOException | RejectedExecutionException e) {
      if (!listener.isClosed()) {
        failure.compareAndSet(null, new TapeException("The tape proxy stopped listening: " + e, e));
        closeQuietly(listener);
      }
      sockets.forEach(LoopbackServer::closeQuietly);
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      ProxyConnection connection = new ProxyConnection(socket);
      boolean open = true;
      while (open && connection.awaitRequest()) {
        open = serveOne(connection);
      }
    } catch (IOException e) {
      LOG.debug("A connection to the tape proxy ended: {}", e.toString());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      failure.compareAndSet(null, e);
    } catch (OutOfMemoryError e) {
      failure.compareAndSet(null, new TapeException("The tape proxy ran out of memory.", e));
    } finally {
      sockets.remove(socket);
    }
  }

  /** Returns whether the connection stays open. */
  private boolean serveOne(ProxyConnection connection) throws IOException, InterruptedException {
    IncomingCall call;
    try {
      call = readCall(connection);
    } catch (ProxyConnection.Refusal refusal) {
      connection.write(refusal.reply(), true);
      connection.drain();
      return false;
    }
    Optional<TapeOutcome.Reply> reply = onTheWire(call.request(), respond(call));
    if (reply.isPresent()) {
      connection.write(reply.get(), false);
    }
    return reply.isPresent();
  }

  private IncomingCall readCall(ProxyConnection connection)
      throws IOException, ProxyConnection.Refusal {
    byte[] body = connection.read(token);
    TapeRequest request =
        RunnerJson.parse(body)
            .filter(TapeRequest::isOne)
            .map(TapeRequest::new)
            .orElseThrow(
                () -> new ProxyConnection.Refusal(400, "The body is not JSON with a command."));
    return new IncomingCall(body, request, connection::hungUp);
  }

  /** Like the runner, takes commands one at a time, which gives a tape its order. */
  private TapeOutcome respond(IncomingCall call) throws InterruptedException {
    TapeRequest.Kind kind = call.request().kind();
    if (kind.isProbe() && kind != TapeRequest.Kind.FENCE) {
      return responder.respond(call);
    }
    queue.lockInterruptibly();
    try {
      return responder.respond(call);
    } finally {
      queue.unlock();
    }
  }

  private static Optional<TapeOutcome.Reply> onTheWire(TapeRequest request, TapeOutcome outcome) {
    if (outcome instanceof TapeOutcome.Reply reply) {
      return Optional.of(reply);
    }
    // Silence would have the client ask status until its deadline about a command that never left.
    // The code is none of the runner's, so the client takes it as proof of nothing.
    if (((TapeOutcome.Fault) outcome).cause() == TapeOutcome.Cause.REFUSED
        && request.kind() == TapeRequest.Kind.MUTATION) {
      return Optional.of(
          TapeOutcome.Reply.error(
              502, "TAPE_TARGET_REFUSED", "the runner behind the tape proxy took no connection"));
    }
    return Optional.empty();
  }

  /** Hangs up on every client, and waits until the responder has finished with their requests. */
  @Override
  public void close() {
    closeQuietly(listener);
    threads.shutdown();
    sockets.forEach(LoopbackServer::closeQuietly);
    try {
      if (!threads.awaitTermination(10, TimeUnit.SECONDS)) {
        threads.shutdownNow();
      }
    } catch (InterruptedException e) {
      threads.shutdownNow();
      Thread.currentThread().interrupt();
    }
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.debug("A socket of the tape proxy did not close: {}", e.toString());
    }
  }
}
