package dev.truetap.internal.pool;

import dev.truetap.Device;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import io.github.resilience4j.core.IntervalFunction;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Leases each simulator to one caller at a time.
 *
 * <p>The health rule: while another simulator could do the work, one is leased only after its
 * runner has answered. One that cannot start is left out for a pause, which doubles with each
 * failure, and is then tried again. The last possible one is leased unchecked, so that the caller's
 * own first call reports the cause.
 *
 * @param <S> whatever the caller needs in order to open a device
 */
public final class Pool<S> {
  private static final Logger LOG = LoggerFactory.getLogger(Pool.class);
  private static final IntervalFunction PAUSES =
      IntervalFunction.ofExponentialBackoff(Duration.ofSeconds(30), 2, Duration.ofMinutes(10));
  private static final int POLL_MILLIS = 100;

  /** Why a simulator is left out, how often it has failed in a row, and until when. */
  public record Sickness(String why, int failures, Deadline pause) {}

  private final List<S> simulators;
  private final Consumer<Device> closer;
  private final Clock clock;

  private final Map<S, Sickness> sick = new ConcurrentHashMap<>();
  private final Set<Lease<S>> leases = ConcurrentHashMap.newKeySet();

  // Guarded by this. The one used last comes first, so that callers in a row need one runner only.
  private final Deque<S> free;

  /** A pool that gives each device to {@code closer} when its lease ends. */
  public Pool(List<S> simulators, Consumer<Device> closer, Clock clock) {
    this.simulators = new CopyOnWriteArrayList<>(simulators);
    this.free = new ArrayDeque<>(simulators);
    this.closer = closer;
    this.clock = clock;
  }

  /** Adds a simulator, for the leases that are asked for from now on. */
  public synchronized void add(S simulator) {
    simulators.add(simulator);
    free.addLast(simulator);
  }

  /** For an opener: owns the device's simulator, or closes the device if another process does. */
  public static Device claim(Device device) {
    try {
      ExecutorDevice.of(device).executor().claim(Duration.ofMillis(POLL_MILLIS));
      return device;
    } catch (InterruptedException | RuntimeException e) {
      device.close();
      throw Failure.from(e);
    }
  }

  /** Waits for a wanted simulator. If {@code open} throws {@code session.busy}, it waits on. */
  public Lease<S> lease(Predicate<S> wanted, Duration wait, Function<S, Device> open)
      throws InterruptedException {
    return lease(1, wanted, wait, open).get(0);
  }

  /** Waits for several at once. It holds none while it waits, so callers cannot deadlock. */
  public List<Lease<S>> lease(
      int count, Predicate<S> wanted, Duration wait, Function<S, Device> open)
      throws InterruptedException {
    Deadline deadline = Deadline.after(clock, wait);
    List<S> candidates = new ArrayList<>(simulators.stream().filter(wanted).toList());
    if (candidates.size() < count) {
      throw Failure.badInput(
          count == 1
              ? "The pool has no such simulator."
              : count
                  + " simulators are needed at once, and the pool has "
                  + candidates.size()
                  + ".");
    }
    int lateTries = 0; // However short the wait, each simulator gets its try.
    while (true) {
      // Every process opens them in the same order, so that no two hold one each and wait.
      Queue<S> taken = new PriorityQueue<>(Comparator.comparing(Object::toString));
      taken.addAll(take(count, candidates, deadline));
      List<Lease<S>> opened = new ArrayList<>();
      try {
        while (!taken.isEmpty()) {
          Optional<Lease<S>> lease = open(taken.remove(), open, candidates, count);
          if (lease.isEmpty()) {
            break;
          }
          opened.add(lease.get());
        }
      } finally {
        if (opened.size() < count) {
          taken.forEach(simulator -> giveBack(simulator, null, free::addFirst));
          opened.forEach(Lease::close);
        }
      }
      if (opened.size() == count) {
        return opened;
      }
      if (deadline.expired() && ++lateTries >= simulators.size()) {
        throw Failure.of(
            Row.SESSION_BUSY, "Other processes held the simulators until the deadline.");
      }
      deadline.sleep(Duration.ofMillis(POLL_MILLIS));
    }
  }

  /** Opens a simulator that was taken, or gives it back. A sick one also leaves the candidates. */
  private Optional<Lease<S>> open(
      S simulator, Function<S, Device> open, List<S> candidates, int needed) {
    boolean hasSpare = candidates.size() > needed;
    Lease<S> lease = null;
    try {
      lease = new Lease<>(this, new Object(), simulator, open.apply(simulator));
      leases.add(lease);
      if (hasSpare) {
        lease.device().uptime();
        sick.remove(simulator);
      }
      return Optional.of(lease);
    } catch (RuntimeException e) {
      Failure failure = Failure.from(e);
      boolean busy = lease == null && failure.is(Row.SESSION_BUSY);
      boolean callersOwn = failure.isBadInput() || Thread.currentThread().isInterrupted();
      boolean ill = !busy && !callersOwn && hasSpare;
      if (lease != null) {
        release(lease, ill ? failure.what() : null);
      } else {
        giveBack(simulator, ill ? failure.what() : null, free::addLast);
      }
      if (ill) {
        candidates.remove(simulator);
      } else if (!busy) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  /** The leases that are open. */
  public List<Lease<S>> leases() {
    return List.copyOf(leases);
  }

  /** Why the simulator failed when it was last tried, if it did. */
  public Optional<Sickness> sickness(S simulator) {
    return Optional.ofNullable(sick.get(simulator));
  }

  private synchronized List<S> take(int count, List<S> candidates, Deadline deadline)
      throws InterruptedException {
    while (true) {
      List<S> due = new ArrayList<>(candidates);
      due.removeIf(one -> sickness(one).filter(how -> !how.pause().expired()).isPresent());
      List<S> best =
          free.stream()
              .filter((due.size() < count ? candidates : due)::contains)
              .sorted(Comparator.comparing(sick::containsKey))
              .limit(count)
              .toList();
      if (best.size() == count) {
        free.removeAll(best);
        return best;
      }
      if (deadline.expired()) {
        String others =
            sick.values().stream()
                .map(one -> " One is out of order: " + one.why())
                .collect(Collectors.joining());
        throw Failure.of(Row.SESSION_BUSY, "No simulator came free in time." + others);
      }
      wait(POLL_MILLIS);
    }
  }

  void release(Lease<S> lease, @Nullable String sickness) {
    if (!leases.remove(lease)) {
      return;
    }
    try {
      closer.accept(lease.device());
    } finally {
      giveBack(lease.simulator(), sickness, free::addFirst);
    }
  }

  private synchronized void giveBack(S simulator, @Nullable String why, Consumer<S> place) {
    if (why != null) {
      int failures = 1 + sickness(simulator).map(Sickness::failures).orElse(0);
      Duration pause = Duration.ofMillis(PAUSES.apply(failures));
      sick.put(simulator, new Sickness(why, failures, Deadline.after(clock, pause)));
      LOG.warn("{} is left out of the pool for {} s: {}", simulator, pause.toSeconds(), why);
    }
    place.accept(simulator);
    notifyAll();
  }
}
