package dev.truetap.conformance.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Attempt;
import dev.truetap.internal.transport.Flight;
import dev.truetap.internal.transport.Transport;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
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
  private final Map<ModelReply, Outcome> parsed = new HashMap<>();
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
    Flight flight = begin(body, timeout);
    session.clock().await(flight.outcome(), timeout);
    return flight.end();
  }

  @Override
  public Outcome attempt(
      byte[] body, Duration timeout, Duration overdue, Consumer<Flight> watcher) {
    return begin(body, timeout).watch(session.clock(), overdue, watcher);
  }

  @Override
  public Flight begin(byte[] body, Duration timeout) {
    Trip trip = new Trip(read(body));
    if (trip.order.type() == Fault.RequestType.MUTATION) {
      session.record().begun(trip.order);
      session.caller().sending();
    }
    if (Thread.currentThread().isInterrupted()) {
      trip.end(new Outcome.NotWritten("interrupted", false));
    } else if (session.forgesWitnesses() && trip.order.checksWitness()) {
      trip.end(replied(ModelReply.state("completed", trip.order)));
    } else {
      session.clock().after(latency, trip::connect);
      session.clock().at(session.clock().nanoTime() + timeout.toNanos(), trip::abandon);
    }
    return new Flight(trip.outcome, trip::abandon);
  }

  /** A long wait gets one answer over and over, which is parsed once. */
  private Outcome replied(ModelReply reply) {
    return parsed.computeIfAbsent(
        reply, same -> Outcome.ofResponse(200, true, reply.envelope().getBytes(UTF_8)));
  }

  /** A long wait asks one question over and over, and only its id changes. */
  private ModelRequest read(byte[] body) {
    int from = ModelRequest.ID_ENDS_AT;
    if (lastOrder == null
        || !lastOrder.inline()
        || !Arrays.equals(body, from, body.length, lastBody, from, lastBody.length)) {
      lastBody = body;
      lastOrder = ModelRequest.parse(body, session.record().use());
    }
    return lastOrder;
  }

  /** The way of one request to the runner, and of its answer back. */
  private final class Trip implements ModelExchange.Peer {
    private final ModelRequest order;
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private final long begunAt = session.clock().nanoTime();
    private ModelRunner target = session.behindPortOf(runner);
    private boolean connected;
    private boolean cancelled;

    Trip(ModelRequest order) {
      this.order = order;
    }

    void connect() {
      Fault.Outage outage = session.outage(route);
      Fault.Behaviour behaviour = outage == null ? null : outage.behaviour();
      if (cancelled || behaviour == Fault.Behaviour.UNROUTED) {
        return;
      }
      target = session.behindPortOf(runner);
      if (behaviour == Fault.Behaviour.REFUSED || !target.listens(route)) {
        end(new Outcome.NotWritten("connection refused", true));
        return;
      }
      connected = true;
      carry(() -> target.receive(new ModelExchange(order, this), session.script()));
    }

    /** curl cannot say how far it got, and can outlive xcrun, so its request may still arrive. */
    void abandon() {
      if (outcome.isDone()) {
        return;
      }
      if (route == Attempt.Route.DIRECT && !connected) {
        cancelled = true;
        end(new Outcome.NotWritten("the connect timed out", false));
      } else if (Thread.currentThread().isInterrupted()) {
        end(new Outcome.Lost(Outcome.Loss.BROKEN, "interrupted"));
      } else {
        end(new Outcome.Lost(Outcome.Loss.TIMED_OUT, "no reply in time"));
      }
    }

    /** Returns false if the client had stopped listening. */
    boolean end(Outcome ended) {
      if (!outcome.complete(ended)) {
        return false;
      }
      // A caller that is killed leaves an intent, and no word of whether it wrote.
      boolean inDoubt = !(ended instanceof Outcome.NotWritten) || session.caller().dead();
      if (order.type() == Fault.RequestType.MUTATION && inDoubt) {
        session.record().written(order, target, begunAt, session.deadline());
      } else if (order.type() == Fault.RequestType.WITNESS) {
        session.record().witness(ended instanceof Outcome.Replied);
      }
      return true;
    }

    @Override
    public void reply(ModelReply given) {
      hear(replied(given), given);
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
            if (end(heard) && given != null && given.proof() && !order.checksWitness()) {
              session.record().handedProof();
            }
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
