package dev.truetap.internal.session;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.Simctl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Xcode's two programs, or the stub's stand-ins for them. */
public record Toolchain(Path xcrun, Path xcodebuild) {
  public static Toolchain onPath(Environment environment) {
    return new Toolchain(find(environment, "xcrun"), find(environment, "xcodebuild"));
  }

  public static Toolchain in(Path folder) {
    return new Toolchain(folder.resolve("xcrun"), folder.resolve("xcodebuild"));
  }

  /** The version of the selected Xcode, such as {@code 16.4 (16F6)}. */
  public String xcodeVersion(Duration timeout) {
    Child.Result result = Child.run(List.of(xcodebuild.toString(), "-version"), timeout);
    if (!(result instanceof Child.Exited exited) || exited.status() != 0) {
      throw Failure.of(Row.NO_TARGET, "xcodebuild does not work: " + Simctl.describe(result));
    }
    Matcher version =
        Pattern.compile("(?m)^Xcode (\\S+).*\\RBuild version (\\S+)").matcher(exited.text());
    if (!version.find()) {
      throw Failure.of(
          Row.NO_TARGET,
          "xcodebuild gave no version, but said: " + Printable.of(exited.text().strip(), 200));
    }
    return Printable.of(version.group(1) + " (" + version.group(2) + ")", 60);
  }

  private static Path find(Environment environment, String name) {
    return environment
        .tool(name)
        .orElseThrow(
            () ->
                Failure.of(
                    Row.NO_TARGET, "A simulator needs Xcode, and " + name + " is not on PATH."));
  }
}
