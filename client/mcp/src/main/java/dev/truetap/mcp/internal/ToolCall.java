package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of a tool, from its arrival until it is answered or cancelled. */
final class ToolCall {
  private final JsonNode id;
  private final Tool tool;
  private final JsonNode arguments;
  private final boolean stateless;
  private final Consumer<String> progress;
  private final long arrival = System.nanoTime();

  // Guarded by this.
  private @Nullable Thread worker;
  private boolean stopped;
  private boolean cancelled;
  private boolean finished;

  private volatile @Nullable String simulator;

  /** A stateless call must not rely on what earlier calls over the same connection were shown. */
  ToolCall(
      JsonNode id, Tool tool, JsonNode arguments, boolean stateless, Consumer<String> progress) {
    this.id = id;
    this.tool = tool;
    this.arguments = arguments;
    this.stateless = stateless;
    this.progress = progress;
  }

  JsonNode id() {
    return id;
  }

  Tool tool() {
    return tool;
  }

  /** As they came, unchecked. */
  JsonNode arguments() {
    return arguments;
  }

  boolean stateless() {
    return stateless;
  }

  /** In the terms of {@link System#nanoTime}. */
  long arrival() {
    return arrival;
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - arrival);
  }

  boolean repeats(ToolCall other) {
    return tool.equals(other.tool) && arguments.equals(other.arguments);
  }

  /** The simulator that it went to, once that is known. */
  @Nullable String simulator() {
    return simulator;
  }

  void goesTo(String identity) {
    simulator = identity;
  }

  synchronized void progress(String message) {
    if (!cancelled && !finished) {
      progress.accept(message);
    }
  }

  /** The client no longer waits for it. */
  synchronized void cancel() {
    cancelled = true;
    stop();
  }

  synchronized boolean cancelled() {
    return cancelled;
  }

  /** Keeps it from sending anything more. */
  synchronized void stop() {
    stopped = true;
    if (worker != null) {
      worker.interrupt();
    }
  }

  synchronized boolean stopped() {
    return stopped;
  }

  /** Lets {@link #stop} interrupt the current thread, at once if it has been called already. */
  synchronized void allowInterrupt() {
    worker = Thread.currentThread();
    if (stopped) {
      worker.interrupt();
    }
  }

  /** Shields the current thread from {@link #stop}, and clears its interrupt. */
  synchronized void forbidInterrupt() {
    worker = null;
    Thread.interrupted();
  }

  synchronized void finish() {
    finished = true;
  }
}
