package dev.truetap.mcp.internal;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Runs tool calls one at a time, in the order in which they came: a tap must follow its scroll. */
final class CallQueue {
  private final ExecutorService worker =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "truetap-mcp"));

  /** Cancelling the result drops a call that still waits, and interrupts one that runs. */
  <T> Mono<T> submit(Supplier<T> call) {
    return Mono.create(
        sink -> {
          Future<?> turn =
              worker.submit(() -> Mono.fromSupplier(call).subscribe(sink::success, sink::error));
          sink.onCancel(() -> turn.cancel(true));
        });
  }

  /** Interrupts every call, running or waiting, and returns when each has been answered. */
  void drain() throws InterruptedException {
    List<Runnable> waiting = worker.shutdownNow();
    worker.awaitTermination(1, TimeUnit.MINUTES);
    for (Runnable call : waiting) {
      Thread.currentThread().interrupt();
      call.run();
      Thread.interrupted();
    }
  }
}
