package dev.truetap.flow.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.flow.internal.run.Lane;
import dev.truetap.flow.internal.run.Performer;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One stub simulator with the shop, shared by all tests of flows. Each gets it freshly reset. */
public final class Bench implements AutoCloseable {
  /** Opens the shop's first screen, and needs none of the stub's slower tools. */
  public static final String OPEN = "- launchApp: {stopApp: false}\n";

  /** Goes on to the cart. */
  public static final String TO_CART = OPEN + "- tapOn: {id: guest}\n- tapOn: {id: cart}\n";

  private final Path root;
  private final List<StubSimulator> stubs;
  private final List<DeviceLane> lanes;
  private int effectsBefore;
  private int folders;

  /** Gives a test the bench as a parameter. */
  public static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Bench.class;
    }

    @Override
    public Bench resolveParameter(ParameterContext parameter, ExtensionContext context) {
      Bench bench =
          context
              .getRoot()
              .getStore(ExtensionContext.Namespace.GLOBAL)
              .getOrComputeIfAbsent(
                  Bench.class, key -> Failure.guard(() -> new Bench(null, 2)), Bench.class);
      bench.reset();
      return bench;
    }
  }

  /** A bench of a test's own, with another app. The test resets and closes it. */
  public static Bench withApp(Path appFile) throws IOException {
    return new Bench(appFile, 1);
  }

  private Bench(Path appFile, int simulators) throws IOException {
    root = Files.createTempDirectory("truetap flows ");
    stubs = StubSimulator.in(root.resolve("stub"), appFile, simulators);
    lanes = stubs.stream().map(stub -> new DeviceLane(builder().target(stub.target()))).toList();
  }

  public Truetap builder() {
    return Truetap.builder().home(root.resolve("home"));
  }

  public void reset() {
    stubs.forEach(stub -> stub.inject(StubFault.of("clear"), StubFault.of("reset")));
    effectsBefore = stub().effects().size();
  }

  public StubSimulator stub() {
    return stubs.get(0);
  }

  public Lane lane() {
    return lanes.get(0).lane();
  }

  public List<Lane> lanes() {
    return lanes.stream().map(DeviceLane::lane).toList();
  }

  public List<StubSimulator> stubs() {
    return stubs;
  }

  /** What the app has done since the reset. */
  public List<StubSimulator.Effect> effects() {
    return stub().effects().stream().skip(effectsBefore).toList();
  }

  /** The same, each as its kind and the name of its element. */
  public List<String> done() {
    return effects().stream()
        .map(e -> (e.kind() + " " + Objects.toString(e.name(), "")).strip())
        .toList();
  }

  public long charges() {
    return done().stream().filter("app charge"::equals).count();
  }

  public Path folder() {
    return root.resolve("folder-" + ++folders);
  }

  public Flow flow(String text) {
    return Flows.flow(folder(), text);
  }

  public FlowReport run(String text) {
    return run(List.of(lane()), flow(text)).flows().get(0);
  }

  public RunReport run(List<Lane> devices, Flow... flows) {
    try (RunFolder run = RunFolder.create(folder(), List.of(flows), List.of(), null)) {
      return finish(Suite.begin(run, List.of(flows)), devices);
    }
  }

  public FlowReport resume(FlowReport flow) {
    return resume(flow, Map.of());
  }

  public FlowReport resume(FlowReport flow, Map<String, String> variables) {
    try (RunFolder run = RunFolder.open(flow.folder().path().getParent())) {
      return finish(Suite.resume(run, variables), List.of(lane())).flows().get(0);
    }
  }

  public void resolve(FlowReport flow, boolean yes) throws IOException {
    try (RunFolder run = RunFolder.open(flow.folder().path().getParent())) {
      Suite.resolve(run, null, yes);
    }
  }

  private static RunReport finish(Suite suite, List<Lane> devices) {
    return Failure.guard(
        () -> {
          suite.run(devices, false, Progress.SILENT);
          return suite.report();
        });
  }

  /** Runs a flow until the step with this title has its intent, and leaves it without a verdict. */
  public FlowReport crash(Flow flow, String title, boolean afterPerforming) {
    Lane.Performers crashing =
        (any, folder, redactor) -> {
          Performer real = lane().performers().open(any, folder, redactor);
          return (Performer)
              java.lang.reflect.Proxy.newProxyInstance(
                  Performer.class.getClassLoader(),
                  new Class<?>[] {Performer.class},
                  (proxy, method, arguments) -> {
                    boolean due =
                        method.getName().equals("perform")
                            && ((Task) arguments[0]).step().title().equals(title);
                    Object result = due && !afterPerforming ? null : method.invoke(real, arguments);
                    if (due) {
                      throw new IllegalStateException("crash");
                    }
                    return result;
                  });
        };
    FlowReport report =
        run(List.of(new Lane(lane().device(), lane().opened(), lane().recorders(), crashing)), flow)
            .flows()
            .get(0);
    assertThat(report.message()).contains("crash");
    return report;
  }

  @Override
  public void close() throws IOException {
    lanes.forEach(DeviceLane::close);
    Folders.delete(root);
  }
}
