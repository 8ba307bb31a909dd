package dev.truetap.cli.internal.mac;

import dev.truetap.cli.internal.Columns;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    header = "Check Xcode, the simulators, the runner and curl, and say how to fix each.",
    description = "It exits 3 if a check fails.",
    footer = {"%nExamples:", "  truetap doctor", "  truetap doctor --device 'iPhone 16'"})
final class DoctorCommand implements Reading {
  @Spec private CommandSpec command = CommandSpec.create();

  @Override
  public CommandResult run(Invocation in) {
    Choices.refuseStub(command);
    List<Doctor.Check> checks = new Doctor(in).examine();
    List<List<String>> rows = new ArrayList<>();
    for (Doctor.Check check : checks) {
      rows.add(List.of(check.status().toString(), check.name(), check.detail()));
      if (check.fix() != null) {
        rows.add(List.of("", "", "Fix: " + check.fix()));
      }
    }
    boolean failed = checks.stream().anyMatch(check -> check.status() == Doctor.Status.FAILED);
    return CommandResult.of("checks", checks, Columns.of(rows)).withExit(failed ? 3 : 0);
  }
}
