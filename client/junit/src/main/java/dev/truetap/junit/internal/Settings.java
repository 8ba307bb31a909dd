package dev.truetap.junit.internal;

import dev.truetap.Target;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.session.Environment;
import dev.truetap.internal.session.Simulators;
import dev.truetap.internal.session.Toolchain;
import dev.truetap.internal.time.DurationText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * The extension's settings. Each comes from a system property, else from the environment, else from
 * JUnit's configuration, so that one run can override what is checked in.
 */
record Settings(Environment environment, Function<String, Optional<String>> configuration) {
  private static final String STUB = "stub";

  /** The runner that someone else owns, if the run is to use one. */
  Optional<Target> attached() {
    boolean overridden = property("device").isPresent() && !environment.onTape();
    return environment
        .get("TRUETAP_RUNNER_URL")
        .filter(url -> !overridden)
        .map(environment::attachedTo);
  }

  boolean onStub() {
    return attached().isEmpty() && devices().contains(STUB);
  }

  /** The simulators of the pool, as the user named them. */
  List<String> devices() {
    String named = get("device").orElse(null);
    if (named == null) {
      throw Failure.badInput(
          "No target is set. Set truetap.device (or TRUETAP_DEVICE) to stub, which needs no Mac, or to"
              + " a simulator's name or UDID, or to booted.");
    }
    List<String> devices = split(named);
    if (devices.contains("")) {
      throw Failure.badInput("truetap.device has an empty entry: " + Printable.of(named, 200));
    }
    if (devices.contains(STUB) && !devices.stream().allMatch(STUB::equals)) {
      throw Failure.badInput(
          "truetap.device mixes the stub with simulators: " + Printable.of(named, 200));
    }
    return devices;
  }

  /** The attached runner, or else the simulators, each once however it is named. */
  List<Target> targets() {
    if (attached().isPresent()) {
      return attached().stream().toList();
    }
    return devices().stream()
        .map(new Simulators(Toolchain.onPath(environment).xcrun(), timeout())::resolve)
        .distinct()
        .<Target>map(udid -> new Target.Simulator(udid, xctestrun().orElse(null)))
        .toList();
  }

  Optional<String> app() {
    return get("app");
  }

  Optional<Path> xctestrun() {
    return get("xctestrun").map(Path::of);
  }

  Optional<Path> home() {
    return get("home").map(Path::of).map(Path::toAbsolutePath);
  }

  Optional<Path> stubApp() {
    return get("stub.app").map(Path::of);
  }

  Path evidence() {
    return Path.of(get("evidence").orElse("target/truetap")).toAbsolutePath();
  }

  Duration timeout() {
    return get("timeout").map(Settings::duration).orElse(Checks.DEFAULT_TIMEOUT);
  }

  private static Duration duration(String text) {
    try {
      return Checks.timeout("truetap.timeout", DurationText.parse(text));
    } catch (IllegalArgumentException e) {
      throw Failure.badInput(
          "truetap.timeout: " + Printable.of(String.valueOf(e.getMessage()), 200) + ".");
    }
  }

  /** Splits at commas, but not at those in brackets: Apple has put some in its models' names. */
  private static List<String> split(String names) {
    return Arrays.stream(names.split(",(?![^(]*\\))", -1)).map(String::strip).toList();
  }

  private Optional<String> get(String name) {
    return property(name)
        .or(() -> environment.get("TRUETAP_" + name.toUpperCase(Locale.ROOT).replace('.', '_')))
        .or(() -> configuration.apply("truetap." + name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  private static Optional<String> property(String name) {
    return Optional.ofNullable(System.getProperty("truetap." + name))
        .filter(value -> !value.isBlank());
  }
}
