package dev.truetap.flow.internal.drive;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Outcome;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.session.Environment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs the program of a {@code runCommand}, whose exit status is the verdict. */
final class ProgramActions {
  /** A status above this is a signal's: the program was cut short, and gave no verdict. */
  private static final int LAST_OWN_STATUS = 128;

  /** How Truetap's own commands, and scripts made of them, say {@code unknown}. */
  private static final int UNKNOWN_STATUS = 5;

  private static final String TOKEN = "TRUETAP_RUNNER_TOKEN";

  private ProgramActions() {}

  static Result run(Action.Execute execute, Clipboard clipboard, Redactor redactor) {
    List<String> command =
        new ArrayList<>(execute.command().stream().map(word -> word.value(clipboard)).toList());
    Map<String, String> variables = new HashMap<>();
    execute.environment().forEach((name, value) -> variables.put(name, value.value(clipboard)));
    Checks.passable(command);
    Checks.passable(variables.values());
    command.set(0, locate(command.get(0), execute.directory()).toString());
    // The program gets the token, and what it prints on stderr goes into the reports.
    Optional.ofNullable(variables.get(TOKEN))
        .or(() -> Environment.system().get(TOKEN))
        .ifPresent(redactor::hide);

    Child.Result ended =
        Child.run(command, new byte[0], execute.limit(), execute.directory(), variables);
    if (ended instanceof Child.NotStarted notStarted) {
      return Result.failed("The program did not start: " + notStarted.error() + ".");
    }
    if (ended instanceof Child.Exited exited && neverRan(exited, command.get(0))) {
      return Result.failed("The program did not start: " + exited.stderr().strip() + ".");
    }
    if (ended instanceof Child.Exited exited
        && exited.status() <= LAST_OWN_STATUS
        && exited.status() != UNKNOWN_STATUS) {
      if (exited.status() == 0) {
        return execute.mutates() ? Result.PERFORMED : Result.PASSED;
      }
      return Result.of(
          Outcome.FAILED, execute.mutates() ? Dispatched.YES : Dispatched.NO, told(exited));
    }
    String message =
        ended instanceof Child.Exited exited
            ? told(exited)
            : "The program was ended before it had finished (timeout "
                + execute.limit().toMillis()
                + " ms).";
    return execute.mutates() ? Result.unknown(message) : Result.failed(message);
  }

  /** The shell that {@link Child} starts it from says so, as of a script with no interpreter. */
  private static boolean neverRan(Child.Exited exited, String program) {
    return (exited.status() == 126 || exited.status() == 127)
        && Pattern.compile("truetap: ([^:\\n]*: )?" + Pattern.quote(program) + ": ")
            .matcher(exited.stderr())
            .lookingAt();
  }

  private static String told(Child.Exited exited) {
    return ("The program exited " + exited.status() + ". " + exited.stderr().strip()).strip();
  }

  private static Path locate(String program, Path directory) {
    return program.contains("/")
        ? directory.resolve(program)
        : Environment.system()
            .tool(program)
            .orElseThrow(() -> new StepFailure("There is no program " + program + " on PATH."));
  }
}
