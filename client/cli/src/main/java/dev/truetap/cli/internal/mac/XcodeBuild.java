package dev.truetap.cli.internal.mac;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.contract.Facts;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.internal.process.ProcessTree;
import dev.truetap.internal.session.Toolchain;
import dev.truetap.internal.time.Durations;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One run of {@code xcodebuild build-for-testing}. */
record XcodeBuild(Toolchain tools, Path project, String udid, Path derived, Path log) {
  private static final Duration LIMIT = Duration.ofMinutes(30);
  private static final Duration HEARTBEAT = Duration.ofSeconds(10);
  private static final int TELLING_LINES = 5;
  private static final String RUNNER_APP = "com.callstack.agentdevice.runner";

  /** Builds, and returns the {@code .xctestrun} file. */
  Path run(Consumer<String> progress) throws IOException, InterruptedException {
    PrivateFiles.replace(log, new byte[0]);
    Process process =
        new ProcessBuilder(Child.inOwnGroup(command()))
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
    Runnable end = () -> ProcessTree.end(process.toHandle());
    ExitHooks.add(end);
    try {
      Duration spent = Duration.ZERO;
      while (!process.waitFor(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS)) {
        spent = spent.plus(HEARTBEAT);
        if (!Durations.shorter(spent, LIMIT)) {
          throw failure("did not finish in " + LIMIT.toMinutes() + " minutes");
        }
        progress.accept("Still building, after " + spent.toSeconds() + " s");
      }
    } finally {
      end.run();
      ExitHooks.remove(end);
    }
    if (process.exitValue() != 0) {
      throw failure("exited " + process.exitValue());
    }
    return product();
  }

  /** The arguments that the runner's own client gives, where they concern a simulator. */
  private List<String> command() {
    Path intermediates = derived.resolve("Build/Intermediates.noindex");
    return List.of(
        tools.xcodebuild().toString(),
        "build-for-testing",
        "-project",
        project.toString(),
        "-scheme",
        "AgentDeviceRunner",
        "-parallel-testing-enabled",
        "NO",
        "-maximum-concurrent-test-simulator-destinations",
        "1",
        "-destination",
        "platform=iOS Simulator,id=" + udid,
        "-derivedDataPath",
        derived.toString(),
        // A custom build location in Xcode's settings would otherwise win over -derivedDataPath.
        "SYMROOT=" + products(),
        "OBJROOT=" + intermediates,
        "SHARED_PRECOMPS_DIR=" + intermediates.resolve("PrecompiledHeaders"),
        // Work that only an editor or a release needs.
        "COMPILER_INDEX_STORE_ENABLE=NO",
        "ENABLE_CODE_COVERAGE=NO",
        "ONLY_ACTIVE_ARCH=YES",
        "ENABLE_PREVIEWS=NO",
        "ENABLE_DEBUG_DYLIB=NO",
        // macOS cannot nest sandboxes, so Xcode's own fail when the caller runs in one.
        "-IDEPackageSupportDisableManifestSandbox=1",
        "-IDEPackageSupportDisablePluginExecutionSandbox=1",
        "ENABLE_USER_SCRIPT_SANDBOXING=NO",
        "OTHER_SWIFT_FLAGS=$(inherited) -disable-sandbox",
        "AGENT_DEVICE_IOS_RUNNER_APP_BUNDLE_ID=" + RUNNER_APP,
        "AGENT_DEVICE_IOS_RUNNER_TEST_BUNDLE_ID=" + RUNNER_APP + ".uitests");
  }

  private Path products() {
    return derived.resolve("Build/Products");
  }

  private Path product() throws IOException {
    File[] plists = products().toFile().listFiles(file -> file.getName().endsWith(".xctestrun"));
    if (plists == null || plists.length == 0) {
      throw failure("left no .xctestrun file");
    }
    return Collections.min(List.of(plists)).toPath();
  }

  private Failure failure(String how) throws IOException {
    List<String> lines =
        new String(PrivateFiles.readStart(log, Json.MAX_BYTES).orElse(new byte[0]), UTF_8)
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .toList();
    // A compiler's first errors are the causes. Without any, the end of the log tells most.
    List<String> errors = lines.stream().filter(line -> line.contains("error:")).toList();
    String said =
        (errors.isEmpty()
                ? lines.stream().skip(Math.max(0, lines.size() - TELLING_LINES))
                : errors.stream().distinct().limit(TELLING_LINES))
            .map(line -> Printable.of(line, 300))
            .collect(Collectors.joining(" / "));
    return Failure.of(
        Row.SESSION_START_FAILED,
        null,
        "The runner did not build: xcodebuild "
            + how
            + "."
            + (said.isEmpty() ? "" : " It said: " + said),
        new Facts().log(log));
  }
}
