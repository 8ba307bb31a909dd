package dev.truetap.cli.internal.flow;

import static java.util.Objects.requireNonNull;

import dev.truetap.Target;
import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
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
      "Repeat --device, or give --grid and --parallel, to run flows side by side.",
      "Exit: 0 passed, 1 failed, 2 bad flow (nothing was sent), 5 needs review."
    },
    footer = {
      "%nExamples:",
      "  truetap --stub run fixtures/flows",
      "  truetap --device booted run flows -e PASSWORD --shard 2/5 --output out/nightly",
      "  truetap run --resume out/nightly -e PASSWORD"
    })
final class RunCommand implements CommandAction {
  @Parameters(paramLabel = "PATH", description = "Flow files, or folders of them.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private VariableOptions variables = new VariableOptions();

  @Option(
      names = "--resume",
      paramLabel = "RUN",
      description = "Go on with this run: its folder, or its name.")
  private @Nullable Path resume;

  @Mixin private SelectionOptions choice = new SelectionOptions();

  @Option(
      names = "--parallel",
      paramLabel = "N",
      description = "With --grid: use up to N simulators at once. Default: 1.")
  private int parallel = 1;

  @Option(names = "--fail-fast", description = "Begin no further flow once one has not passed.")
  private boolean failFast;

  @Option(
      names = "--video",
      description = "Film each flow, and keep the film unless the flow passes.")
  private boolean video;

  @Option(
      names = "--output",
      paramLabel = "FOLDER",
      description = "A new folder for the run. Default: one under runs in Truetap's home.")
  private @Nullable Path output;

  @Mixin private ReportFiles reports = new ReportFiles();

  @Spec private @Nullable CommandSpec spec;

  @Override
  public CommandResult run(Invocation in) throws InterruptedException {
    reports.check();
    if (parallel < 1 || parallel > GridLanes.MOST) {
      throw Failure.badInput(
          "--parallel must be from 1 to " + GridLanes.MOST + ", but is " + parallel + ".");
    }
    Map<String, String> given = variables.read(in.environment());
    return resume == null ? begin(in, given) : goOn(in, Runs.find(in.home(), resume), given);
  }

  private CommandResult begin(Invocation in, Map<String, String> given)
      throws InterruptedException {
    if (paths.isEmpty()) {
      throw Failure.badInput("Name a flow or a folder of flows, or a run with --resume.");
    }
    Selection.Chosen chosen = choice.selection().choose(paths, given);
    chosen.requireRunnable();
    chosen.problems().forEach(warning -> in.progress(warning.toString()));
    List<Flow> flows =
        chosen.flows().stream().map(flow -> flow.withPublic(variables.publicNames())).toList();
    String url = in.grid().orElse(null);
    GridLanes grid = url == null ? null : new GridLanes(in, url, null);
    List<Target> targets = grid == null ? named(in) : List.of();
    List<DeviceLane> devices =
        fit(grid == null ? open(in, targets, null) : grid.first(in.gridDevices()), flows);
    int firstShard = (choice.selection().shard() - 1) * Math.max(parallel, devices.size());
    List<Manifest.Place> places =
        IntStream.range(0, devices.size())
            .mapToObj(
                i ->
                    url == null
                        ? Manifest.Place.of(targets.get(i), devices.get(i).name(), firstShard + i)
                        : new Manifest.Place(
                            null, devices.get(i).name(), null, firstShard + i, url))
            .toList();
    if (targets.size() == 1 && in.targets().size() == 1) {
      in.remember(devices.get(0).name());
    }
    Path folder = output == null ? RunFolder.fresh(in.home()) : output;
    try (RunFolder run = RunFolder.create(folder, flows, places, devices.get(0).app())) {
      in.progress("Run: " + Runs.word(run.path()));
      if (output == null && in.environment().onTape()) {
        in.progress("note: under a tape, this folder is removed afterwards. --output keeps it.");
      }
      return finish(in, run, Suite.begin(run, flows), devices, grid);
    }
  }

  private CommandResult goOn(Invocation in, Path folder, Map<String, String> given)
      throws InterruptedException {
    if (!paths.isEmpty()
        || wasGiven("--output")
        || SelectionOptions.NAMES.stream().anyMatch(this::wasGiven)) {
      throw Failure.badInput(
          "A run keeps its flows and its folder, so --resume takes no PATH, tags, --config, --shard"
              + " or --output.");
    }
    try (RunFolder run = RunFolder.open(folder)) {
      Suite suite = Suite.resume(run, given);
      if (suite.unfinished().isEmpty()) {
        return finish(in, run, suite, List.of(), null);
      }
      String url =
          in.grid()
              .orElse(
                  run.manifest().devices().stream()
                      .flatMap(place -> Stream.ofNullable(place.grid()))
                      .findFirst()
                      .orElse(null));
      if (url != null) {
        GridLanes grid = new GridLanes(in, url, run.manifest().app());
        return finish(
            in, run, suite, fit(grid.first(suite.devicesInUse()), suite.unfinished()), grid);
      }
      // The target that was used last need not be this run's.
      List<Target> targets =
          wasGiven("--stub", "--device", "--runner-url") || in.environment().target().isPresent()
              ? named(in)
              : run.manifest().devices().stream()
                  .map(place -> place.target(in.environment(), in.xctestrun()))
                  .toList();
      return finish(
          in, run, suite, fit(open(in, targets, run.manifest().app()), suite.unfinished()), null);
    }
  }

  private static List<Target> named(Invocation in) {
    return in.targets().size() > 1 ? in.targets() : List.of(in.target());
  }

  private List<DeviceLane> open(Invocation in, List<Target> targets, @Nullable String app) {
    if (parallel > 1) {
      throw Failure.badInput("--parallel goes with --grid. On this machine, repeat --device.");
    }
    List<DeviceLane> devices = new ArrayList<>();
    for (Target target : targets) {
      DeviceLane device =
          new DeviceLane(app == null ? in.builder(target) : in.builder(target).app(app));
      in.closeAtEnd(device::close);
      if (devices.stream().map(DeviceLane::name).anyMatch(device.name()::equals)) {
        throw Failure.badInput("The simulator " + device.name() + " is named twice.");
      }
      devices.add(device);
    }
    return devices;
  }

  /** Refuses what any of the devices cannot do of the flows. */
  private static List<DeviceLane> fit(List<DeviceLane> devices, List<Flow> flows) {
    Problem.refuse(
        devices.stream()
            .flatMap(device -> flows.stream().flatMap(flow -> device.refusals(flow).stream()))
            .distinct()
            .toList());
    return devices;
  }

  private CommandResult finish(
      Invocation in, RunFolder run, Suite suite, List<DeviceLane> devices, @Nullable GridLanes grid)
      throws InterruptedException {
    reports.removeStale(in);
    List<Lane> lanes =
        IntStream.range(0, devices.size())
            .mapToObj(
                i ->
                    devices.get(i).lane(run.manifest().shardIndex(devices.get(i).name(), i), video))
            .toList();
    int base = run.manifest().shardIndex("", 0);
    int most = Math.min(parallel, suite.unfinished().size());
    List<? extends Future<Lane>> later =
        grid == null ? List.of() : grid.more(base + lanes.size(), base + most - 1, video);
    suite
        .sharingUsesIn(in.home().resolve("last-flows"))
        .run(
            lanes,
            later,
            failFast,
            new Progress.Printed(in::progress, lanes.size() + later.size() > 1));
    RunReport report = suite.report();
    return RunSummary.of(report, reports.write(in, report));
  }

  /**
   * The lambda must not capture picocli's parse result. Java 17 would leave that class out of the
   * class archive, and every command with an option would search the jars for it.
   */
  private boolean wasGiven(String... options) {
    return Stream.of(options)
        .anyMatch(
            option -> requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option));
  }
}
