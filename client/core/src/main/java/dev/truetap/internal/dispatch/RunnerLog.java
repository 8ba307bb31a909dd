package dev.truetap.internal.dispatch;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a runner printed. A line proves something; its absence proves nothing. */
public interface RunnerLog {
  /** Whether more lines can come. */
  enum Progress {
    GROWING,
    /** xcodebuild has reported the end of the runner, after all of that runner's lines. */
    ENDED,
    /** There is no log to read. */
    ABSENT
  }

  /** Looks for the lines about this command. Does not throw. */
  Observation.LogRead search(String commandId);

  /** Notes that this command is about to be sent, so that a search can skip all earlier lines. */
  default void expect(String commandId) {}

  default @Nullable Path path() {
    return null;
  }

  /** The log in a file, or one that shows nothing if the file is not known. */
  static RunnerLog at(@Nullable String file) {
    return file == null
        ? commandId -> new Observation.LogRead(false, Progress.ABSENT)
        : new LogFile(Path.of(file));
  }
}
