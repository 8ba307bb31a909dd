package dev.truetap.internal.policy;

import dev.truetap.internal.contract.Row;
import java.util.List;
import java.util.Optional;

/** What the exit of a {@code simctl} command proves. */
public final class SimctlJudge {
  /** simctl says these before it reaches any simulator. */
  private static final List<String> REFUSALS =
      List.of(
          "Invalid device: ",
          "Unable to lookup in current state: ",
          "Unable to shutdown device in current state: ",
          "Process spawn via launchd failed because device is not booted");

  private SimctlJudge() {}

  /** The row of the failure, or empty if the command succeeded. */
  public static Optional<Row> of(int status, String stderr) {
    if (status == 0) {
      return Optional.empty();
    }
    if (stderr
        .lines()
        .anyMatch(line -> line.matches("(Host|A) recording is already in progress"))) {
      return Optional.of(Row.SIMCTL_RECORDER_BUSY);
    }
    boolean refused = stderr.lines().anyMatch(line -> REFUSALS.stream().anyMatch(line::startsWith));
    return Optional.of(refused ? Row.SIMCTL_REFUSED : Row.SIMCTL_FAILED);
  }
}
