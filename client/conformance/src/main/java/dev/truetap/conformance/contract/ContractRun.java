package dev.truetap.conformance.contract;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.TruetapException;
import dev.truetap.conformance.Harness;
import dev.truetap.internal.contract.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs drivers, several at a time, each on a stub simulator that is its own while it runs.
 *
 * <pre>{@code
 * List<ContractRun.Result> results = ContractRun.run(ContractRun.drivers(), folder, System.out::println);
 * }</pre>
 */
public final class ContractRun {
  /** Drivers mostly wait. */
  private static final int SIMULATORS = 4;

  private static final Duration SHORT_DEADLINE = Duration.ofSeconds(2);
  private static final Duration LONGER_DEADLINE = Duration.ofSeconds(10);

  private final Path folder;
  private final @Nullable Detour detour;

  /**
   * How one driver fared.
   *
   * @param dispatched the verdict that was heard, or the row's if the driver failed
   * @param failure null if it passed
   */
  public record Result(
      String row,
      Dispatched dispatched,
      long millis,
      @JsonSerialize(using = ToStringSerializer.class) @Nullable Throwable failure) {
    public boolean passed() {
      return failure == null;
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%-4s %-7s %s", passed() ? "ok" : "FAIL", dispatched, row)
          + (failure == null ? "" : ": " + failure);
    }
  }

  private ContractRun(Path folder, @Nullable Detour detour) {
    this.folder = folder;
    this.detour = detour;
  }

  /** Every driver, the slow kinds first. */
  public static List<Driver> drivers() {
    return Stream.of(
            SessionDrivers.all(),
            StatusDrivers.all(),
            TransportDrivers.all(),
            SimctlDrivers.all(),
            ProgramDrivers.all(),
            GridDrivers.all(),
            ElementDrivers.all(),
            LedgerDrivers.all(),
            ClientDrivers.all(),
            ReplyDrivers.all())
        .flatMap(List::stream)
        .toList();
  }

  /** One line for each row that has not exactly one driver, and for each driver without a row. */
  public static List<String> gaps(List<Driver> drivers) {
    List<String> undriven =
        new ArrayList<>(Contract.rows().stream().map(Contract.Terms::id).toList());
    List<String> gaps = new ArrayList<>();
    for (Driver driver : drivers) {
      if (!undriven.remove(driver.row().id())) {
        gaps.add("The driver " + driver + " has no row of its own.");
      }
    }
    undriven.forEach(row -> gaps.add("The row " + row + " has no driver."));
    return gaps;
  }

  /**
   * Runs the drivers and leaves no process behind.
   *
   * @param folder an empty folder for the stub and the logs
   * @param progress hears each result as it comes, one at a time
   */
  public static List<Result> run(List<Driver> drivers, Path folder, Consumer<Result> progress)
      throws InterruptedException {
    return new ContractRun(folder, null).all(drivers, progress);
  }

  /**
   * Runs the drivers that need only the wire through a detour. Each passes if its verdict is true,
   * and is the row's or {@code unknown}.
   */
  public static List<Result> through(Detour detour, Path folder, Consumer<Result> progress)
      throws InterruptedException {
    return new ContractRun(folder, detour)
        .all(drivers().stream().filter(driver -> driver.expected.overTheWire).toList(), progress);
  }

  private List<Result> all(List<Driver> drivers, Consumer<Result> progress)
      throws InterruptedException {
    Queue<Driver> waiting = new ConcurrentLinkedQueue<>(drivers);
    List<Result> results = new ArrayList<>();
    Consumer<Result> report =
        result -> {
          synchronized (results) {
            results.add(result);
            progress.accept(result);
          }
        };
    List<Callable<Boolean>> workers =
        StubSimulator.in(folder.resolve("stub"), null, SIMULATORS).stream()
            .<Callable<Boolean>>map(stub -> () -> work(stub, waiting, report))
            .toList();
    try {
      Harness.inParallel(workers);
    } catch (ExecutionException e) {
      throw new IllegalStateException("A stub simulator could not be cleaned up", e);
    }
    return results;
  }

  private boolean work(StubSimulator stub, Queue<Driver> waiting, Consumer<Result> report)
      throws Exception {
    try {
      for (Driver driver = waiting.poll(); driver != null; driver = waiting.poll()) {
        long began = System.nanoTime();
        Throwable failure = null;
        Dispatched heard = driver.expected.verdict;
        try {
          Optional<Dispatched> first = drive(driver, stub, SHORT_DEADLINE);
          heard = (first.isPresent() ? first : drive(driver, stub, LONGER_DEADLINE)).orElseThrow();
        } catch (Exception | AssertionError e) {
          failure = e;
        }
        long millis = Duration.ofNanos(System.nanoTime() - began).toMillis();
        report.accept(new Result(driver.row().id(), heard, millis, failure));
      }
      return true;
    } finally {
      scene(stub, SHORT_DEADLINE).end(false);
    }
  }

  /** The verdict, or empty if the short deadline led to another error, though a truthful one. */
  private Optional<Dispatched> drive(Driver driver, StubSimulator stub, Duration deadline)
      throws Exception {
    Scene scene = scene(stub, deadline);
    boolean passed = false;
    try {
      scene.begin(detour);
      Verdicts verdicts = new Verdicts(driver.expected, scene, provoke(driver, scene));
      verdicts.keepThePromise();
      passed = matches(verdicts, deadline.equals(SHORT_DEADLINE) && scene.wasHurried());
      verdicts.keepThePromise();
      return passed ? Optional.of(verdicts.error().dispatched()) : Optional.empty();
    } finally {
      scene.end(passed && !driver.expected.spoilsRunner);
    }
  }

  private boolean matches(Verdicts verdicts, boolean excusable) throws Exception {
    try {
      if (detour != null) {
        verdicts.matchOrAreMoreCautious();
      } else {
        verdicts.matchTheRow();
        verdicts.expected().check.verify(verdicts.scene(), verdicts.error());
      }
      return true;
    } catch (AssertionError e) {
      if (!excusable) {
        throw e;
      }
      return false;
    }
  }

  private static TruetapException provoke(Driver driver, Scene scene) throws Exception {
    try {
      driver.script.provoke(scene);
    } catch (TruetapException e) {
      boolean interrupted = Thread.interrupted();
      if (interrupted != e.reason().equals("interrupted")) {
        throw new AssertionError("The thread's interrupt flag was left " + interrupted, e);
      }
      return e;
    }
    throw new AssertionError("The call succeeded, with these effects: " + scene.effects());
  }

  private Scene scene(StubSimulator stub, Duration deadline) throws IOException {
    return new Scene(
        stub, folder.resolve("home"), Files.createTempDirectory(folder, "driver"), deadline);
  }

  /** Puts something, such as a recording proxy, between the drivers and their runner. */
  public interface Detour {
    /**
     * Opens the way for one driver.
     *
     * @param live the device that owns the runner; it stays open while the driver runs
     * @param target what that device was opened on
     * @param folder an empty folder for this driver's files
     */
    Passage open(Device live, Target target, Path folder) throws Exception;

    /** What the driver attaches to, and what is closed after it. */
    record Passage(Target target, AutoCloseable resources) {}
  }
}
