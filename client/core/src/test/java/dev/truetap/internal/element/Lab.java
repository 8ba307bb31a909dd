package dev.truetap.internal.element;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Locator;
import dev.truetap.Snapshot;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An app on one stub runner, which all its tests share. Each starts at the home screen. */
final class Lab implements BeforeEachCallback {
  private final String appFile;
  private Running running;
  private int effectsBefore;
  private int arrivalsBefore;

  Lab() {
    this("lab.json");
  }

  Lab(String appFile) {
    this.appFile = appFile;
  }

  Lab(Path appFile) {
    this(appFile.toAbsolutePath().toString());
  }

  private record Running(Path home, StubSimulator stub, Device device) implements AutoCloseable {
    static Running start(String appFile) {
      return Failure.guard(
          () -> {
            Path home = Files.createTempDirectory("truetap-lab");
            Path app =
                Path.of(appFile).isAbsolute()
                    ? Path.of(appFile)
                    : Path.of(Lab.class.getResource(appFile).toURI());
            StubSimulator stub = StubSimulator.in(home.resolve("stub"), app, 1).get(0);
            return new Running(
                home, stub, Truetap.builder().home(home).target(stub.target()).open());
          });
    }

    @Override
    public void close() throws IOException {
      device.close();
      try (Stream<Path> files = Files.walk(home)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    running =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(appFile, Running::start, Running.class);
    inject(StubFault.of("clear"), StubFault.of("reset"));
    device().uptime();
    mark();
  }

  Device device() {
    return running.device();
  }

  Locator find(String selector) {
    return device().find(selector);
  }

  Path home() {
    return running.home();
  }

  void inject(StubFault... faults) {
    running.stub().inject(faults);
  }

  /** Goes to a screen, which then is where the counts start. */
  void open(String screen) {
    find("id=to-" + screen).tap();
    mark();
  }

  void mark() {
    effectsBefore = running.stub().effects().size();
    arrivalsBefore = running.stub().arrivals().size();
  }

  List<StubSimulator.Effect> effects() {
    return running.stub().effects().stream().skip(effectsBefore).toList();
  }

  /** What the app did, as {@code tap pay} or {@code app charge}. */
  List<String> done() {
    return effects().stream().map(effect -> effect.kind() + " " + effect.name()).toList();
  }

  List<StubSimulator.Arrival> arrivals() {
    return running.stub().arrivals().stream().skip(arrivalsBefore).toList();
  }

  /** The commands that arrived, less the probes that a pause of the host can cause. */
  List<String> commands() {
    return arrivals().stream()
        .map(StubSimulator.Arrival::command)
        .filter(command -> !command.equals("uptime"))
        .toList();
  }

  /** The ref of the first line of a new outline that has this in it. */
  String ref(String part) {
    String line =
        device().outline().text().lines().filter(it -> it.contains(part)).findFirst().orElseThrow();
    return line.strip().split(" ")[0];
  }

  /**
   * The error of a call that waits in vain. It gets a short deadline, and a longer one if a busy
   * host let that run out before the screen was read.
   */
  TruetapException inVain(Consumer<Device> call) {
    TruetapException error = null;
    for (long millis : new long[] {400, 3000, 20_000}) {
      Device hurried = device().withTimeout(Duration.ofMillis(millis));
      error = catchThrowableOfType(TruetapException.class, () -> call.accept(hurried));
      assertThat(error).as("the call's error").isNotNull();
      if (error.row().startsWith("element.")) {
        break;
      }
    }
    assertThat(error.dispatched()).isEqualTo(Dispatched.NO);
    return error;
  }

  /** Answers the next snapshot with this one. */
  static StubFault showing(Snapshot snapshot) {
    return StubFault.on("snapshot", StubFault.Phase.AFTER_EFFECT, "data")
        .with("body", Json.text(snapshot));
  }
}
