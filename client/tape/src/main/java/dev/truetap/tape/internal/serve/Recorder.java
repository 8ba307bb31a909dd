package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeExchange;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.mask.Mask;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Forwards each request and puts it on the tape before the program sees its outcome. If the tape
 * cannot be written, the program still gets its reply.
 */
public final class Recorder implements Responder {
  private final Relay relay;
  private final TapeWriter tape;
  private final AtomicReference<Mask> mask;
  private final Set<String> typingIds = ConcurrentHashMap.newKeySet();
  private final long startNanos = System.nanoTime();
  private int steps;
  private int faults;
  private @Nullable TapeException failure;

  public Recorder(Relay relay, TapeWriter tape) {
    this.relay = relay;
    this.tape = tape;
    this.mask = new AtomicReference<>(Mask.start(tape.masked()));
  }

  @Override
  public TapeOutcome respond(IncomingCall call) throws InterruptedException {
    long atMs = elapsedMs();
    Mask typed = mask.updateAndGet(before -> before.with(call.request()));
    boolean types = call.request().traits().carriesText();
    if (types) {
      typingIds.add(call.request().subjectId());
    }
    TapeOutcome outcome = relay.respond(call);
    boolean aboutTyping =
        types
            || (call.request().kind() == TapeRequest.Kind.STATUS
                && typingIds.contains(call.request().subjectId()));
    TapeOutcome hidden = aboutTyping ? typed.hideTyping(outcome) : typed.hide(outcome);
    append(new TapeExchange(atMs, elapsedMs() - atMs, typed.hide(call.request()), hidden));
    return outcome;
  }

  private synchronized void append(TapeExchange exchange) {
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
