package dev.truetap.tape.internal.serve;

import dev.truetap.internal.time.Deadline;
import dev.truetap.tape.internal.format.Outcome;
import dev.truetap.tape.internal.format.Request;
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
  private static final Outcome ABANDONED =
      new Outcome.Fault(Outcome.Cause.ABANDONED, "the program stopped waiting");

  /**
   * The runner performs a mutation even if its sender has hung up, so the relay takes this long to
   * forward one.
   */
  private static final Duration TIME_TO_WRITE = Duration.ofSeconds(1);

  private final Function<byte[], Outcome> attempt;

  /**
   * Forwards through {@code attempt}, which sends a body once, never retries, and gives up when its
   * thread is interrupted.
   */
  public Relay(Function<byte[], Outcome> attempt) {
    this.attempt = attempt;
  }

  @Override
  public Outcome respond(Call call) throws InterruptedException {
    FutureTask<Outcome> sending = new FutureTask<>(() -> attempt.apply(call.body()));
    Thread sender = new Thread(sending, "truetap-tape-relay");
    sender.setDaemon(true);
    sender.start();
    try {
      return await(sending, call);
    } catch (ExecutionException e) {
      // Whatever went wrong may have gone wrong after the write.
      return new Outcome.Fault(Outcome.Cause.LOST, "the proxy failed to forward it");
    } finally {
      // The next command must not overtake this one.
      sending.cancel(true);
      sender.join(5_000);
    }
  }

  private static Outcome await(FutureTask<Outcome> sending, Call call)
      throws InterruptedException, ExecutionException {
    Deadline written =
        Deadline.after(
            call.request().kind() == Request.Kind.MUTATION ? TIME_TO_WRITE : Duration.ZERO);
    while (true) {
      try {
        Outcome outcome = sending.get(20, TimeUnit.MILLISECONDS);
        return call.abandoned() ? ABANDONED : outcome;
      } catch (TimeoutException notYet) {
        if (written.expired() && call.abandoned()) {
          return ABANDONED;
        }
      }
    }
  }
}
