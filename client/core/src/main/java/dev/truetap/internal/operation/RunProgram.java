package dev.truetap.internal.operation;

import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.ChildTag;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program once, as a step whose exit status is its verdict. It needs no runner.
 *
 * <p>It is left out of the {@link Catalogue}, so that no other machine can ask for it. Nor is it a
 * record, whose arguments a trace would show. Its output goes only to the caller's consumer, and
 * never into a receipt, an error or the ledger.
 */
public final class RunProgram implements Operation.Mutation {
  /** A status above this is a signal's: the program was cut short, and gave no verdict. */
  private static final int LAST_OWN_STATUS = 128;

  /** How Truetap's own commands, and scripts made of them, say {@code unknown}. */
  private static final int UNKNOWN_STATUS = 5;

  private final List<String> command;
  private final Map<String, String> variables;
  private final Path directory;
  private final Duration limit;
  private final Consumer<Child.Exited> output;

  /**
   * A program that is yet to run.
   *
   * @param command its absolute path and its arguments
   * @param variables added to our own environment
   * @param limit when it is ended; the call's timeout does not apply
   * @param output hears of the exit, whatever its status, before the key's outcome is stored. So
   *     what it saves is there whenever the key replays, which does not call it again.
   */
  public RunProgram(
      List<String> command,
      Map<String, String> variables,
      Path directory,
      Duration limit,
      Consumer<Child.Exited> output) {
    this.command = List.copyOf(command);
    this.variables = new TreeMap<>(variables);
    this.directory = directory;
    this.limit = limit;
    this.output = output;
  }

  @Override
  public Plan plan(OperationContext context) {
    check();
    return Plan.of(
        "program",
        List.of(command, variables, directory.toString()),
        call -> call.program(this::run));
  }

  /** Runs a program that changes nothing, outside any call. Returns why it failed, if it did. */
  public Optional<String> runReadOnly() {
    check();
    return run(null).map(Failure::what);
  }

  private void check() {
    Checks.passable(command);
    Checks.passable(variables.values());
  }

  private Optional<Failure> run(@Nullable ChildTag tag) {
    Child.Result result = Child.run(command, new byte[0], limit, directory, variables, tag);
    if (result instanceof Child.NotStarted failed) {
      return notStarted(failed.error());
    }
    if (!(result instanceof Child.Exited exited)) {
      String why =
          Thread.currentThread().isInterrupted()
              ? "interrupted"
              : "timeout " + limit.toMillis() + " ms";
      return Optional.of(
          Failure.of(
              Row.PROGRAM_CUT_SHORT,
              "The program was ended before it had finished (" + why + ")."));
    }
    if (neverRan(exited)) {
      return notStarted(exited.stderr().strip());
    }
    output.accept(exited);
    return rowOf(exited.status())
        .map(row -> Failure.of(row, "The program exited " + exited.status() + "."));
  }

  private static Optional<Row> rowOf(int status) {
    if (status == 0) {
      return Optional.empty();
    }
    if (status == UNKNOWN_STATUS) {
      return Optional.of(Row.PROGRAM_UNDECIDED);
    }
    return Optional.of(status > LAST_OWN_STATUS ? Row.PROGRAM_CUT_SHORT : Row.PROGRAM_FAILED);
  }

  private static Optional<Failure> notStarted(String why) {
    return Optional.of(
        Failure.of(Row.PROGRAM_NOT_STARTED, "The program did not start: " + why + "."));
  }

  /** The shell that {@link Child} starts it from says so, as of a script with no interpreter. */
  private boolean neverRan(Child.Exited exited) {
    return (exited.status() == 126 || exited.status() == 127)
        && Pattern.compile("truetap: ([^:\\n]*: )?" + Pattern.quote(command.get(0)) + ": ")
            .matcher(exited.stderr())
            .lookingAt();
  }
}
