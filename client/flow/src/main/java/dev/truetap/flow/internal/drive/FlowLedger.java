package dev.truetap.flow.internal.drive;

import static dev.truetap.internal.contract.Row.FENCED;
import static dev.truetap.internal.contract.Row.GRID_NOT_PERFORMED;

import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.Verdicts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The one way by which a flow's mutations reach the device: each under the key of its attempt. */
record FlowLedger(FlowFolder folder) {
  /** How often a mutation is tried while fences prove each try lost on its way in. */
  private static final int MAX_TRIES = 3;

  Result send(ExecutorDevice device, Task task, Operation.Mutation operation) {
    try {
      Receipt receipt =
          runAfresh(device.withLedger(folder.ledger()).withKey(task.key()), operation);
      return receipt.dispatched() == Dispatched.NO
          ? Result.PASSED
          : Result.performed(receipt.warnings());
    } catch (Failure failure) {
      return FailureResults.of(failure, task);
    }
  }

  /** A key that ended {@code no} runs its whole operation again, so a touch is aimed anew. */
  private static Receipt runAfresh(ExecutorDevice keyed, Operation.Mutation operation) {
    for (int tries = 1; ; tries++) {
      try {
        return keyed.run(operation);
      } catch (Failure failure) {
        if (!(failure.is(FENCED) || failure.is(GRID_NOT_PERFORMED)) || tries == MAX_TRIES) {
          throw failure;
        }
      }
    }
  }

  /** Asks the ledger, and through it the runner's journal and log. Never sends the task. */
  Result settle(ExecutorDevice device, Task task) {
    // An absent key proves that nothing was sent only in the ledger that would have held it.
    if (!Files.exists(folder.ledgerMark())) {
      return Result.unknown("The ledger in " + folder.ledger() + " is gone.");
    }
    try {
      Optional<Receipt> receipt = device.withLedger(folder.ledger()).settle(task.key());
      if (receipt.isEmpty()
          && task.action() instanceof Action.Execute
          && !Files.exists(folder.programsMark())) {
        return Result.unknown("The program may have run, and its exit status was not recorded.");
      }
      return receipt.isPresent()
          ? Result.performed(receipt.get().warnings())
              .and("The ledger proves that it was performed.")
          : Result.of(
              StepOutcome.UNSENT, Dispatched.NO, "The ledger proves that it was not performed.");
    } catch (Failure failure) {
      return failure.dispatched() == Dispatched.NO
          ? FailureResults.as(StepOutcome.UNSENT, failure)
          : FailureResults.of(failure, task);
    }
  }

  /** A log that has lost its last rows would lead to mutations that the ledger has seen already. */
  Optional<String> contradiction(List<LogRow> log) {
    Map<Integer, String> admitted = new HashMap<>();
    for (LogRow row : log) {
      if (row instanceof LogRow.Intent intent) {
        admitted.put(intent.attempt(), intent.key());
      } else if (row instanceof LogRow.Verdict verdict && verdict.dispatched() == Dispatched.NO) {
        admitted.remove(verdict.attempt());
      }
    }
    try {
      return Verdicts.mutationOutside(folder.ledger(), admitted.values())
          .map(
              file ->
                  "The ledger holds a mutation that "
                      + folder.log()
                      + " lacks, in "
                      + file
                      + ". Restore the whole log, or start a new run.");
    } catch (IOException | UncheckedIOException e) {
      return Optional.of("The ledger in " + folder.ledger() + " cannot be read: " + e + ".");
    }
  }
}
