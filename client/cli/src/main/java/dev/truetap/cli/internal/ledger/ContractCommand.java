package dev.truetap.cli.internal.ledger;

import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Contract;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "Show the contract: each way to fail, and what it says of dispatch.",
    footer = {
      "%nExamples:",
      "  truetap contract",
      "  truetap contract ios-runner.transport.written-then-lost"
    })
final class ContractCommand implements Reading {
  @Parameters(arity = "0..1", paramLabel = "ROW", description = "A row's id, or the start of some.")
  private String prefix = "";

  @Override
  public CommandResult run(Invocation in) {
    List<Contract.Terms> rows =
        Contract.rows().stream().filter(row -> row.id().startsWith(prefix)).toList();
    if (rows.isEmpty()) {
      throw Failure.badInput("No row starts with \"" + Printable.of(prefix, 80) + "\".");
    }
    return CommandResult.of(
        "rows", rows, rows.stream().map(this::describe).collect(Collectors.joining("\n")));
  }

  private String describe(Contract.Terms row) {
    String line = String.format(Locale.ROOT, "%-8s %s", row.dispatched(), row.id());
    String indent = "\n         ";
    return line + indent + row.trigger() + (prefix.isEmpty() ? "" : indent + row.hint());
  }
}
