package dev.truetap.flow.internal.run;

import dev.truetap.TruetapException;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Listing;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.pool.Lease;
import dev.truetap.internal.pool.Pool;
import dev.truetap.internal.process.GracefulStop;
import dev.truetap.internal.time.Clock;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flows of one run, shared out among its devices. */
public final class Suite {
  private static final Duration FOREVER = Duration.ofDays(365);

  private final RunFolder run;
  private final List<Job> jobs;
  private final SimulatorUses uses = new SimulatorUses();

  private Suite(RunFolder run) {
    this.run = run;
    this.jobs =
        run.manifest().flows().stream().map(entry -> new Job(entry, run.folder(entry))).toList();
  }

  /** A run that was just created from these flows. */
  public static Suite begin(RunFolder run, List<Flow> flows) {
    Suite suite = new Suite(run);
    for (int i = 0; i < flows.size(); i++) {
      suite.jobs.get(i).use(flows.get(i));
    }
    return suite;
  }

  /**
   * A run to go on with. A flow that differs from the one it began with will need review.
   *
   * @throws TruetapException if an unfinished flow lacks a variable that it began with
   */
  public static Suite resume(RunFolder run, Map<String, String> variables) {
    Suite suite = new Suite(run);
    Set<String> missing = new TreeSet<>();
    for (Job job : suite.jobs) {
      List<String> lacking =
          job.entry().givenVariables().stream()
              .filter(name -> !variables.containsKey(name))
              .toList();
      if (lacking.isEmpty()) {
        job.reload(run, variables);
      } else if (!job.finished()) {
        missing.addAll(lacking);
      }
    }
    if (!missing.isEmpty()) {
      String options =
          missing.stream().map("-e %s=VALUE"::formatted).collect(Collectors.joining(" "));
      throw Failure.badInput(
          "A run stores no variable's value. Give the same again: " + options + ".");
    }
    return suite;
  }

  /**
   * Records a person's finding, and sends nothing.
   *
   * @param which the id or name of the flow; needed only if several wait
   * @return the flow as it stood when it asked
   */
  public static FlowReport resolve(RunFolder run, @Nullable String which, boolean yes)
      throws IOException {
    Suite suite = new Suite(run);
    List<Job> waiting = suite.jobs.stream().filter(job -> job.report().awaitsFinding()).toList();
    if (waiting.isEmpty()) {
      throw Failure.badInput(
          "No step of this run waits for a finding. After a crash, resume first: that may settle it.");
    }
    Job job = one(waiting, which, "These wait for a finding");
    FlowReport asked = job.report();
    if (!yes && asked.lacksOnlyReply()) {
      throw Failure.badInput(
          "An earlier finding says that this request took effect, so it is not sent again."
              + " Give its reply with yes --reply FILE, or start the flow again with anew."
              + " Nothing was recorded.");
    }
    job.resolve(yes);
    return asked;
  }

  /**
   * Puts a flow that has not passed back to its start, and sends nothing. Its folder is kept under
   * another name, and a resume repeats all that the flow has done.
   *
   * @param which the id or name of the flow; needed unless just one has begun and not passed
   * @return the flow as it stood
   */
  public static FlowReport renew(RunFolder run, @Nullable String which) throws IOException {
    List<Job> open = new ArrayList<>(new Suite(run).jobs);
    open.removeIf(job -> Set.of(Status.PASSED, Status.NOT_RUN).contains(job.report().status()));
    if (open.isEmpty()) {
      throw Failure.badInput("Every flow of this run has passed, or has not begun.");
    }
    Job job = one(open, which, "These have begun and not passed");
    FlowReport before = job.report();
    job.requireNoChild();
    run.renew(job.entry());
    return before;
  }

  private static Job one(List<Job> candidates, @Nullable String which, String these) {
    Predicate<Job> named = job -> List.of(job.entry().id(), job.entry().name()).contains(which);
    List<Job> meant = which == null ? candidates : candidates.stream().filter(named).toList();
    if (meant.size() != 1) {
      String ids =
          candidates.stream().map(job -> job.entry().id()).collect(Collectors.joining(", "));
      throw Failure.badInput("Name the flow with --flow. " + these + ": " + ids + ".");
    }
    return meant.get(0);
  }

  /**
   * Lets this run and others know of each other's use of a simulator, through files in a folder.
   */
  public Suite sharingUsesIn(Path folder) {
    uses.shareIn(folder, jobs);
    return this;
  }

  /** The flows that can go on. */
  public List<Flow> unfinished() {
    return jobs.stream().filter(Job::runnable).map(Job::flow).toList();
  }

  /**
   * Runs every flow that can go on. A flow that has begun stays on its device, and goes first.
   *
   * @param failFast whether to begin no further flow once one has not passed
   */
  public void run(List<Lane> lanes, boolean failFast, Progress progress)
      throws InterruptedException {
    run(lanes, List.of(), failFast, progress);
  }

  /** The devices on which the flows that can go on have begun. */
  public List<String> devicesInUse() {
    return JobSequence.of(jobs).stream()
        .filter(s -> s.next().isPresent())
        .flatMap(s -> s.device().stream())
        .distinct()
        .toList();
  }

