package dev.truetap.flow.internal.run;

import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Tells whether another flow has had a simulator while one waited. Within a run the logs show that.
 * Of other runs, only the last flow that began on each simulator is known, from a file.
 */
final class SimulatorUses {
  private static final int VERSION = 1;

  private final List<Use> ofOtherRuns = new ArrayList<>();
  private @Nullable Path folder;

  /** A flow began, or went on, to do something on a device. */
  record Use(int version, String device, String flow, String flowFolder, long at) {}

  /** Shares uses with other runs through this folder, from now on. */
  void shareIn(Path shared, List<Job> jobs) {
    folder = shared;
    jobs.stream()
        .flatMap(job -> job.device().stream())
        .distinct()
        .forEach(device -> read(file(shared, device)));
  }

  private static Path file(Path shared, String device) {
    return shared.resolve(Digests.sha256(device) + ".json");
  }

  private void read(Path file) {
    try {
      Optional<byte[]> json = PrivateFiles.read(file);
      if (json.isPresent()) {
        ofOtherRuns.add(Json.versioned(json.get(), VERSION, Use.class));
      }
    } catch (IOException e) {
      warn(file, e);
    }
  }

  /** Notes that a flow is about to begin. */
  void begins(Job job, String device) {
    if (folder != null) {
      try {
        PrivateFiles.replace(
            file(folder, device), Json.bytes(use(job, device, System.currentTimeMillis())));
      } catch (IOException e) {
        warn(file(folder, device), e);
      }
    }
  }

  /** The file only adds a sentence to a report, so no run stops for it. */
  private static void warn(Path file, IOException e) {
    LoggerFactory.getLogger(SimulatorUses.class).warn("{} cannot be used: {}", file, e.toString());
  }

  private static Use use(Job job, String device, long at) {
    return new Use(VERSION, device, job.entry().name(), job.folder().path().toString(), at);
  }

  /** All that is known, for {@link #intruder}. */
  List<Use> all(List<Job> jobs) {
    List<Use> uses = new ArrayList<>(ofOtherRuns);
    for (Job job : jobs) {
      LogRow before = null;
      for (LogRow row : job.rows()) {
        // A visit that finds the flow still in doubt does nothing, and writes no intent.
        if (row instanceof LogRow.Intent
            && !(before instanceof LogRow.Verdict verdict
                && verdict.outcome() != StepOutcome.UNSENT)) {
          uses.add(use(job, job.device().orElse(""), row.at()));
        }
        before = row;
      }
    }
    return uses;
  }

  /** The first other flow that had the job's device after it began, and before it ended. */
  static Optional<String> intruder(Job job, List<Use> uses) {
    List<LogRow> rows = job.rows();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    long end = job.finished() ? rows.get(rows.size() - 1).at() : Long.MAX_VALUE;
    return uses.stream()
        .filter(use -> job.device().equals(Optional.ofNullable(use.device())))
        .filter(use -> use.at() > rows.get(0).at() && use.at() < end)
        .filter(use -> !job.folder().path().toString().equals(use.flowFolder()))
        .min(Comparator.comparingLong(Use::at))
        .map(Use::flow);
  }
}
