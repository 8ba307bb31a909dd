package dev.truetap.flow.internal.drive;

import dev.truetap.Appearance;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.SimulatorOperations;

/** The actions on the simulator around the app: its library, location and appearance. */
record SimulatorActions(FlowLedger ledger) {
  static boolean handles(Action action) {
    return action instanceof Action.AddMedia
        || action instanceof Action.SetLocation
        || action instanceof Action.Travel
        || action instanceof Action.SetAppearance
        || action instanceof Action.AssertAppearance;
  }

  Result perform(ExecutorDevice device, Task task) {
    if (task.action() instanceof Action.AssertAppearance expected) {
      boolean dark = isDark(device);
      return dark == expected.dark()
          ? Result.PASSED
          : Result.failed("The simulator is in " + (dark ? "dark" : "light") + " mode.");
    }
    return ledger.send(device, task, operation(device, task.action()));
  }

  private static Operation.Mutation operation(ExecutorDevice device, Action action) {
    if (action instanceof Action.AddMedia media) {
      return new SimulatorOperations.AddMedia(media.files());
    }
    if (action instanceof Action.SetLocation set) {
      return new SimulatorOperations.SetLocation(set.place());
    }
    if (action instanceof Action.Travel travel) {
      return new SimulatorOperations.FollowRoute(travel.route(), travel.metersPerSecond());
    }
    Boolean dark = ((Action.SetAppearance) action).dark();
    return new SimulatorOperations.SetAppearance(
        (dark == null ? !isDark(device) : dark) ? Appearance.DARK : Appearance.LIGHT);
  }

  private static boolean isDark(ExecutorDevice device) {
    return device.appearance() == Appearance.DARK;
  }
}
