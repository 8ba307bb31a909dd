package dev.truetap.cli.internal.flow;

import static java.util.Objects.requireNonNull;

import dev.truetap.Target;
import dev.truetap.cli.internal.Action;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Result;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.Problem;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.flow.internal.run.Lane;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Selection;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    header = "Run Maestro flows, or go on with a run after a crash.",
    description = {
      "Repeat --device to run flows side by side.",
      "Exit: 0 passed, 1 failed, 2 bad flow (nothing was sent), 5 needs review."
    },
    footer = {
      "%nExamples:",
      "  truetap --stub run fixtures/flows",
      "  truetap --device booted run flows -e PASSWORD --shard 2/5 --output out/nightly",
      "  truetap run --resume out/nightly -e PASSWORD"
    })
final class RunCommand implements Action {
  @Parameters(paramLabel = "PATH", description = "Flow files, or folders of them.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private VariableOptions variables = new VariableOptions();

  @Option(
      names = "--resume",
      paramLabel = "RUN",
      description = "Go on with this run: its folder, or its name.")
  private @Nullable Path resume;

  @Mixin private SelectionOptions choice = new SelectionOptions();

  @Option(names = "--fail-fast", description = "Begin no further flow once one has not passed.")
  private boolean failFast;

  @Option(
      names = "--output",
      paramLabel = "FOLDER",
      description = "A new folder for the run. Default: one under runs in Truetap's home.")
  private @Nullable Path output;

  @Mixin private ReportFiles reports = new ReportFiles();

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Result run(Invocation in) throws InterruptedException {
    reports.check();
    Map<String, String> given = variables.read(in.environment());
    return resume == null ? begin(in, given) : goOn(in, Runs.find(in.home(), resume), given);
  }

  private Result begin(Invocation in, Map<String, String> given) throws InterruptedException {
    if (paths.isEmpty()) {
      throw Failure.badInput("Name a flow or a folder of flows, or a run with --resume.");
    }
    Selection.Chosen chosen = choice.selection().choose(paths, given);
    refuse(chosen.canRun() ? List.of() : chosen.problems());
    chosen.problems().forEach(warning -> in.progress(warning.toString()));
    List<Flow> flows =
        chosen.flows().stream().map(flow -> flow.withPublic(variables.publicNames())).toList();
    List<Target> targets = named(in);
    List<DeviceLane> devices = open(in, targets, null, flows);
    int firstShard = (choice.selection().shard() - 1) * targets.size();
    List<Manifest.Place> places =
        IntStream.range(0, targets.size())
            .mapToObj(i -> Manifest.Place.of(targets.get(i), devices.get(i).name(), firstShard + i))
            .toList();
    if (in.targets().size() == 1) {
      in.remember(devices.get(0).name());
    }
    Path folder = output == null ? Runs.fresh(in.home()) : output;
    try (RunFolder run = RunFolder.create(folder, flows, places, devices.get(0).app())) {
      in.progress("Run: " + Runs.word(run.path()));
      if (output == null && in.environment().onTape()) {
        in.progress("note: under a tape, this folder is removed afterwards. --output keeps it.");
      }
      return finish(in, run, Suite.begin(run, flows), devices);
    }
  }

  private Result goOn(Invocation in, Path folder, Map<String, String> given)
      throws InterruptedException {
    if (!paths.isEmpty()
        || wasGiven("--output")
        || SelectionOptions.NAMES.stream().anyMatch(this::wasGiven)) {
      throw Failure.badInput(
          "A run keeps its flows and its folder, so --resume takes no PATH, tags, --config, --shard or --output.");
    }
    try (RunFolder run = RunFolder.open(folder)) {
      Suite suite = Suite.resume(run, given);
      if (suite.unfinished().isEmpty()) {
        return finish(in, run, suite, List.of());
      }
      // The target that was used last need not be this run's.
      List<Target> targets =
          wasGiven("--stub", "--device", "--runner-url") || in.environment().target().isPresent()
              ? named(in)
              : run.manifest().devices().stream()
                  .map(place -> place.target(in.environment(), in.xctestrun()))
                  .toList();
      return finish(in, run, suite, open(in, targets, run.manifest().app(), suite.unfinished()));
    }
  }

  private static List<Target> named(Invocation in) {
    return in.targets().size() > 1 ? in.targets() : List.of(in.target());
  }

  /** Opens the devices, and refuses what any of them cannot do of the flows. */
  private static List<DeviceLane> open(
      Invocation in, List<Target> targets, @Nullable String app, List<Flow> flows) {
    List<DeviceLane> devices = new ArrayList<>();
    Set<Problem> problems = new LinkedHashSet<>();
    for (Target target : targets) {
      DeviceLane device =
          new DeviceLane(app == null ? in.builder(target) : in.builder(target).app(app));
      in.closeAtEnd(device::close);
      if (devices.stream().map(DeviceLane::name).anyMatch(device.name()::equals)) {
        throw Failure.badInput("The simulator " + device.name() + " is named twice.");
      }
      devices.add(device);
      flows.forEach(flow -> problems.addAll(device.refusals(flow)));
    }
    refuse(List.copyOf(problems));
    return devices;
  }

  private Result finish(Invocation in, RunFolder run, Suite suite, List<DeviceLane> devices)
      throws InterruptedException {
    reports.removeStale(in);
    List<Lane> lanes =
        IntStream.range(0, devices.size())
            .mapToObj(i -> devices.get(i).lane(run.manifest().shardIndex(devices.get(i).name(), i)))
            .toList();
    suite
        .sharingUsesIn(in.home().resolve("last-flows"))
        .run(lanes, failFast, new Progress.Printed(in::progress, lanes.size() > 1));
    RunReport report = suite.report();
    return RunSummary.of(report, reports.write(in, report));
  }

  private boolean wasGiven(String... options) {
    return Stream.of(options)
        .anyMatch(requireNonNull(spec).commandLine().getParseResult()::hasMatchedOption);
  }

  private static void refuse(List<Problem> problems) {
    if (!problems.isEmpty()) {
      throw Failure.badInput(
          problems.stream()
              .map(problem -> "\n" + Printable.of(problem.toString()))
              .collect(Collectors.joining("", "The flows cannot run.", "")));
    }
  }
}
