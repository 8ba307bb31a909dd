package dev.truetap.flow.internal.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.RunProgram;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.session.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** Runs the program of a {@code runCommand}, whose exit status is the verdict. */
final class ProgramActions {
  private static final String TOKEN = "TRUETAP_RUNNER_TOKEN";

  private static final int MAX_OUTPUT_BYTES = 64 << 10;

  private ProgramActions() {}

  static Result run(
      ExecutorDevice device,
      FlowLedger ledger,
      Task task,
      Action.Execute execute,
      StoredClipboard clipboard,
      Redactor redactor)
      throws IOException {
    List<String> command =
        new ArrayList<>(execute.command().stream().map(word -> word.value(clipboard)).toList());
    Map<String, String> variables = new HashMap<>(clipboard.deviceVariables());
    execute.environment().forEach((name, value) -> variables.put(name, value.value(clipboard)));
    Checks.passable(command);
    command.set(0, locate(command.get(0), execute.directory()).toString());
    // The program gets the token, and what it prints on stderr goes into the reports.
    Optional.ofNullable(variables.get(TOKEN))
        .or(() -> Environment.system().get(TOKEN))
        .ifPresent(redactor::hide);

    Integer slot = execute.outputSlot();
    if (slot != null) {
      // If a person finds that this run took effect, an earlier run's output must not pass for its.
      clipboard.write(slot, null);
    }
    StringBuilder stderr = new StringBuilder();
    AtomicReference<String> outputLost = new AtomicReference<>();
    RunProgram program =
        new RunProgram(
            command,
            variables,
            execute.directory(),
            execute.limit(),
            exit -> {
              stderr.append(exit.stderr().strip());
              if (slot != null && exit.status() == 0) {
                keep(exit, slot, clipboard).ifPresent(outputLost::set);
              }
            });
    Result result =
        execute.mutates()
            ? ledger.send(device, task, program)
            : program.runReadOnly().map(Result::failed).orElse(Result.PASSED);
    if (outputLost.get() != null && result.message() == null) {
      return result.withOutcome(StepOutcome.FAILED).and(outputLost.get());
    }
    // A program that passed has no message, and its stderr is not reported.
    return result.message() == null || stderr.isEmpty() ? result : result.and(stderr.toString());
  }

  /**
   * Keeps the output without its last line ends, as a shell does. Returns why not, if it cannot.
   */
  private static Optional<String> keep(Child.Exited exit, int slot, StoredClipboard clipboard) {
    if (exit.overflowed() || exit.text().getBytes(UTF_8).length > MAX_OUTPUT_BYTES) {
      return Optional.of("The program printed more than 64 KiB, which is too much for a variable.");
    }
    try {
      clipboard.write(slot, exit.text().replaceFirst("(?<![\\r\\n])[\\r\\n]++\\z", ""));
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of("The program's output cannot be kept: " + e + ".");
    }
  }

  private static Path locate(String program, Path directory) {
    return program.contains("/")
        ? directory.resolve(program)
        : Environment.system()
            .tool(program)
            .orElseThrow(() -> new StepFailure("There is no program " + program + " on PATH."));
  }
}
