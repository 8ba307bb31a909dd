package dev.truetap.flow.internal.drive;

import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.RunProgram;
import dev.truetap.internal.session.Environment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the program of a {@code runCommand}, whose exit status is the verdict. */
final class ProgramActions {
  private static final String TOKEN = "TRUETAP_RUNNER_TOKEN";

  private ProgramActions() {}

  static Result run(
      ExecutorDevice device,
      FlowLedger ledger,
      Task task,
      Action.Execute execute,
      Clipboard clipboard,
      Redactor redactor) {
    List<String> command =
        new ArrayList<>(execute.command().stream().map(word -> word.value(clipboard)).toList());
    Map<String, String> variables = new HashMap<>();
    execute.environment().forEach((name, value) -> variables.put(name, value.value(clipboard)));
    Checks.passable(command);
    command.set(0, locate(command.get(0), execute.directory()).toString());
    // The program gets the token, and what it prints on stderr goes into the reports.
    Optional.ofNullable(variables.get(TOKEN))
        .or(() -> Environment.system().get(TOKEN))
        .ifPresent(redactor::hide);

    StringBuilder stderr = new StringBuilder();
    RunProgram program =
        new RunProgram(
            command,
            variables,
            execute.directory(),
            execute.limit(),
            exit -> stderr.append(exit.stderr().strip()));
    Result result =
        execute.mutates()
            ? ledger.send(device, task, program)
            : program.runReadOnly().map(Result::failed).orElse(Result.PASSED);
    // A program that passed has no message, and its stderr is not reported.
    return result.message() == null || stderr.isEmpty() ? result : result.and(stderr.toString());
  }

  private static Path locate(String program, Path directory) {
    return program.contains("/")
        ? directory.resolve(program)
        : Environment.system()
            .tool(program)
            .orElseThrow(() -> new StepFailure("There is no program " + program + " on PATH."));
  }
}
