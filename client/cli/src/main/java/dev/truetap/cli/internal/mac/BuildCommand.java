package dev.truetap.cli.internal.mac;

import dev.truetap.Target;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.NamedLock;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.session.RunnerCache;
import dev.truetap.internal.session.RunnerCache.Build;
import dev.truetap.internal.session.Simulators;
import dev.truetap.internal.session.Toolchain;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    header = "Build the runner from its source, once for each version of Xcode.",
    description = "From then on, --device needs no --xctestrun.",
    footer = {
      "%nExamples:",
      "  npm install --ignore-scripts --prefix ~/.truetap/runner-source agent-device@"
          + RunnerSource.PINNED,
      "  truetap runner build",
      "  truetap runner build --force ~/src/agent-device"
    })
final class BuildCommand implements Reading {
  private static final Duration OTHER_BUILD = Duration.ofMinutes(30);

  @Spec private CommandSpec command = CommandSpec.create();

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "The source of agent-device. Default: runner-source in Truetap's home.")
  private @Nullable Path folder;

  @Option(names = "--force", description = "Build even if this source has been built before.")
  private boolean force;

  private record Built(String xctestrun, String xcode, String runner, boolean cached) {}

  @Override
  public CommandResult run(Invocation in) throws IOException, InterruptedException {
    Choices.refuseStub(command);
    Toolchain tools = Toolchain.onPath(in.environment());
    RunnerSource source = source(in);
    String xcode = tools.xcodeVersion(in.timeout());
    Optional<String> tooOld = RunnerSource.objectionTo(xcode);
    if (tooOld.isPresent()) {
      throw Failure.badInput(tooOld.get() + " See `truetap doctor`.");
    }
    RunnerCache cache = new RunnerCache(in.home());
    Path place = cache.folder(xcode, source.version(), source.digest());
    NamedLock lock = lock(place, in);
    try (lock) {
      Optional<String> cached = force ? Optional.empty() : cached(cache, place);
      String product = cached.isPresent() ? cached.get() : build(tools, source, place, in);
      Build build =
          new Build(
              RunnerCache.VERSION,
              xcode,
              source.version(),
              source.digest(),
              product,
              System.currentTimeMillis());
      cache.store(build);
      dropOtherProducts(place, product);
      return CommandResult.of(
          new Built(cache.xctestrun(build).toString(), xcode, build.runner(), cached.isPresent()),
          Printable.of(
              (cached.isPresent() ? "Already built: runner " : "Built runner ")
                  + build.runner()
                  + " for Xcode "
                  + xcode
                  + "."));
    }
  }

  private RunnerSource source(Invocation in) throws IOException {
    Path given = folder != null ? folder : RunnerSource.defaultFolder(in.home());
    RunnerSource source =
        RunnerSource.read(
            RunnerSource.projectIn(given)
                .orElseThrow(
                    () ->
                        Failure.badInput(
                            Printable.of(
                                "The runner's source is not in "
                                    + given
                                    + ". Fetch it with: "
                                    + RunnerSource.fetchCommand(in.home())))));
    if (!source.version().equals(RunnerSource.PINNED)) {
      in.progress(
          "warning: this source's version is "
              + source.version()
              + ", and Truetap was written for "
              + RunnerSource.PINNED
              + ". `truetap smoke` shows what differs.");
    }
    return source;
  }

  private static NamedLock lock(Path place, Invocation in)
      throws IOException, InterruptedException {
    Path file = place.resolve("lock");
    Optional<NamedLock> lock = NamedLock.acquire(file, "build", Deadline.after(Duration.ZERO));
    if (lock.isEmpty()) {
      in.progress("Waiting for another build of the same runner");
      lock = NamedLock.acquire(file, "build", Deadline.after(OTHER_BUILD));
    }
    return lock.orElseThrow(
        () -> Failure.of(Row.SESSION_BUSY, "Another build in " + place + " has not finished."));
  }

  private static Optional<String> cached(RunnerCache cache, Path place) {
    try {
      return cache.read(place).map(Build::xctestrun);
    } catch (IOException e) {
      throw Failure.badInput(
          Printable.of(
              "The build in "
                  + place
                  + " cannot be used: "
                  + e.getMessage()
                  + ". --force replaces it."));
    }
  }

  /** Builds in a new folder, so that a failure leaves the last good build as it was. */
  private static String build(Toolchain tools, RunnerSource source, Path place, Invocation in)
      throws IOException, InterruptedException {
    Path derived = place.resolve("derived-" + Digests.random(4));
    XcodeBuild build =
        new XcodeBuild(
            tools, source.project(), destination(tools, in), derived, place.resolve("build.log"));
    in.progress("Building runner " + source.version() + ". The log is " + build.log());
    try {
      return place.relativize(build.run(in::progress)).toString();
    } catch (Failure failure) {
      Folders.delete(derived);
      throw failure;
    }
  }

  /** xcodebuild wants a simulator to build for, but the product is not tied to it. */
  private static String destination(Toolchain tools, Invocation in) {
    Simulators simulators = new Simulators(tools.xcrun(), in.timeout());
    return Choices.simulator(in)
        .map(Target.Simulator::device)
        .map(simulators::resolve)
        .or(
            () ->
                simulators.list().stream()
                    .max(
                        Comparator.comparing(Simulators.Listed::booted)
                            .thenComparing(Simulators.Listed::runtime))
                    .map(one -> Checks.word("The UDID", one.udid())))
        .orElseThrow(
            () ->
                Failure.badInput("There is no iOS simulator to build for. See `truetap doctor`."));
  }

  /** An earlier build's products, and those of a build that was interrupted. */
  private static void dropOtherProducts(Path place, String product) throws IOException {
    try (Stream<Path> entries = Files.list(place)) {
      for (Path entry : entries.toList()) {
        if (String.valueOf(entry.getFileName()).startsWith("derived-")
            && !place.resolve(product).startsWith(entry)) {
          Folders.delete(entry);
        }
      }
    }
  }
}
