package dev.truetap.cli.internal.mac;

import dev.truetap.Target;
import dev.truetap.cli.internal.Columns;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.session.Simulators;
import dev.truetap.internal.session.Toolchain;
import dev.truetap.internal.stub.StubFolder;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    header = "List the iOS simulators, the booted ones first.",
    description = "--device takes a name or a UDID from this list, or the word booted.",
    footer = {"%nExamples:", "  truetap devices", "  truetap --stub devices --json"})
final class DevicesCommand implements Reading {
  @Spec private CommandSpec command = CommandSpec.create();

  @Override
  public CommandResult run(Invocation in) {
    Toolchain tools =
        Choices.stubNamed(command)
            ? Toolchain.in(StubFolder.of(new Target.Stub(null, 0), in.home()).tools())
            : Toolchain.onPath(in.environment());
    List<Simulators.Listed> devices =
        new Simulators(tools.xcrun(), in.timeout())
            .list().stream().sorted(Comparator.comparing(one -> !one.booted())).toList();
    String table =
        Columns.of(
            devices.stream()
                .map(one -> List.of(one.udid(), one.state(), one.runtime(), one.name()))
                .toList());
    return CommandResult.of(
        "devices",
        devices,
        devices.isEmpty() ? "There is no iOS simulator. See `truetap doctor`." : table);
  }
}
