package dev.truetap.internal.transport;

import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import okio.AsyncTimeout;
import org.jspecify.annotations.Nullable;

/**
 * Starts a watcher on another thread once an attempt is overdue. The attempt itself stays on the
 * caller's thread, since handing every command over would cost more than the rest of the client.
 */
final class OverdueAlarm extends AsyncTimeout {
  private final Runnable abandon;
  private final Consumer<Flight> watcher;
  private @Nullable Watching watching;
  private boolean over;

  private record Watching(Flight flight, CompletableFuture<?> watcher) {}

  OverdueAlarm(Runnable abandon, Consumer<Flight> watcher) {
    this.abandon = abandon;
    this.watcher = watcher;
  }

  void set(Duration overdue) {
    timeout(overdue.toNanos(), TimeUnit.NANOSECONDS);
    enter();
  }

  @Override
  protected synchronized void timedOut() {
    if (!over) {
      Flight flight = new Flight(new CompletableFuture<>(), abandon);
      watching =
          new Watching(
              flight, CompletableFuture.runAsync(() -> watcher.accept(flight), Flight.THREADS));
    }
  }

  /**
   * Tells the watcher, if one has started, that the attempt has ended, and waits for it to stop.
   */
  void finish(Outcome outcome) {
    exit();
    Watching started;
    synchronized (this) {
      over = true;
      started = watching;
    }
    if (started != null) {
      started.flight().outcome().complete(outcome);
      started.watcher().join();
    }
  }
}
