package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeExchange;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.mask.ExchangeMasker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Forwards each request and puts it on the tape before the program sees its outcome. If the tape
 * cannot be written, the program still gets its reply.
 */
public final class Recorder implements Responder {
  private final Relay relay;
  private final TapeWriter tape;
  private final ExchangeMasker masker;
  private final long startNanos = System.nanoTime();
  private final List<TapeExchange> earlyPolls = new ArrayList<>();
  private @Nullable String running;
  private int steps;
  private int faults;
  private @Nullable TapeException failure;

  public Recorder(Relay relay, TapeWriter tape) {
    this.relay = relay;
    this.tape = tape;
    this.masker = new ExchangeMasker(tape.masked());
  }

  @Override
  public TapeOutcome respond(IncomingCall call) throws InterruptedException {
    TapeRequest request = call.request();
    if (request.kind() == TapeRequest.Kind.WITNESS) {
      return relay.respond(call); // When a client needs one depends on its timing alone.
    }
    long atMs = elapsedMs();
    UnaryOperator<TapeExchange> masked = masker.before(request);
    if (!request.kind().isProbe()) {
      begin(request);
    }
    TapeOutcome outcome = relay.respond(call);
    finish(masked.apply(new TapeExchange(atMs, elapsedMs() - atMs, request, outcome)));
    return outcome;
  }

  private synchronized void begin(TapeRequest command) {
    running = command.subjectId();
  }

  /** The polls about a command that is still running go on the tape after it, if it is lost. */
  private synchronized void finish(TapeExchange exchange) {
    TapeRequest request = exchange.request();
    if (request.kind().followsUp() && request.subjectId().equals(running)) {
      earlyPolls.add(exchange);
      return;
    }
    append(exchange);
    if (!request.kind().isProbe()) {
      if (exchange.outcome() instanceof TapeOutcome.Fault) {
        earlyPolls.forEach(this::append);
      }
      earlyPolls.clear();
      running = null;
    }
  }

  private void append(TapeExchange exchange) {
    // A record after a torn one would turn a short tape into a damaged one.
    if (failure != null) {
      return;
    }
    try {
      tape.append(exchange);
      steps++;
      faults += exchange.outcome() instanceof TapeOutcome.Fault ? 1 : 0;
    } catch (TapeException e) {
      failure = e;
    }
  }

  private long elapsedMs() {
    return (System.nanoTime() - startNanos) / 1_000_000;
  }

  public synchronized int steps() {
    return steps;
  }

  public synchronized int faults() {
    return faults;
  }

  /** Why the tape stops short of the run, if it does. */
  public synchronized Optional<TapeException> failure() {
    return Optional.ofNullable(failure);
  }
}
