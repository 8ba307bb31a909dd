package dev.truetap.flow.internal.drive;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Outcome;
import dev.truetap.flow.internal.walk.Row;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.Calls;
import dev.truetap.internal.device.RunnerDevice;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.ledger.Entry;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The one way by which a flow's mutations reach the device: each under the key of its attempt. */
final class FlowLedger {
  private final Calls calls;
  private final FlowFolder folder;

  /** The steps of a mutation that reads the screen in the same call, to aim by it. */
  interface AimedSteps {
    void run(Aiming aiming) throws InterruptedException;
  }

  FlowLedger(Calls calls, FlowFolder folder) {
    this.calls = calls.withLedger(folder.ledger());
    this.folder = folder;
  }

  Result send(Task task, Request request) {
    return send(task, Plan.of(List.of(request)));
  }

  Result send(Task task, Plan plan) {
    return send(calls, task, plan);
  }

  /** The call may spend {@code patience} on waiting for its target, on top of the usual timeout. */
  Result sendAimed(Device device, Task task, Duration patience, AimedSteps steps) {
    Requests requests = RunnerDevice.callsOf(device).requests();
    return send(
        calls.withTimeout(calls.timeout().plus(patience)),
        task,
        Plan.of("touch", List.of(), call -> steps.run(new Aiming(call, requests))));
  }

  private static Result send(Calls calls, Task task, Plan plan) {
    try {
      Receipt receipt = calls.withKey(task.key()).mutate(() -> plan);
      return receipt.dispatched() == Dispatched.NO
          ? Result.PASSED
          : Result.performed(receipt.warnings());
    } catch (Failure failure) {
      return FailureResults.of(failure, task);
    }
  }

  /** Asks the ledger, and through it the runner's journal and log. Never sends the task. */
  Result settle(Task task) {
    // An absent key proves that nothing was sent only in the ledger that would have held it.
    if (!Files.exists(folder.ledgerMark())) {
      return Result.unknown("The ledger in " + folder.ledger() + " is gone.");
    }
    try {
      Optional<Receipt> receipt = calls.keys().settle(task.key(), calls.deadline());
      return receipt.isPresent()
          ? Result.performed(receipt.get().warnings())
              .and("The ledger proves that it was performed.")
          : Result.of(
              Outcome.UNSENT, Dispatched.NO, "The ledger proves that it was not performed.");
    } catch (Failure failure) {
      return failure.dispatched() == Dispatched.NO
          ? FailureResults.as(Outcome.UNSENT, failure)
          : FailureResults.of(failure, task);
    }
  }

  /** A log that has lost its last rows would lead to mutations that the ledger has seen already. */
  Optional<String> contradiction(List<Row> log) {
    Ledger ledger = calls.keys().ledger();
    Map<Integer, Path> admitted = new HashMap<>();
    for (Row row : log) {
      if (row instanceof Row.Intent intent) {
        admitted.put(intent.attempt(), ledger.path(intent.key()));
      } else if (row instanceof Row.Verdict verdict && verdict.dispatched() == Dispatched.NO) {
        admitted.remove(verdict.attempt());
      }
    }
    Set<Path> files = Set.copyOf(admitted.values());
    try {
      return ledger.list().stream()
          .filter(listed -> !files.contains(listed.file()))
          .filter(listed -> listed.entry() == null || listed.entry().state() != Entry.State.NO)
          .findFirst()
          .map(
              listed ->
                  "The ledger holds a mutation that "
                      + folder.log()
                      + " lacks, in "
                      + listed.file()
                      + ". Restore the whole log, or start a new run.");
    } catch (IOException | UncheckedIOException e) {
      return Optional.of("The ledger in " + folder.ledger() + " cannot be read: " + e + ".");
    }
  }
}
