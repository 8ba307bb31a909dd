package dev.truetap.cli.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes, before or after its name. */
public final class GlobalOptions {
  /** The options that take a value and may come before the command's name. */
  static final Set<String> WITH_VALUE =
      Set.of("--grid", "--runner-url", "--device", "--xctestrun", "--app", "--timeout", "--key");

  @Option(
      names = "--runner-url",
      paramLabel = "URL",
      order = 101,
      description = "Attach to a runner. Its token is read from TRUETAP_RUNNER_TOKEN.")
  @Nullable String runnerUrl;

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      order = 102,
      description = "Own the runner of a simulator: a UDID, a name, or booted.")
  List<String> devices = new ArrayList<>();

  @Option(
      names = "--xctestrun",
      paramLabel = "FILE",
      order = 103,
      description = "The runner to start. Default: the one from `truetap runner build`.")
  @Nullable Path xctestrun;

  @Option(names = "--stub", order = 104, description = "Use the stub, which needs no Mac.")
  boolean stub;

  @Option(
      names = "--grid",
      paramLabel = "URL",
      order = 104,
      description = "Take a simulator from a Selenium Grid: any, or the UDID of --device.")
  @Nullable String grid;

  @Option(
      names = "--app",
      paramLabel = "BUNDLE_ID",
      order = 105,
      description = "The app to act on.")
  @Nullable String app;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      order = 106,
      description = "The deadline of each call, such as 500ms, 10s or 2m. Default: 45s.")
  @Nullable Duration timeout;

  @Option(names = "--json", order = 107, description = "Print one JSON object on stdout.")
  boolean json;

  @Option(names = "--verbose", order = 108, description = "Show each attempt on stderr.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      order = 109,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  GlobalOptions() {}

  /** The option that each {@link Mutation} takes. */
  static final class KeyOption {
    @Option(
        names = "--key",
        paramLabel = "KEY",
        order = 100,
        description = "Do this at most once for KEY, even if this process is killed and run again.")
    @Nullable String key;
  }
}
