package dev.truetap.junit.internal;

import dev.truetap.Target;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.session.Environment;
import dev.truetap.internal.session.Sessions;
import dev.truetap.internal.session.Simulators;
import dev.truetap.internal.session.Toolchain;
import dev.truetap.internal.time.DurationText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The extension's settings. Each comes from a system property, else from the environment, else from
 * JUnit's configuration, so that one run can override what is checked in.
 */
record Settings(Environment environment, Function<String, Optional<String>> configuration) {
  private static final String STUB = "stub";

  /** The runner that someone else owns, if the run is to use one. */
  Optional<Target> attached() {
    boolean overridden =
        property("device").or(() -> property("grid")).isPresent() && !environment.onTape();
    return environment
        .get("TRUETAP_RUNNER_URL")
        .filter(url -> !overridden)
        .map(environment::attachedTo);
  }

  /** The Grid, unless a source of higher rank names a device. */
  Optional<String> grid() {
    return attached().isPresent()
        ? Optional.empty()
        : sources()
            .filter(source -> source.apply("grid").or(() -> source.apply("device")).isPresent())
            .findFirst()
            .flatMap(source -> source.apply("grid"));
  }

  boolean onStub() {
    return attached().isEmpty() && grid().isEmpty() && devices().contains(STUB);
  }

  /** Whether a test can have a stub of the run's own. A tape takes no such stub away. */
  boolean hasStub() {
    return environment.onTape()
        ? get("device").filter(names -> split(names).contains(STUB)).isPresent()
        : onStub();
  }

  boolean replaying() {
    return environment.get("TRUETAP_TAPE").filter("replay"::equals).isPresent();
  }

  /** The control files of the stub's simulator that is behind the tape, if one is. */
  Optional<Path> stubBehindTape() {
    return environment.get("TRUETAP_TAPE_STUB").map(Path::of);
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

  /**
   * The attached runner, or else the simulators, each once and with the first name it was given.
   */
  Map<Target, String> targets() {
    Map<Target, String> targets = new LinkedHashMap<>();
    attached().ifPresent(runner -> targets.put(runner, Sessions.name(runner)));
    if (targets.isEmpty()) {
      Simulators simulators = new Simulators(Toolchain.onPath(environment).xcrun(), timeout());
      for (String name : devices()) {
        targets.putIfAbsent(
            new Target.Simulator(simulators.resolve(name), xctestrun().orElse(null)), name);
      }
    }
    return targets;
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

  boolean video() {
    String word = get("video").orElse("false");
    if (!word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
      throw Failure.badInput(
          "truetap.video must be true or false, but is \"" + Printable.of(word, 80) + "\".");
    }
    return Boolean.parseBoolean(word);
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
    return sources().flatMap(source -> source.apply(name).stream()).findFirst();
  }

  private Stream<Function<String, Optional<String>>> sources() {
    return Stream.of(
        Settings::property,
        this::variable,
        name -> stripped(configuration.apply("truetap." + name)));
  }

  private static Optional<String> property(String name) {
    return stripped(Optional.ofNullable(System.getProperty("truetap." + name)));
  }

  /** A tape command takes TRUETAP_DEVICE away, and passes its value on under another name. */
  private Optional<String> variable(String name) {
    String prefix = name.equals("device") && environment.onTape() ? "TRUETAP_TAPE_" : "TRUETAP_";
    return stripped(environment.get(prefix + name.toUpperCase(Locale.ROOT).replace('.', '_')));
  }

  private static Optional<String> stripped(Optional<String> value) {
    return value.map(String::strip).filter(text -> !text.isEmpty());
  }
}
