package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.contract.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs tool calls one at a time, in the order in which they came: a tap must follow its scroll. */
final class CallQueue implements AutoCloseable {
  private static final int MOST_WAITING = 200;
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);

  /** An equal call that comes this long after one that is still open is a retry of it. */
  private static final Duration RETRY_AFTER = Duration.ofSeconds(1);

  private final ToolCallHandler handler;
  private final CancelledCalls cancelled;
  private final ExecutorService worker =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "truetap-mcp"));
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "truetap-mcp-progress"));

  // Guarded by this.
  private final List<ToolCall> open = new ArrayList<>();
  private final Set<ToolCall> retried = new HashSet<>();

  @SuppressWarnings("FutureReturnValueIgnored") // The timer runs until close ends it.
  CallQueue(ToolCallHandler handler, CancelledCalls cancelled) {
    this.handler = handler;
    this.cancelled = cancelled;
    long interval = PROGRESS_INTERVAL.toMillis();
    timer.scheduleAtFixedRate(this::tellProgress, interval, interval, TimeUnit.MILLISECONDS);
  }

  /** The result of a call that is cancelled never completes. */
  synchronized CompletableFuture<ObjectNode> submit(ToolCall call) {
    if (open.size() >= MOST_WAITING) {
      Failure full = Failure.badInput(MOST_WAITING + " calls are waiting already.");
      return CompletableFuture.completedFuture(handler.refuse(call, full).toJson(List.of()));
    }
    // Some clients give up on a call without cancelling it.
    open.stream()
        .filter(earlier -> call.repeats(earlier) && earlier.age().compareTo(RETRY_AFTER) > 0)
        .forEach(retried::add);
    open.add(call);
    CompletableFuture<ObjectNode> answer = new CompletableFuture<>();
    worker.execute(() -> finish(call, handler.answer(call), answer));
    return answer;
  }

  private synchronized void finish(
      ToolCall call, ToolResult result, CompletableFuture<ObjectNode> answer) {
    call.finish();
    open.remove(call);
    boolean givenUp = retried.remove(call);
    if (call.cancelled()) {
      cancelled.record(call, result);
      handler.forgetViews();
      return;
    }
    answer.complete(result.toJson(cancelled.tell(call, result)));
    if (givenUp) {
      cancelAnswered(call.id());
    }
  }

  /** Drops a call that still waits, and stops one that runs. An unknown id is ignored. */
  synchronized void cancel(JsonNode id) {
    List<ToolCall> meant = open.stream().filter(call -> call.id().equals(id)).toList();
    for (ToolCall call : meant) {
      call.cancel();
      cancelled.expect(call);
    }
    if (meant.isEmpty()) {
      cancelAnswered(id);
    }
  }

  /** The answer and the cancellation have crossed, so the client ignores the answer. */
  private void cancelAnswered(JsonNode id) {
    if (cancelled.untell(id)) {
      handler.forgetViews();
    }
  }

  private synchronized void tellProgress() {
    for (ToolCall call : open) {
      if (call.age().compareTo(PROGRESS_INTERVAL.dividedBy(2)) > 0) {
        String state = call.equals(open.get(0)) ? "Still working" : "Waiting for an earlier call";
        call.progress(state + " after " + call.age().toSeconds() + " s");
      }
    }
  }

  /** Stops every call, running or waiting, and returns when each has been answered. */
  @Override
  public void close() {
    handler.hurry();
    synchronized (this) {
      open.forEach(ToolCall::stop);
    }
    worker.shutdown();
    try {
      worker.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      timer.shutdownNow();
      worker.shutdownNow();
    }
  }
}
