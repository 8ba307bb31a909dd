package dev.truetap.conformance.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Attempt;
import dev.truetap.internal.transport.Transport;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One route to one model runner. Replies are bytes, which the client's own classifier reads. */
final class ModelRoute implements Transport {
  /** One way. Starting xcrun and curl is what takes the time. */
  private static final int CURL_MILLIS = 100;

  private static final int DIRECT_MILLIS = 1;

  private final ModelSession session;
  private final ModelRunner runner;
  private final Attempt.Route route;
  private final int latency;
  private byte[] lastBody = new byte[0];
  private @Nullable ModelRequest lastOrder;

  ModelRoute(ModelSession session, ModelRunner runner, Attempt.Route route) {
    this.session = session;
    this.runner = runner;
    this.route = route;
    this.latency = route == Attempt.Route.DIRECT ? DIRECT_MILLIS : CURL_MILLIS;
  }

  @Override
  public Attempt.Route route() {
    return route;
  }

  @Override
  public Outcome attempt(byte[] body, Duration timeout) {
    if (Thread.currentThread().isInterrupted()) {
      return new Outcome.NotWritten("interrupted", false);
    }
    Flight flight = new Flight(read(body));
    session.clock().after(latency, flight::connect);
    session.clock().await(() -> flight.outcome != null, timeout);
    Outcome outcome = flight.outcome != null ? flight.outcome : abandon(flight);
    if (flight.answer != null) {
      session.record().handed(flight.answer);
    }
    if (flight.order.type() == Fault.RequestType.MUTATION
        && !(outcome instanceof Outcome.NotWritten)) {
      session.record().written(session.deadline());
    }
    return outcome;
  }

  /** A long wait asks one question over and over, and only its id changes. */
  private ModelRequest read(byte[] body) {
    int from = ModelRequest.ID_ENDS_AT;
    if (lastOrder == null
        || !lastOrder.inline()
        || !Arrays.equals(body, from, body.length, lastBody, from, lastBody.length)) {
      lastBody = body;
      lastOrder = ModelRequest.parse(body);
    }
    return lastOrder;
  }

  /** curl cannot say how far it got, and can outlive xcrun, so its request may still arrive. */
  private Outcome abandon(Flight flight) {
    if (route == Attempt.Route.DIRECT && !flight.connected) {
      flight.cancelled = true;
      return new Outcome.NotWritten("the connect timed out", false);
    }
    return Thread.currentThread().isInterrupted()
        ? new Outcome.Lost(Outcome.Loss.BROKEN, "interrupted")
        : new Outcome.Lost(Outcome.Loss.TIMED_OUT, "no reply in time");
  }

  private final class Flight implements ModelExchange.Peer {
    private final ModelRequest order;
    private boolean connected;
    private boolean cancelled;
    private @Nullable Outcome outcome;
    private @Nullable ModelReply answer;

    Flight(ModelRequest order) {
      this.order = order;
    }

    void connect() {
      Fault.Outage outage = session.outage(route);
      Fault.Behaviour behaviour = outage == null ? null : outage.behaviour();
      if (cancelled || behaviour == Fault.Behaviour.UNROUTED) {
        return;
      }
      if (behaviour == Fault.Behaviour.REFUSED || !runner.listens(route)) {
        outcome = new Outcome.NotWritten("connection refused", true);
        return;
      }
      connected = true;
      carry(() -> runner.receive(new ModelExchange(order, this), session.script()));
    }

    @Override
    public void reply(ModelReply given) {
      hear(Outcome.ofResponse(200, true, given.envelope().getBytes(UTF_8)), given);
    }

    @Override
    public void broken(Fault.Kind how) {
      hear(
          switch (how) {
            case GARBAGE -> Outcome.ofResponse(200, true, "{}".getBytes(UTF_8));
            case PROXY_ERROR -> Outcome.ofResponse(503, false, "{\"ok\":true}".getBytes(UTF_8));
            default -> new Outcome.Lost(Outcome.Loss.BROKEN, "the connection ended");
          },
          null);
    }

    private void hear(Outcome heard, @Nullable ModelReply given) {
      Runnable arrive =
          () -> {
            outcome = heard;
            answer = given;
          };
      carry(() -> session.clock().after(latency, arrive));
    }

    /** Delivers now, when the outage ends, or never. */
    private void carry(Runnable delivery) {
      Fault.Outage outage = session.outage(route);
      if (outage == null) {
        delivery.run();
      } else if (outage.behaviour() == Fault.Behaviour.STALLED) {
        session.clock().at(Span.of(outage).to(), delivery);
      }
    }
  }
}