  /**
   * Runs the flows with more lanes, each of which joins in when it has its device. Those that are
   * still waiting when no flow is left are cancelled.
   */
  public void run(
      List<Lane> lanes, List<? extends Future<Lane>> later, boolean failFast, Progress progress)
      throws InterruptedException {
    List<JobSequence> runnable =
        JobSequence.of(jobs).stream().filter(s -> s.next().isPresent()).toList();
    for (JobSequence sequence : runnable) {
      String device = sequence.device().orElse(null);
      if (device != null && lanes.stream().map(Lane::device).noneMatch(device::equals)) {
        throw Failure.badInput(
            "The flow %s began on %s, and can only go on there."
                .formatted(sequence.jobs().get(0).entry().id(), device));
      }
    }
    Queue<JobSequence> fresh =
        new ConcurrentLinkedQueue<>(runnable.stream().filter(s -> s.device().isEmpty()).toList());
    // The devices stay open, so that no other process gets a simulator between two flows.
    Pool<Lane> pool = new Pool<>(lanes, device -> {}, Clock.SYSTEM);
    List<Thread> threads = new ArrayList<>();
    for (Lane lane : lanes) {
      List<JobSequence> begun = new ArrayList<>(runnable);
      begun.removeIf(s -> !s.device().equals(Optional.of(lane.device())));
      begun.sort(Comparator.comparingLong(JobSequence::lastActive).reversed());
      Lease<Lane> own = begun.isEmpty() ? null : pool.lease(lane::equals, FOREVER, Lane::opened);
      Worker worker = new Worker(pool, fresh, uses, failFast, progress);
      if (own != null || threads.size() < runnable.size()) {
        threads.add(new Thread(() -> worker.run(own, begun), "truetap-flows"));
      }
    }
    int first = threads.size();
    for (Future<Lane> lane : later) {
      Worker worker = new Worker(pool, fresh, uses, failFast, progress);
      threads.add(new Thread(() -> worker.runOnceThere(lane), "truetap-flows"));
    }
    threads.forEach(Thread::start);
    try {
      for (int i = 0; i < threads.size(); i++) {
        if (i == first) {
          later.forEach(lane -> lane.cancel(true));
        }
        threads.get(i).join();
      }
    } catch (InterruptedException stopped) {
      // Whoever goes on to use the devices, or to read the report, must find the flows at rest.
      threads.forEach(Thread::interrupt);
      for (Thread thread : threads) {
        thread.join();
      }
      throw stopped;
    } finally {
      threads.forEach(Thread::interrupt);
    }
  }

  /** Runs flows one after another, each on a device that it leases. */
  private record Worker(
      Pool<Lane> pool,
      Queue<JobSequence> fresh,
      SimulatorUses uses,
      boolean failFast,
      Progress progress) {
    void runOnceThere(Future<Lane> lane) {
      try {
        pool.add(lane.get());
      } catch (InterruptedException | ExecutionException | CancellationException noDevice) {
        return; // The other lanes take its share.
      }
      run(null, List.of());
    }

    void run(@Nullable Lease<Lane> own, List<JobSequence> begun) {
      // Ctrl-C interrupts this thread, so a step that it cuts short is not written down as failed.
      GracefulStop.Hold untilRecorded = GracefulStop.work();
      try (untilRecorded) {
        if (own != null) {
          runOn(own, begun);
        }
        while (!fresh.isEmpty() && !Thread.currentThread().isInterrupted()) {
          runOn(
              pool.lease(any -> true, FOREVER, Lane::opened),
              Stream.ofNullable(fresh.poll()).toList());
        }
      } catch (InterruptedException | TruetapException interrupted) {
        Thread.currentThread().interrupt(); // Nothing else ends the wait. A resume runs the rest.
      }
    }

    /** Returns the report of the last flow that ran. */
    private FlowReport runThrough(JobSequence sequence, Lane lane) {
      while (true) {
        Job job = sequence.next().orElseThrow();
        if (job.rows().isEmpty()) {
          uses.begins(job, lane.device());
        }
        FlowReport report = job.run(lane, progress);
        if (!job.finished()
            || sequence.next().isEmpty()
            || (failFast && report.status() != Status.PASSED)
            || Thread.currentThread().isInterrupted()) {
          return report;
        }
      }
    }

    private void runOn(Lease<Lane> lease, List<JobSequence> sequences) {
      try (lease) {
        for (int i = 0; i < sequences.size() && !Thread.currentThread().isInterrupted(); i++) {
          FlowReport report = runThrough(sequences.get(i), lease.simulator());
          if (failFast && report.status() != Status.PASSED) {
            fresh.clear();
            return;
          }
          if (report.status() == Status.STOPPED && i == sequences.size() - 1) {
            lease.closeAsSick(report.message());
          }
        }
      }
    }
  }

  public RunReport report() {
    Instant began = Instant.ofEpochMilli(run.manifest().at());
    List<SimulatorUses.Use> known = uses.all(jobs);
    List<FlowReport> reports = new ArrayList<>();
    for (Job job : jobs) {
      FlowReport report = job.report();
      FlowReport earlier = reports.isEmpty() ? null : reports.get(reports.size() - 1);
      if (report.status() == Status.NOT_RUN
          && job.entry().listing().order() != Listing.Order.FREE
          && earlier != null
          && earlier.status() != Status.PASSED) {
        report = report.heldBy(earlier);
      } else if (report.status() != Status.PASSED) {
        report = SimulatorUses.intruder(job, known).map(report::usedBy).orElse(report);
      }
      reports.add(report);
    }
    return new RunReport(run.path(), began, reports);
  }
}
