package dev.truetap.cli.internal.runner;

import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.Target;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands about the runner rather than the app. */
final class RunnerItself {
  private RunnerItself() {}

  @Command(
      header = "Ask the runner's journal about a command id.",
      description = "notAccepted proves nothing: the journal is short, and a restart erases it.",
      footer = {"%nExamples:", "  truetap status 0b0f6e0c-5a3e-4a57-9c0e-6d1f1f0b7a11"})
  static final class Status implements Reading {
    @Parameters(paramLabel = "COMMAND_ID", description = "The commandId in an error's details.")
    private String id = "";

    @Override
    public CommandResult run(Invocation in) {
      String state = WireNames.camel(in.device().status(id));
      return CommandResult.of("state", state, state);
    }
  }

  @Command(
      header = "Start the runner if need be, and check that it answers.",
      footer = {"%nExamples:", "  truetap --stub uptime"})
  static final class Uptime implements Reading {
    @Override
    public CommandResult run(Invocation in) {
      long millis = in.device().uptime().toMillis();
      return CommandResult.of("uptimeMillis", millis, millis + " ms");
    }
  }

  @Command(
      header = "Send any runner command. An unknown one counts as mutating.",
      footer = {"%nExamples:", "  truetap raw tap '{\"x\":195,\"y\":495}'"})
  static final class Raw extends Change {
    @Parameters(index = "0", paramLabel = "COMMAND", description = "The runner's name for it.")
    private String command = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "JSON", description = "Its fields.")
    private String fields = "{}";

    @Override
    public Receipt perform(Invocation in) {
      return device(in).raw(command, fields);
    }

    /** The reply is what the user is after, since the command may be a read. */
    @Override
    public CommandResult run(Invocation in) {
      Receipt receipt = perform(in);
      return new CommandResult(
          CommandResult.of(receipt).data(), Printable.of(receipt.data()), 0, receipt);
    }
  }

  @Command(
      header = "End the runner that Truetap started.",
      description = {
        "It also ends any simctl or program that a killed Truetap left running,",
        "and clears a damaged session file. An attached runner is left alone."
      },
      footer = {"%nExamples:", "  truetap close"})
  static final class Close implements Reading {
    @Override
    public CommandResult run(Invocation in) throws InterruptedException {
      boolean ended = false;
      for (Target target : in.targets()) {
        // The .xctestrun is not needed to end a runner, and may be gone.
        Target owned =
            target instanceof Target.Simulator simulator
                ? Target.simulator(simulator.device())
                : target;
        try (Device device = in.builder(owned).open()) {
          ended |= ExecutorDevice.of(device).executor().endRunner(in.timeout());
        }
      }
      return CommandResult.of("closed", ended, ended ? "closed" : "nothing to close");
    }
  }
}
