package dev.truetap.internal.process;

import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets work in progress reach its verdict when the JVM exits, as on SIGTERM or Ctrl-C.
 *
 * <p>Work that has sent no mutation is interrupted at once, and can send none afterwards. A call
 * that has begun to send may go on for {@link #TO_FINISH}, and is interrupted only then. The exit
 * waits a little longer for the verdicts to be stored and printed, and then runs the {@link
 * ExitHooks}.
 */
public final class GracefulStop {
  /** How long a call that has begun to send may go on. */
  private static final Duration TO_FINISH = Duration.ofSeconds(3);

  private static final Duration TO_RECORD = Duration.ofSeconds(3);

  /** For a program that prints a verdict without holding the exit back. */
  private static final Duration TO_PRINT = Duration.ofMillis(200);

  private static final Set<Worker> WORKERS = ConcurrentHashMap.newKeySet();
  private static final ThreadLocal<@Nullable Worker> CURRENT = new ThreadLocal<>();
  private static volatile boolean stopping;

  private GracefulStop() {}

  /** Holds the exit back until it is closed, which the thread that opened it must do. */
  public interface Hold extends AutoCloseable {
    @Override
    void close();
  }

  private enum Kind {
    CALL,
    WORK,
    REPORT
  }

  /** For one call of the user, from before its intent until its outcome is stored. */
  public static Hold call() {
    return hold(Kind.CALL);
  }

  /** For a thread that makes calls and records them. It is interrupted between two calls. */
  public static Hold work() {
    return hold(Kind.WORK);
  }

  /** For a thread that prints how calls ended. It is awaited only if any was in progress. */
  public static Hold report() {
    return hold(Kind.REPORT);
  }

  /** Whether the JVM has begun to exit. */
  public static boolean stopping() {
    return stopping;
  }

  /**
   * Asks leave for this thread's call to send a mutation.
   *
   * @return false if the exit has told this thread to stop, and its call has sent nothing yet
   */
  public static boolean maySend() {
    Worker worker = CURRENT.get();
    return worker == null || worker.beginSending();
  }

  private static Hold hold(Kind kind) {
    ExitHooks.install();
    Worker found = CURRENT.get();
    Worker worker = found != null ? found : new Worker(Thread.currentThread());
    CURRENT.set(worker);
    WORKERS.add(worker);
    worker.enter(kind);
    return () -> {
      if (worker.leave(kind)) {
        WORKERS.remove(worker);
        CURRENT.remove();
      }
    };
  }

  /** Runs first when the JVM exits. Returns at once if nothing is in progress. */
  static void stop() {
    stopping = true;
    List<Worker> workers = List.copyOf(WORKERS);
    boolean busy = workers.stream().anyMatch(Worker::busy);
    workers.forEach(Worker::askToStop);
    if (!busy) {
      return;
    }
    await(TO_FINISH, () -> workers.stream().noneMatch(Worker::sending));
    workers.forEach(Worker::interruptIfSending);
    await(TO_RECORD, () -> workers.stream().noneMatch(WORKERS::contains));
    await(TO_PRINT, () -> false);
  }

  private static void await(Duration limit, BooleanSupplier done) {
    Deadline deadline = Deadline.after(limit);
    while (!done.getAsBoolean() && !deadline.expired()) {
      LockSupport.parkNanos(5_000_000);
    }
  }

  /** The holds of one thread. */
  private static final class Worker {
    private final Thread thread;
    private int holds;
    private int calls;
    private int interruptible;
    private boolean sending;
    private boolean askedToStop;

    Worker(Thread thread) {
      this.thread = thread;
    }

    synchronized void enter(Kind kind) {
      holds++;
      calls += kind == Kind.CALL ? 1 : 0;
      interruptible += kind == Kind.REPORT ? 0 : 1;
    }

    /** Says whether that was the last hold. */
    synchronized boolean leave(Kind kind) {
      calls -= kind == Kind.CALL ? 1 : 0;
      interruptible -= kind == Kind.REPORT ? 0 : 1;
      if (calls == 0 && sending) {
        sending = false;
        if (askedToStop) {
          thread.interrupt(); // It was put off until the call's outcome was stored.
        }
      }
      return --holds == 0;
    }

    synchronized boolean beginSending() {
      sending |= !askedToStop;
      return sending;
    }

    synchronized boolean busy() {
      return interruptible > 0;
    }

    synchronized boolean sending() {
      return sending;
    }

    synchronized void askToStop() {
      askedToStop = true;
      if (busy() && !sending) {
        thread.interrupt();
      }
    }

    synchronized void interruptIfSending() {
      if (sending) {
        thread.interrupt();
      }
    }
  }
}
