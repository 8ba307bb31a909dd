package dev.truetap.tape.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeExchange;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.mask.Mask;
import java.util.ArrayList;
import java.util.List;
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
  private final List<TapeExchange> earlyPolls = new ArrayList<>();
  private @Nullable String running;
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
    TapeRequest request = call.request();
    if (request.kind() == TapeRequest.Kind.WITNESS) {
      return relay.respond(call); // When a client needs one depends on its timing alone.
    }
    long atMs = elapsedMs();
    Mask typed = mask.updateAndGet(before -> before.with(request));
    if (!request.kind().isProbe()) {
      begin(request);
    }
    TapeOutcome outcome = relay.respond(call);
    TapeOutcome kept =
        request.kind() == TapeRequest.Kind.WITNESS_CHECK ? withoutWitnessReply(outcome) : outcome;
    TapeOutcome hidden =
        typingIds.contains(request.subjectId()) ? typed.hideTyping(kept) : typed.hide(kept);
    finish(new TapeExchange(atMs, elapsedMs() - atMs, typed.hide(request), hidden));
    return outcome;
  }

  /** The journal repeats the reply of the witness, which may have been a command that typed. */
  private static TapeOutcome withoutWitnessReply(TapeOutcome outcome) {
    if (outcome instanceof TapeOutcome.Reply reply && reply.data() instanceof ObjectNode entry) {
      TapeOutcome.Reply bare = TapeOutcome.Reply.empty();
      ((ObjectNode) bare.data())
          .setAll(entry.deepCopy().retain("lifecycleState", "lifecycleCommand"));
      return bare;
    }
    return outcome;
  }

  private synchronized void begin(TapeRequest command) {
    if (command.traits().carriesText()) {
      typingIds.add(command.subjectId());
    }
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
