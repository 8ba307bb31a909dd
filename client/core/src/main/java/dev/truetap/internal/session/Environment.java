package dev.truetap.internal.session;

import dev.truetap.Secret;
import dev.truetap.TapMode;
import dev.truetap.Target;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The environment variables that Truetap reads. An empty one counts as unset. */
public record Environment(Map<String, String> variables) {
  /** A file of this name in a stub's folder keeps that stub's devices off any tape. */
  public static final String OFF_TAPE = "off-tape";

  public static Environment system() {
    return new Environment(System.getenv());
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }

  public Path home() {
    return get("TRUETAP_HOME").map(Path::of).orElseGet(this::defaultHome).toAbsolutePath();
  }

  /** The home of a user who names none. */
  Path defaultHome() {
    return Path.of(userHome(), ".truetap");
  }

  /** Java 17 says "?" for a user whom the system does not list, as in many containers. */
  private String userHome() {
    String listed = System.getProperty("user.home");
    return listed.equals("?") ? get("HOME").orElse(listed) : listed;
  }

  public Optional<String> app() {
    return get("TRUETAP_APP");
  }

  public TapMode tapMode() {
    String word = get("TRUETAP_TAP_MODE").orElse("synthesized");
    return WireNames.parse(TapMode.class, word.toLowerCase(Locale.ROOT))
        .orElseThrow(
            () ->
                Failure.badInput(
                    "TRUETAP_TAP_MODE must be synthesized or xctest, but is \""
                        + Printable.of(word, 80)
                        + "\"."));
  }

  /** The runner at this URL, with the token and the simulator that the environment gives. */
  public Target attachedTo(String url) {
    return new Target.Attached(
        url,
        Secret.of(get("TRUETAP_RUNNER_TOKEN").orElse("")),
        get("TRUETAP_RUNNER_DEVICE").orElse(null));
  }

  /** The target that the environment names. */
  public Optional<Target> target() {
    Path xctestrun = get("TRUETAP_XCTESTRUN").map(Path::of).orElse(null);
    return get("TRUETAP_RUNNER_URL")
        .map(this::attachedTo)
        .or(
            () ->
                get("TRUETAP_DEVICE")
                    .map(
                        device ->
                            device.equals("stub")
                                ? Target.stub()
                                : new Target.Simulator(device, xctestrun)));
  }

  /** Whether a tape is being recorded or replayed, which nothing may bypass. */
  public boolean onTape() {
    return get("TRUETAP_TAPE").isPresent();
  }

  /** The target to use, given the one that the program named. */
  public Target choose(@Nullable Target named) {
    if (named != null && (!onTape() || isOffTape(named))) {
      return named;
    }
    return target()
        .orElseThrow(
            () ->
                Failure.of(
                    Row.NO_TARGET,
                    tool("xcodebuild").isPresent()
                        ? "No target is set."
                        : "No target is set, and Xcode is not on PATH."));
  }

  private static boolean isOffTape(Target target) {
    Path folder = target instanceof Target.Stub stub ? stub.folder() : null;
    return folder != null && Files.exists(folder.resolve(OFF_TAPE));
  }

  /** The first executable of that name on PATH. */
  public Optional<Path> tool(String name) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(get("PATH").orElse(""))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> new File(folder, name))
        .filter(file -> file.isFile() && file.canExecute())
        .map(file -> file.toPath().toAbsolutePath())
        .findFirst();
  }

  @Override
  public String toString() {
    return "Environment"; // The variables hold the token.
  }
}
