package dev.truetap.internal.dispatch;

import dev.truetap.DispatchListener;
import dev.truetap.TapMode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.process.GracefulStop;
import dev.truetap.internal.process.VideoRecorder;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;

/** Runs the calls of one session, one at a time, and lets nothing out but a {@link Failure}. */
public final class Engine implements AutoCloseable {
  private final Session session;
  private final Clock clock;
  private final Limits limits;
  private final TapMode taps;
  private final Events events;
  private final ReentrantLock turn = new ReentrantLock(true);
  private final VideoRecorder video = new VideoRecorder();
  private final AtomicBoolean closed = new AtomicBoolean();

  /** The steps of a call. */
  public interface Body<T> {
    T run(Call call) throws InterruptedException;
  }

  public Engine(Session session, Clock clock, Limits limits, DispatchListener events) {
    this(session, clock, limits, events, TapMode.SYNTHESIZED);
  }

  public Engine(
      Session session, Clock clock, Limits limits, DispatchListener events, TapMode taps) {
    this.taps = taps;
    this.session = session;
    this.clock = clock;
    this.limits = limits;
    this.events = events instanceof Events all ? all : new Events(List.of(events));
  }

  public Session session() {
    return session;
  }

  public Events events() {
    return events;
  }

  public Deadline deadline(Duration timeout) {
    return Deadline.after(clock, timeout);
  }

  public <T> T run(Deadline deadline, StepLog steps, Body<T> body) {
    Call call =
        new Call(
            session,
            new Allowance(deadline, limits, session.restartable()),
            events,
            steps,
            taps,
            video,
            closed::get);
    GracefulStop.Hold hold = GracefulStop.call();
    try (hold) {
      if (!turn.tryLock(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS)) {
        throw Failure.of(
            Row.SESSION_BUSY, "Another thread's call held the device until the deadline.");
      }
      try {
        call.requireOpen();
        return body.run(call);
      } finally {
        turn.unlock();
      }
    } catch (Throwable thrown) {
      throw call.disclose(thrown);
    }
  }

  /** Does not wait for a call in progress, which sends no further command and starts no runner. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      try {
        video.close();
        session.close();
      } catch (RuntimeException e) {
        throw Failure.from(e);
      } finally {
        events.onClose();
      }
    }
  }
}
