package dev.truetap.tape.internal;

import dev.truetap.Secret;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.HttpTransport;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.run.LiveRunner;
import dev.truetap.tape.internal.serve.LoopbackServer;
import dev.truetap.tape.internal.serve.Responder;
import java.time.Duration;

/** A server around a responder, and a client that reaches it through a real socket. */
public final class Peer implements AutoCloseable {
  public final LoopbackServer server;
  private final HttpTransport transport;

  public Peer(Responder responder) {
    server = LoopbackServer.start(responder);
    transport =
        new HttpTransport(Endpoint.loopback(server.url().getPort(), Secret.of(server.token())));
  }

  public TapeOutcome send(TapeRequest request) {
    return send(request, Duration.ofSeconds(30));
  }

  public TapeOutcome send(TapeRequest request, Duration patience) {
    return LiveRunner.outcome(transport.attempt(Json.bytes(request.json()), patience));
  }

  @Override
  public void close() {
    transport.close();
    server.close();
  }
}
