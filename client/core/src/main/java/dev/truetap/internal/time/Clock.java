package dev.truetap.internal.time;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Time as the dispatcher sees it. The fault simulation supplies its own. */
public interface Clock {
  Clock SYSTEM =
      new Clock() {
        @Override
        public long nanoTime() {
          return System.nanoTime();
        }

        @Override
        public long epochMillis() {
          return System.currentTimeMillis();
        }

        @Override
        public void sleep(Duration duration) throws InterruptedException {
          TimeUnit.NANOSECONDS.sleep(duration.toNanos());
        }
      };

  /** Monotonic time, for deadlines. */
  long nanoTime();

  /** Wall time, for what other processes read. */
  long epochMillis();

  void sleep(Duration duration) throws InterruptedException;

  /**
   * Waits until the work is done, the time is up, or the thread is interrupted, which stays set.
   */
  default void await(Future<?> work, Duration limit) {
    try {
      work.get(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException leftToTheCaller) {
      // The work itself says whether and how it ended.
    }
  }
}
