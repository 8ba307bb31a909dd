package dev.truetap.conformance.simulation;

import dev.truetap.internal.time.Clock;
import java.time.Duration;
import java.util.PriorityQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Simulated time: it moves only while the client waits, from one event to the next. */
final class ModelClock implements Clock {
  static final long NEVER = Long.MAX_VALUE;
  private static final long EPOCH_MILLIS = 1_800_000_000_000L;

  private record Event(long at, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return at != other.at ? Long.compare(at, other.at) : Long.compare(order, other.order);
    }
  }

  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private long now;
  private long order;

  static long nanos(long millis) {
    return TimeUnit.MILLISECONDS.toNanos(millis);
  }

  void at(long time, Runnable action) {
    events.add(new Event(Math.max(now, time), order++, action));
  }

  void after(long millis, Runnable action) {
    at(now + nanos(millis), action);
  }

  /** Moves on until the condition holds, the time is up, or the thread is interrupted. */
  void await(BooleanSupplier done, Duration limit) {
    long end = now + limit.toNanos();
    while (!done.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
      if (events.isEmpty() || events.element().at() > end) {
        now = end;
        return;
      }
      step();
    }
  }

  @Override
  public void await(Future<?> work, Duration limit) {
    await(work::isDone, limit);
  }

  /** Lets everything in flight land. */
  void drain() {
    while (!events.isEmpty()) {
      step();
    }
  }

  private void step() {
    Event next = events.remove();
    now = next.at();
    next.action().run();
  }

  @Override
  public long nanoTime() {
    return now;
  }

  @Override
  public long epochMillis() {
    return EPOCH_MILLIS + TimeUnit.NANOSECONDS.toMillis(now);
  }

  @Override
  public void sleep(Duration duration) throws InterruptedException {
    await(() -> false, duration);
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
