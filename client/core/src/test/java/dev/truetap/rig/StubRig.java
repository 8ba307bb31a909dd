package dev.truetap.rig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.session.SessionFile;
import dev.truetap.internal.stub.StubFolder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A stub with two simulators for one test class, with spaces in every path. Each test starts on the
 * shop's sign-in screen, and sees only its own effects and arrivals.
 */
public final class StubRig
    implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
  public static final String SHOP = "dev.truetap.shop";

  private final boolean sharesRunner;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private Path folder;
  private List<StubSimulator> simulators;
  private int effectsBefore;
  private int arrivalsBefore;

  private StubRig(boolean sharesRunner) {
    this.sharesRunner = sharesRunner;
  }

  /** The runner passes from test to test. */
  public static StubRig sharingARunner() {
    return new StubRig(true);
  }

  /** Every test starts without a runner or a session. */
  public static StubRig startingCold() {
    return new StubRig(false);
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    folder = Files.createTempDirectory("truetap rig").toRealPath();
    simulators = StubSimulator.in(folder.resolve("the stub"), null, 2);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    inject(StubFault.of("clear"), StubFault.of("reset"));
    if (sharesRunner) {
      try (Device device = builder().open()) {
        device.uptime();
      }
      // An earlier test may have left the session on the curl route, where it would stay.
      editSession(session -> session.withObject("/health").put("route", "direct"));
    }
    effectsBefore = stub().effects().size();
    arrivalsBefore = stub().arrivals().size();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    Thread.interrupted();
    inject(StubFault.of("clear"));
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
    if (!sharesRunner || context.getExecutionException().isPresent()) {
      endRunners();
    }
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    endRunners();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  public Path folder() {
    return folder;
  }

  public Path home() {
    return folder.resolve("the home");
  }

  public Path tools() {
    return StubFolder.of(stub().target(), home()).tools();
  }

  public Path xctestrun() {
    return StubFolder.of(stub().target(), home()).xctestrun();
  }

  public StubSimulator stub() {
    return simulators.get(0);
  }

  public StubSimulator second() {
    return simulators.get(1);
  }

  public Truetap builder() {
    return Truetap.builder()
        .home(home())
        .target(stub().target())
        .app(SHOP)
        .keepRunning(sharesRunner);
  }

  public Device open() {
    return open(builder());
  }

  public Device open(Truetap builder) {
    return closing(builder.open());
  }

  /** Closes it after the test. */
  public <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  /** Taps a button that changes nothing on the screen. */
  public static Receipt tap(Device device) {
    return device.tap(195, 495);
  }

  public void inject(StubFault... faults) {
    stub().inject(faults);
  }

  /** From now on the running runner can be reached only through curl. */
  public void blockDirect() {
    inject(StubFault.of("blockDirect"));
  }

  public List<StubSimulator.Effect> effects(String kind) {
    return stub().effects().stream()
        .skip(effectsBefore)
        .filter(effect -> effect.kind().equals(kind))
        .toList();
  }

  public List<StubSimulator.Arrival> arrivals(String command) {
    return stub().arrivals().stream()
        .skip(arrivalsBefore)
        .filter(arrival -> command.equals(arrival.command()))
        .toList();
  }

  public Path sessionFile() {
    return SessionFile.path(home(), stub().udid());
  }

  public SessionFile.Launch launch() throws IOException {
    return SessionFile.read(sessionFile()).orElseThrow().runner();
  }

  public void editSession(Consumer<ObjectNode> change) throws IOException {
    ObjectNode session = (ObjectNode) Json.tree(Files.readAllBytes(sessionFile()));
    change.accept(session);
    PrivateFiles.replace(sessionFile(), Json.bytes(session));
  }

  /** Runs these shell lines at the start of the tool, for the rest of the test. */
  public void intercept(String tool, String lines) throws IOException {
    Path path = tools().resolve(tool);
    String original = Files.readString(path);
    Programs.script(path, lines + "\n" + original);
    closing(() -> Programs.script(path, original.substring(original.indexOf('\n') + 1)));
  }

  /** Ends the runner behind its owner's back, and waits until its port is free. */
  public void killRunner() throws IOException {
    int port = launch().port();
    terminateRunner(stub());
    Programs.soon()
        .ignoreExceptionsInstanceOf(UncheckedIOException.class)
        .untilAsserted(() -> new CountingServer(port).close());
  }

  /** Fails unless every process of the first simulator ends. */
  public void assertNoProcessIsLeft() {
    Programs.soon().untilAsserted(() -> assertThat(Programs.mentioning(stub().udid())).isEmpty());
  }

  private void endRunners() throws IOException {
    for (StubSimulator simulator : simulators) {
      terminateRunner(simulator);
      Files.deleteIfExists(SessionFile.path(home(), simulator.udid()));
    }
  }

  private void terminateRunner(StubSimulator simulator) {
    new Simctl(tools().resolve("xcrun"), simulator.udid())
        .run(
            Simctl.Command.of("terminate", "com.callstack.agentdevice.runner.uitests.xctrunner"),
            Programs.PATIENCE);
  }
}
