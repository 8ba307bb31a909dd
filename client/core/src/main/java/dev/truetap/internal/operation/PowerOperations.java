package dev.truetap.internal.operation;

import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.process.Simctl;
import java.util.List;

/** Boots, shuts down and erases the simulator. None of these starts a runner. */
public final class PowerOperations {
  private PowerOperations() {}

  public record Boot() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(
          "boot",
          List.of(),
          call -> call.simctlWithoutRunner(Simctl.Command.of("bootstatus", "-b"), true));
    }
  }

  public record ShutDown() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of("shutDown", List.of(), call -> shutDown(call, context, true));
    }
  }

  public record Erase() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(
          "erase",
          List.of(),
          call -> {
            shutDown(call, context, false);
            call.simctlWithoutRunner(Simctl.Command.of("erase"), true);
          });
    }
  }

  private static void shutDown(Call call, OperationContext context, boolean last)
      throws InterruptedException {
    call.stopRunner();
    call.video().close();
    String listed =
        SimctlReads.output(
            call, "list the simulator", new Simctl.Command("list", List.of("devices"), List.of()));
    if (!listed.contains("(" + context.simulator() + ") (Shutdown)")) {
      call.simctlWithoutRunner(Simctl.Command.of("shutdown"), last);
    }
  }
}
