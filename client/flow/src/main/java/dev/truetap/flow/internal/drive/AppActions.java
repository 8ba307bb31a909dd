package dev.truetap.flow.internal.drive;

import dev.truetap.AppState;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.PromptedPermission;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.KeptApp;
import dev.truetap.internal.operation.AppOperations;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The actions that start, stop and reset apps. Each gets a device that is set to its app. */
record AppActions(FlowLedger ledger, FlowFolder folder) {
  /** Whether the action cannot be done through the runner alone. */
  static boolean needsSimctl(Action action) {
    return action instanceof Action.KeepApp
        || action instanceof Action.ClearKeychain
        || action instanceof Action.OpenLink
        || action instanceof Action.StartRecording
        || SimulatorActions.handles(action)
        || (action instanceof Action.Permit permit && !permit.implied())
        || (action instanceof Action.Launch launch && !launch.arguments().isEmpty());
  }

  Result launch(ExecutorDevice device, Task task, List<String> arguments) {
    requireInstalled(device);
    // Unlike simctl, the runner keeps a journal, which can settle a plain launch after a crash.
    return ledger.send(
        device,
        task,
        arguments.isEmpty()
            ? new AppOperations.Activate()
            : new AppOperations.Launch(arguments, false));
  }

  Result stop(ExecutorDevice device, Task task) {
    return device.appState() == AppState.NOT_RUNNING
        ? Result.PASSED
        : ledger.send(device, task, new AppOperations.Terminate());
  }

  Result permit(ExecutorDevice device, Task task, Action.Permit permit) {
    if (permit.implied() && !device.executor().hasSimctl()) {
      return Result.of(
          StepOutcome.PASSED,
          Dispatched.NO,
          "Without simctl, the app's permissions stay as they are.");
    }
    requireInstalled(device);
    Result result =
        ledger.send(device, task, new AppOperations.SetPermission(permit.verb(), permit.service()));
    boolean leftToPrompt =
        permit.service().equals(PromptedPermission.CAMERA.key())
            && result.outcome() == StepOutcome.FAILED
            && result.dispatched() == Dispatched.NO;
    return leftToPrompt
        ? result
            .withOutcome(StepOutcome.PASSED)
            .and("The camera's prompt is answered when it comes.")
        : result;
  }

  /** A copy from an earlier try is kept if the app is gone: it is the only one then. */
  Result keep(ExecutorDevice device) throws IOException {
    if (device.executor().isRemote()) {
      return Result.PASSED; // A Grid's Mac keeps the copy itself, and clears the state in one call.
    }
    Optional<Path> installed = bundle(device);
    if (installed.isPresent()) {
      copyOf(device).keep(installed.get());
    }
    return copyOf(device).bundle().isPresent()
        ? Result.PASSED
        : Result.failed(notInstalled(device));
  }

  private KeptApp copyOf(ExecutorDevice device) {
    return new KeptApp(folder.keptApp(app(device)));
  }

  Result uninstall(ExecutorDevice device, Task task) throws IOException {
    if (device.executor().isRemote()) {
      return ledger.send(device, task, new AppOperations.ClearState());
    }
    keptBundle(device);
    return ledger.send(device, task, new AppOperations.Uninstall());
  }

  Result reinstall(ExecutorDevice device, Task task) throws IOException {
    if (device.executor().isRemote()) {
      return Result.PASSED;
    }
    Path bundle = keptBundle(device);
    Result result = ledger.send(device, task, new AppOperations.Install(bundle));
    if (result.outcome() != StepOutcome.PERFORMED) {
      return result.and("The app is kept in " + bundle + ".");
    }
    return copyOf(device).discard()
        ? result
        : result.and("The copy " + bundle + " could not be deleted.");
  }

  private Path keptBundle(ExecutorDevice device) throws IOException {
    KeptApp copy = copyOf(device);
    return copy.bundle().orElseThrow(() -> new NoSuchFileException(copy.folder().toString()));
  }

  /** To launch a missing app ends in an error that proves nothing, so it is looked for first. */
  private static void requireInstalled(ExecutorDevice device) {
    if (device.executor().hasSimctl() && bundle(device).isEmpty()) {
      throw new StepFailure(notInstalled(device));
    }
  }

  private static String notInstalled(ExecutorDevice device) {
    return "The app " + app(device) + " is not installed.";
  }

  private static Optional<Path> bundle(ExecutorDevice device) {
    return device.run(new AppOperations.FindAppBundle()).map(Path::of);
  }

  private static String app(ExecutorDevice device) {
    return Checks.bundleId(device.options().app());
  }
}
