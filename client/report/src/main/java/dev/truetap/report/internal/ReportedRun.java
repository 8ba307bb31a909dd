package dev.truetap.report.internal;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the reports show of a run. */
public interface ReportedRun {
  Path folder();

  Instant began();

  List<? extends Flow> flows();

  /** One flow of the run. */
  interface Flow {
    String name();

    String file();

    /**
     * The page of its trace, and the folder of what {@code takeScreenshot} saved. Neither need
     * exist.
     */
    Path tracePage();

    Path screenshots();

    /** The files that explain why it has not passed, the screenshot first. */
    List<Path> attachments();

    Status status();

    /** Why it has not passed; empty if it has. */
    String message();

    /** The step that it failed, stopped or waits at. */
    @Nullable StepReport culprit();

    @Nullable String device();

    int resumes();

    List<StepReport> steps();

    /** The files of the screen and of its tree when a step failed. They may not exist. */
    Path screenshot(StepReport step);

    Path tree(StepReport step);

    /** Further pictures of a step that failed, by their captions. They may not exist. */
    Map<String, Path> pictures(StepReport step);

    List<String> tags();

    /** Names and values of the author's own. */
    Map<String, String> properties();

    default long millis() {
      return steps().stream().mapToLong(StepReport::millis).sum();
    }

    /** How many steps have a warning, or failed without failing the flow. */
    default long warnings() {
      return steps().stream()
          .filter(
              s -> !s.warnings().isEmpty() || (s.word().equals("failed") && !s.equals(culprit())))
          .count();
    }

    /** The place, the step and the message, in one line. */
    default String summary() {
      StepReport step = culprit();
      return step == null ? message() : step.where() + ": " + step.title() + ": " + message();
    }
  }

  /** The worst status of any flow. */
  default Status status() {
    return flows().stream().map(Flow::status).max(Comparator.naturalOrder()).orElse(Status.PASSED);
  }

  default long count(Status status) {
    return flows().stream().filter(flow -> flow.status() == status).count();
  }

  /** Such as "2 passed, 1 failed". */
  default String counts() {
    return flows().isEmpty()
        ? "no flows"
        : Stream.of(Status.values())
            .filter(status -> count(status) > 0)
            .map(status -> count(status) + " " + status.words())
            .collect(Collectors.joining(", "));
  }

  /** A duration in seconds, with a point in every locale. */
  static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.2f", millis / 1000.0);
  }
}
