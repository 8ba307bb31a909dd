package dev.truetap.internal.operation;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.policy.SimctlJudge;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.Simctl;

/** The {@code simctl} commands that only read, whose every failure is {@code no}. */
final class SimctlReads {
  private SimctlReads() {}

  /** What the command prints. The purpose follows "simctl could not" in an error. */
  static String output(Call call, String purpose, Simctl.Command command)
      throws InterruptedException {
    Child.Result result = call.askSimctl(command);
    if (!(result instanceof Child.Exited exited)) {
      throw failure(purpose, result);
    }
    if (exited.overflowed()) {
      throw unreadable(purpose, "it printed more than 64 MiB.");
    }
    if (exited.status() != 0) {
      throw failure(purpose, result);
    }
    return exited.text();
  }

  static Failure failure(String purpose, Child.Result result) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Row row = result instanceof Child.NotStarted ? Row.SIMCTL_UNAVAILABLE : Row.SIMCTL_READ_FAILED;
    if (result instanceof Child.Exited exited) {
      row =
          SimctlJudge.of(exited.status(), exited.stderr())
              .filter(Row.SIMCTL_REFUSED::equals)
              .orElse(row);
    }
    return Failure.of(row, "simctl could not " + purpose + ": " + Simctl.describe(result));
  }

  static Failure unreadable(String purpose, String why) {
    return Failure.of(Row.SIMCTL_READ_FAILED, "simctl could not " + purpose + ": " + why);
  }
}
