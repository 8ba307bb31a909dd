package dev.truetap.script.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.EvidenceLog;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.parse.Loaded;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Folders;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A folder for flows, a backend at {@code API}, and the one stub that all tests share. */
final class ScriptLab implements BeforeEachCallback, AfterEachCallback {
  /** Opens the shop and puts the cursor in a field. */
  static final String FOCUS = "- launchApp: {stopApp: false}\n- tapOn: {id: email}\n";

  final Map<String, String> variables = new HashMap<>();
  Backend backend;
  Path folder;
  private Shared shared;
  private int effectsBefore;
  private int runs;

  private record Shared(Path root, StubSimulator stub, DeviceLane device) implements AutoCloseable {
    static Shared open() throws IOException {
      Path root = Files.createTempDirectory("truetap scripts ");
      StubSimulator stub = StubSimulator.in(root.resolve("stub"));
      return new Shared(
          root,
          stub,
          new DeviceLane(Truetap.builder().home(root.resolve("home")).target(stub.target())));
    }

    @Override
    public void close() throws IOException {
      device.close();
      Folders.delete(root);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    shared =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Shared.class, key -> Failure.guard(Shared::open), Shared.class);
    shared.stub().inject(StubFault.of("clear"), StubFault.of("reset"));
    effectsBefore = shared.stub().effects().size();
    folder = Files.createTempDirectory(shared.root(), "flow");
    backend = new Backend();
    variables.put("API", backend.url());
  }

  @Override
  public void afterEach(ExtensionContext context) {
    backend.close();
  }

  Path write(String name, String text) {
    return Failure.guard(() -> Files.writeString(folder.resolve(name), text));
  }

  Loaded load(String commands) {
    String header = commands.contains("\n---\n") ? "" : "appId: dev.truetap.shop\n---\n";
    return FlowLoader.load(write("flow.yaml", header + commands), variables);
  }

  FlowReport run(String commands) {
    Loaded loaded = load(commands);
    assertThat(loaded.flow()).as("%s", loaded.problems()).isPresent();
    List<Flow> flows = List.of(loaded.flow().orElseThrow());
    try (RunFolder run = RunFolder.create(folder.resolve("run" + ++runs), flows, List.of(), null)) {
      return finish(Suite.begin(run, flows));
    }
  }

  FlowReport passes(String commands) {
    return passed(run(commands));
  }

  static FlowReport passed(FlowReport flow) {
    assertThat(flow.status()).as(flow.summary()).isEqualTo(Status.PASSED);
    return flow;
  }

  FlowReport resume(FlowReport flow) {
    return resume(flow.folder().path().getParent());
  }

  /** The name of the stub's simulator, as a log has it. */
  String device() {
    return shared.device().lane().device();
  }

  FlowReport resume(Path path) {
    try (RunFolder run = RunFolder.open(path)) {
      return finish(Suite.resume(run, variables));
    }
  }

  /** Records a finding, and resumes. */
  FlowReport answer(FlowReport flow, boolean yes) throws IOException {
    try (RunFolder run = RunFolder.open(flow.folder().path().getParent())) {
      Suite.resolve(run, null, yes);
    }
    return resume(flow);
  }

  private FlowReport finish(Suite suite) {
    return Failure.guard(
        () -> {
          suite.run(List.of(shared.device().lane()), false, Progress.SILENT);
          return suite.report().flows().get(0);
        });
  }

  /** What the app was given to type. */
  List<String> typed() {
    return shared.stub().effects().stream()
        .skip(effectsBefore)
        .filter(effect -> effect.kind().equals("type"))
        .map(StubSimulator.Effect::text)
        .toList();
  }

  /** The last verdict of a flow's log. */
  static LogRow.Verdict verdict(FlowReport flow) throws IOException {
    return EvidenceLog.read(flow.folder().log()).rows().stream()
        .filter(LogRow.Verdict.class::isInstance)
        .map(LogRow.Verdict.class::cast)
        .reduce((first, second) -> second)
        .orElseThrow();
  }
}
