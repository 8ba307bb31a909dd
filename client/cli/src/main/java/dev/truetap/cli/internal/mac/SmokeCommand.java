package dev.truetap.cli.internal.mac;

import dev.truetap.Device;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.cli.internal.Columns;
import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.session.ScratchFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    header = "Drive a simulator's Settings app, and report where its runner differs from the stub.",
    description = {
      "The simulator's language must be English. No setting is changed. The runner is ended and"
          + " started once on the way, and ended at the end.",
      "It exits 0 if nothing differs, and 1 if something does."
    },
    footer = {
      "%nExamples:",
      "  truetap smoke                       # the booted simulator",
      "  truetap smoke --device 'iPhone 16' --json > smoke.json",
      "  truetap smoke --stub                # the stub against itself, to see the report"
    })
final class SmokeCommand implements CommandAction {
  @Spec private CommandSpec command = CommandSpec.create();

  private record Report(String device, int differences, List<Comparison> probes) {}

  @Override
  public CommandResult run(Invocation in) throws IOException, InterruptedException {
    boolean onlyStub = Choices.stubNamed(command);
    if (in.environment().onTape() || command.findOption("--runner-url").getValue() != null) {
      throw Failure.badInput("smoke restarts the runner, so it needs --device and no tape.");
    }
    Target target = onlyStub ? Target.stub() : simulator(in);
    Device real = open(in.builder(target));
    try {
      real.uptime(); // A runner that does not start is an error, and no finding.
      Map<String, Finding> expected = probeTheStub(in);
      String name = onlyStub ? "stub" : ExecutorDevice.of(real).executor().simulator();
      return report(name, expected, probe("the simulator", new Probes(real, in.home()), in));
    } finally {
      // A failure here would say that nothing was dispatched, and cost the report.
      in.closeOrWarn(real::close);
    }
  }

  private static Map<String, Finding> probeTheStub(Invocation in)
      throws IOException, InterruptedException {
    try (ScratchFolder scratch = ScratchFolder.create();
        Device stub = open(in.builder(Target.stub()).home(scratch.path()))) {
      return probe("the stub", new Probes(stub, scratch.path()), in);
    }
  }

  private static Target simulator(Invocation in) {
    return new Target.Simulator(
        Choices.simulator(in).map(Target.Simulator::device).orElse("booted"),
        Choices.xctestrun(in).orElse(null));
  }

  private static Device open(Truetap builder) {
    return builder.app(Probes.SETTINGS).keepRunning(false).open();
  }

  private static Map<String, Finding> probe(String name, Probes probes, Invocation in)
      throws InterruptedException {
    Map<String, Finding> findings = new LinkedHashMap<>();
    for (Probes.Probe probe : probes.all()) {
      in.progress("Probing " + name + ": " + probe.name());
      findings.put(probe.name(), probe.run());
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
    return findings;
  }

  private static CommandResult report(
      String device, Map<String, Finding> expected, Map<String, Finding> found) {
    List<Comparison> probes = new ArrayList<>();
    expected.forEach(
        (probe, stub) ->
            probes.add(Comparison.of(probe, stub, Objects.requireNonNull(found.get(probe)))));
    int differences = (int) probes.stream().filter(probe -> !probe.same()).count();
    String text =
        Columns.of(probes.stream().flatMap(probe -> probe.rows().stream()).toList())
            + "\n"
            + differences
            + " of "
            + probes.size()
            + " probes differ between the stub and "
            + (device.equals("stub") ? "itself." : device + ".");
    return CommandResult.of(new Report(device, differences, probes), text)
        .withExit(differences == 0 ? 0 : 1);
  }
}
