package dev.truetap.internal.dispatch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.Observation.LogProgress;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Searches xcodebuild's output. Asked again about one command, it reads only what is new. */
final class LogFile implements RunnerLog {
  static final int BLOCK_BYTES = 64 * 1024;

  /** Blocks overlap by more than a line of ours, so that none is cut in two. */
  private static final int OVERLAP_BYTES = 1024;

  private static final Pattern LINE =
      Pattern.compile(
          "AGENT_DEVICE_RUNNER_(?:AX_SNAPSHOT_ISSUE_SUPPRESSED"
              + "|COMMAND_(?<event>ACCEPTED|COMPLETED) command=\\S+ commandId=(?<id>\\S+)(?<ok> ok=1)?)");

  private static final long NOWHERE = Long.MAX_VALUE;

  private final Path path;
  private String searchedFor = "";
  private long searchedTo;
  private boolean ended;

  // Where in the file the command began, muted its first issue, and completed.
  private long beganAt;
  private long mutedAt;
  private long completedAt;

  LogFile(Path path) {
    this.path = path;
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public void expect(String commandId) {
    startAt(commandId, path.toFile().length());
  }

  private void startAt(String commandId, long offset) {
    searchedFor = commandId;
    searchedTo = offset;
    beganAt = NOWHERE;
    mutedAt = NOWHERE;
    completedAt = NOWHERE;
  }

  @Override
  public Observation.LogRead search(String commandId) {
    if (!commandId.equals(searchedFor)) {
      startAt(commandId, 0);
    }
    byte[] block = new byte[BLOCK_BYTES];
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      int count;
      do {
        file.seek(searchedTo);
        count = Math.max(0, file.read(block));
        scan(new String(block, 0, count, ISO_8859_1));
        searchedTo += Math.max(0, count - OVERLAP_BYTES);
      } while (count == BLOCK_BYTES);
    } catch (IOException unreadable) {
      return found(LogProgress.ABSENT);
    }
    return found(ended ? LogProgress.ENDED : LogProgress.GROWING);
  }

  private Observation.LogRead found(LogProgress progress) {
    return new Observation.LogRead(completedAt != NOWHERE, mutedAt < completedAt, progress);
  }

  private void scan(String text) {
    Matcher line = LINE.matcher(text);
    while (line.find()) {
      long at = searchedTo + line.start();
      if (line.group("id") == null) {
        mutedAt = at >= beganAt ? Math.min(mutedAt, at) : mutedAt;
      } else if (line.group("id").equals(searchedFor)) {
        if (line.group("event").equals("ACCEPTED")) {
          beganAt = at;
        } else if (line.group("ok") != null) {
          completedAt = Math.min(completedAt, at);
        }
      }
    }
    ended |=
        text.contains("\n** TEST EXECUTE FAILED **")
            || text.contains("\n** TEST EXECUTE SUCCEEDED **")
            || text.contains(ENDED_LINE);
  }
}
