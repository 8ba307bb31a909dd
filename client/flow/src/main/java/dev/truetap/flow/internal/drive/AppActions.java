package dev.truetap.flow.internal.drive;

import dev.truetap.AppState;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Outcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.AppPlans;
import dev.truetap.internal.device.Calls;
import dev.truetap.internal.device.RunnerDevice;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.session.Simctl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The actions that start, stop and reset apps. Each gets a device that is set to its app. */
record AppActions(FlowLedger ledger, FlowFolder folder) {
  /** Whether the action cannot be done through the runner alone. */
  static boolean needsSimctl(Action action) {
    return action instanceof Action.KeepApp
        || action instanceof Action.ClearKeychain
        || action instanceof Action.OpenLink
        || (action instanceof Action.Permit permit && !permit.implied())
        || (action instanceof Action.Launch launch && !launch.arguments().isEmpty());
  }

  Result launch(Device device, Task task, List<String> arguments) {
    Calls calls = RunnerDevice.callsOf(device);
    requireInstalled(device);
    if (arguments.isEmpty()) {
      // Unlike simctl, the runner keeps a journal, which can settle this after a crash.
      return ledger.send(task, calls.requests().plain("activate"));
    }
    List<String> words = Stream.concat(Stream.of(app(device)), arguments.stream()).toList();
    ProgramActions.requirePassable(words);
    try {
      calls.mutate(() -> Plan.of(List.of(calls.requests().plain("targetReset"))));
    } catch (Failure failure) {
      // That only makes the runner forget the old process. The app is untouched, however it ended.
      return Result.of(Outcome.UNSENT, Dispatched.NO, failure.what());
    }
    return simctl(task, "launch", words);
  }

  Result stop(Device device, Task task) {
    return device.appState() == AppState.NOT_RUNNING
        ? Result.PASSED
        : ledger.send(task, RunnerDevice.callsOf(device).requests().plain("terminate"));
  }

  Result permit(Device device, Task task, Action.Permit permit) {
    if (permit.implied() && simctlOf(device).isEmpty()) {
      return Result.of(
          Outcome.PASSED, Dispatched.NO, "Without simctl, the app's permissions stay as they are.");
    }
    requireInstalled(device);
    return simctl(task, "privacy", List.of(permit.verb(), permit.service(), app(device)));
  }

  Result clearKeychain(Task task) {
    return simctl(task, "keychain", List.of("reset"));
  }

  /** A copy from an earlier try is kept if the app is gone: it is the only one then. */
  Result keep(Device device) throws IOException {
    Optional<Path> installed = bundle(device);
    Path kept = folder.keptApp(app(device));
    if (installed.isEmpty()) {
      return Files.isDirectory(kept) ? Result.PASSED : Result.failed(notInstalled(device));
    }
    Path draft = folder.scratch().resolve("app");
    Folders.delete(draft);
    copy(installed.get(), PrivateFiles.folder(draft).resolve(installed.get().getFileName()));
    Folders.delete(kept);
    PrivateFiles.folder(PrivateFiles.parent(kept));
    Files.move(draft, kept, StandardCopyOption.ATOMIC_MOVE);
    return Result.PASSED;
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path path : paths.toList()) {
        Files.copy(
            path,
            to.resolve(from.relativize(path)),
            LinkOption.NOFOLLOW_LINKS,
            StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }

  Result uninstall(Device device, Task task) throws IOException {
    keptBundle(device);
    return simctl(task, "uninstall", List.of(app(device)));
  }

  Result reinstall(Device device, Task task) throws IOException {
    Path bundle = keptBundle(device);
    Result result = ledger.send(task, AppPlans.install(bundle));
    if (result.outcome() != Outcome.PERFORMED) {
      return result.and("The app is kept in " + bundle + ".");
    }
    try {
      Folders.delete(PrivateFiles.parent(bundle));
      return result;
    } catch (IOException e) {
      return result.and("The copy " + bundle + " could not be deleted.");
    }
  }

  private Path keptBundle(Device device) throws IOException {
    Path kept = folder.keptApp(app(device)).toAbsolutePath();
    try (Stream<Path> bundles = Files.list(kept)) {
      return bundles
          .filter(Files::isDirectory)
          .findFirst()
          .orElseThrow(() -> new NoSuchFileException(kept.toString()));
    }
  }

  private Result simctl(Task task, String verb, List<String> arguments) {
    Simctl.Command command = new Simctl.Command(verb, List.of(), arguments);
    return ledger.send(task, Plan.of(verb, arguments, call -> call.simctl(command, true)));
  }

  /** To launch a missing app ends in an error that proves nothing, so it is looked for first. */
  private static void requireInstalled(Device device) {
    if (simctlOf(device).isPresent() && bundle(device).isEmpty()) {
      throw new StepFailure(notInstalled(device));
    }
  }

  private static String notInstalled(Device device) {
    return "The app " + app(device) + " is not installed.";
  }

  private static Optional<Path> bundle(Device device) {
    Simctl simctl =
        simctlOf(device)
            .orElseThrow(
                () -> Failure.of(Row.SIMCTL_UNAVAILABLE, "This runner's simulator is not known."));
    Child.Result result =
        simctl.run(
            Simctl.Command.of("get_app_container", app(device), "app"),
            RunnerDevice.callsOf(device).timeout());
    if (result instanceof Child.Exited exited) {
      Optional<Path> path =
          exited.text().lines().filter(line -> line.startsWith("/")).map(Path::of).findFirst();
      if (exited.status() == 0 && path.isPresent()) {
        return path;
      }
      if (exited.stderr().contains("No such file or directory")) {
        return Optional.empty();
      }
    }
    throw new StepFailure("simctl could not look for the app: " + Simctl.describe(result));
  }

  static Optional<Simctl> simctlOf(Device device) {
    return RunnerDevice.sessionOf(device).simctl();
  }

  private static String app(Device device) {
    return Checks.bundleId(RunnerDevice.callsOf(device).app());
  }
}
