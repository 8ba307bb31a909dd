package dev.truetap.tape.internal.serve;

import dev.truetap.internal.time.Deadline;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Forwards a request to a live runner, byte for byte and once at most. It waits for as long as the
 * program does, and hangs up when the program does.
 */
public final class Relay implements Responder {
  private static final TapeOutcome ABANDONED =
      new TapeOutcome.Fault(TapeOutcome.Cause.ABANDONED, "the program stopped waiting");

  /**
   * The runner performs a mutation even if its sender has hung up, so the relay takes this long to
   * forward one.
   */
  private static final Duration TIME_TO_WRITE = Duration.ofSeconds(1);

  private final Function<byte[], TapeOutcome> attempt;

  /**
   * Forwards through {@code attempt}, which sends a body once, never retries, and gives up when its
   * thread is interrupted.
   */
  public Relay(Function<byte[], TapeOutcome> attempt) {
    this.attempt = attempt;
  }

  @Override
  public TapeOutcome respond(IncomingCall call) throws InterruptedException {
    FutureTask<TapeOutcome> sending = new FutureTask<>(() -> attempt.apply(call.body()));
    Thread sender = new Thread(sending, "truetap-tape-relay");
    sender.setDaemon(true);
    sender.start();
    try {
      return await(sending, call);
    } catch (ExecutionException e) {
      // Whatever went wrong may have gone wrong after the write.
      return new TapeOutcome.Fault(TapeOutcome.Cause.LOST, "the proxy failed to forward it");
    } finally {
      // The next command must not overtake this one.
      sending.cancel(true);
      sender.join(5_000);
    }
  }

  private static TapeOutcome await(FutureTask<TapeOutcome> sending, IncomingCall call)
      throws InterruptedException, ExecutionException {
    Deadline written =
        Deadline.after(
            call.request().kind() == TapeRequest.Kind.MUTATION ? TIME_TO_WRITE : Duration.ZERO);
    while (true) {
      try {
        TapeOutcome outcome = sending.get(20, TimeUnit.MILLISECONDS);
        return call.abandoned() ? ABANDONED : outcome;
      } catch (TimeoutException notYet) {
        if (written.expired() && call.abandoned()) {
          return ABANDONED;
        }
      }
    }
  }
}
