package dev.truetap.flow.internal.run;

import dev.truetap.flow.internal.model.Listing;
import dev.truetap.report.internal.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Flows that run one after another on one device. A flow outside any order is a sequence of one.
 */
record JobSequence(List<Job> jobs) {
  static List<JobSequence> of(List<Job> all) {
    List<JobSequence> sequences = new ArrayList<>();
    for (Job job : all) {
      if (sequences.isEmpty() || job.entry().listing().order() == Listing.Order.FREE) {
        sequences.add(new JobSequence(new ArrayList<>()));
      }
      sequences.get(sequences.size() - 1).jobs.add(job);
    }
    return sequences;
  }

  /** The first flow that is not finished, if it can go on and the one before it lets it. */
  Optional<Job> next() {
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      if (!job.finished()) {
        boolean needsPass =
            i > 0 && job.entry().listing().order() == Listing.Order.FOLLOWS_IF_PASSED;
        boolean held = needsPass && jobs.get(i - 1).report().status() != Status.PASSED;
        return Optional.of(job).filter(any -> any.runnable() && !held);
      }
    }
    return Optional.empty();
  }

  /** The device that it began on. */
  Optional<String> device() {
    return jobs.stream().flatMap(job -> job.device().stream()).findFirst();
  }

  long lastActive() {
    return jobs.stream().mapToLong(Job::lastActive).max().orElse(0);
  }
}
