package dev.truetap.cli.internal;

import dev.truetap.Target;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.session.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The targets and the app of one invocation. The first of these that names one is used: a tape, the
 * options, the environment, what is remembered.
 *
 * @param targets empty if nothing names one; several only if {@code --device} was repeated
 */
record TargetChoice(List<Target> targets, @Nullable String app) {
  static TargetChoice of(GlobalOptions options, Environment environment) {
    checkOneKind(options);
    List<Target> named = named(options, environment);
    RememberedTarget last = remembered(environment.home(), named.isEmpty());
    List<Target> targets = new ArrayList<>();
    if (named.isEmpty() && last != null) {
      named = List.of(last.target(environment));
    }
    for (Target target : named) {
      targets.add(withXctestrun(target, options, environment, last));
    }
    String app = options.app != null ? options.app : environment.app().orElse(null);
    if (app == null && last != null && !targets.isEmpty() && last.isFor(targets.get(0))) {
      app = last.app();
    }
    return new TargetChoice(List.copyOf(targets), app);
  }

  private static void checkOneKind(GlobalOptions options) {
    int kinds =
        (options.stub ? 1 : 0)
            + (options.runnerUrl != null ? 1 : 0)
            + (options.devices.isEmpty() ? 0 : 1);
    if (kinds > 1) {
      throw Failure.badInput("Give only one of --runner-url, --device and --stub.");
    }
    if (options.xctestrun != null && (options.stub || options.runnerUrl != null)) {
      throw Failure.badInput("--xctestrun goes with --device alone.");
    }
  }

  private static List<Target> named(GlobalOptions options, Environment environment) {
    if (!environment.onTape()) {
      if (options.stub) {
        return List.of(Target.stub());
      }
      if (options.runnerUrl != null) {
        return List.of(environment.attachedTo(options.runnerUrl));
      }
      if (!options.devices.isEmpty()) {
        return options.devices.stream()
            .map(device -> device.equals("stub") ? Target.stub() : Target.simulator(device))
            .toList();
      }
    }
    Optional<Target> given = environment.target();
    return given.isPresent() ? List.of(given.get()) : List.of();
  }

  private static @Nullable RememberedTarget remembered(Path home, boolean needed) {
    try {
      return RememberedTarget.read(home).orElse(null);
    } catch (IOException e) {
      if (!needed) {
        return null;
      }
      throw Failure.of(
          Row.NO_TARGET,
          "The remembered target in "
              + RememberedTarget.file(home)
              + " cannot be used: "
              + e.getMessage()
              + ".");
    }
  }

  private static Target withXctestrun(
      Target target,
      GlobalOptions options,
      Environment environment,
      @Nullable RememberedTarget last) {
    if (!(target instanceof Target.Simulator simulator)) {
      return target;
    }
    if (options.xctestrun != null) {
      return Target.simulator(simulator.device(), options.xctestrun);
    }
    String file =
        environment
            .get("TRUETAP_XCTESTRUN")
            .orElse(last != null && last.isFor(target) ? last.xctestrun() : null);
    return file == null ? target : Target.simulator(simulator.device(), Path.of(file));
  }
}
