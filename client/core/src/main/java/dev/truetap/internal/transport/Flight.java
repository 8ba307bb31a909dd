package dev.truetap.internal.transport;

import dev.truetap.internal.time.Clock;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An attempt that goes on while its maker does something else.
 *
 * @param outcome completes within the attempt's timeout
 * @param abandon makes the attempt end promptly, with an outcome that is true of what it wrote
 */
public record Flight(CompletableFuture<Outcome> outcome, Runnable abandon) {
  static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          2,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          work -> {
            Thread thread = new Thread(work, "truetap-attempt");
            thread.setDaemon(true);
            return thread;
          });

  /** Makes the attempt on another thread, which is interrupted to abandon it. */
  static Flight inBackground(Supplier<Outcome> attempt) {
    Worker worker = new Worker(attempt);
    return new Flight(CompletableFuture.supplyAsync(worker, THREADS), worker::interrupt);
  }

  public boolean ended() {
    return outcome.isDone();
  }

  /** Abandons the attempt unless it has ended, and returns its outcome. */
  public Outcome end() {
    if (!ended()) {
      abandon.run();
    }
    return outcome.join();
  }

  /**
   * Waits for the outcome as {@link Transport#attempt(byte[], Duration, Duration, Consumer)} says.
   */
  public Outcome watch(Clock clock, Duration overdue, Consumer<Flight> watcher) {
    try {
      clock.await(outcome, overdue);
      if (!ended() && !Thread.currentThread().isInterrupted()) {
        watcher.accept(this);
      }
    } finally {
      end();
    }
    return outcome.join();
  }

  /** Takes an interrupt before, during or after its attempt, and passes none on to other work. */
  private static final class Worker implements Supplier<Outcome> {
    private final Supplier<Outcome> attempt;
    private @Nullable Thread thread;
    private boolean interrupted;

    Worker(Supplier<Outcome> attempt) {
      this.attempt = attempt;
    }

    @Override
    public Outcome get() {
      synchronized (this) {
        if (interrupted) {
          return new Outcome.NotWritten("interrupted", false);
        }
        thread = Thread.currentThread();
      }
      try {
        return attempt.get();
      } finally {
        synchronized (this) {
          thread = null;
        }
      }
    }

    synchronized void interrupt() {
      interrupted = true;
      if (thread != null) {
        thread.interrupt();
      }
    }
  }
}
