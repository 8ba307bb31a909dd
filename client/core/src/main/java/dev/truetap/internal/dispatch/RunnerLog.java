package dev.truetap.internal.dispatch;

import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.Observation.LogProgress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a runner printed. A line proves something; its absence proves nothing. */
public interface RunnerLog {
  /** What a session adds to the log once it has ended the runner and seen its port refuse. */
  String ENDED_LINE = "\n** TRUETAP ENDED THE RUNNER **\n";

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
        ? commandId -> new Observation.LogRead(false, LogProgress.ABSENT)
        : new LogFile(Path.of(file));
  }
}
