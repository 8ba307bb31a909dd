package dev.truetap.conformance.arms;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.process.ProcessTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one arm works with: a stub simulator, a home, the processes that the arm starts, and the
 * record of what was said. An arm fails unless this class confirms that its lever, the kill, took
 * effect at the intended moment.
 */
public final class ArmSetup implements AutoCloseable {

  private final Path folder;
  private final List<ProcessHandle> processes = new ArrayList<>();
  private final List<ArmResult.Use> uses = new ArrayList<>();
  private @Nullable StubSimulator stub;
  private int children;
  private int leversPulled;
  private int leversFired;

  ArmSetup(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  /** For the arm's own files. */
  public Path folder() throws IOException {
    return Files.createDirectories(folder);
  }

  /** The {@code TRUETAP_HOME} of every process that is started here. */
  public Path home() {
    return folder.resolve("home");
  }

  /** The shop, on the simulator that {@code --stub} means in that home. */
  public StubSimulator stub() {
    if (stub == null) {
      stub = StubSimulator.in(home().resolve("stub"));
    }
    return stub;
  }

  /** Starts a JVM. */
  public ChildJvm start(Class<?> main, String... arguments) throws IOException {
    return start(main, List.of(arguments));
  }

  /** Starts a JVM with options of its own. */
  public ChildJvm start(Class<?> main, List<String> arguments, String... options)
      throws IOException {
    stub();
    ChildJvm child =
        new ChildJvm(folder().resolve("child-" + ++children), home(), main, arguments, options);
    processes.add(child.handle());
    return child;
  }

  /** Starts the command line. */
  public ChildJvm truetap(String... arguments) throws IOException {
    return start(dev.truetap.cli.Main.class, arguments);
  }

  /** Waits until a scripted fault with this action has struck. */
  public void untilStruck(String action) {
    Harness.await(
        "the fault " + action,
        () -> stub().strikes().stream().anyMatch(strike -> action.equals(strike.action())));
  }

  /** Sends SIGKILL to the process alone, and confirms that this is what ended it. */
  public void kill(ChildJvm child) throws InterruptedException {
    kill(child.handle());
    confirm(child.exit() == ChildJvm.KILLED);
  }

  /** Sends SIGKILL to the process alone, and confirms that it lived until then. */
  public void kill(ProcessHandle process) {
    process.descendants().forEach(processes::add);
    confirm(ProcessTree.running(process) && process.destroyForcibly());
    Harness.await("the end of process " + process.pid(), () -> !ProcessTree.running(process));
  }

  public ProcessHandle runner() throws IOException {
    return Harness.process(stub(), "runner").orElseThrow();
  }

  public ProcessHandle xcodebuild() throws IOException {
    return Harness.process(stub(), "xcodebuild").orElseThrow();
  }

  /** Records a fact that must hold for the lever to have fired at the intended moment. */
  public void confirm(boolean fact) {
    leversPulled++;
    leversFired += fact ? 1 : 0;
  }

  /**
   * Records one use of the client for the oracle.
   *
   * @param claim null if it was killed
   * @param effects how often the app has seen, by now, the action that must happen once
   * @param arrivals how often that action has reached a runner by now
   */
  public void said(@Nullable Claim claim, int effects, int arrivals) {
    uses.add(new ArmResult.Use(claim, effects, arrivals));
  }

  List<ArmResult.Use> uses() {
    return List.copyOf(uses);
  }

  boolean leverFired() {
    return leversPulled > 0 && leversFired == leversPulled;
  }

  /** Ends the children, their orphans, and the runner that they left. */
  @Override
  public void close() {
    processes.forEach(ProcessTree::end);
    if (stub != null) {
      stub.inject(StubFault.of("clear"));
      try (Device device = Truetap.builder().target(stub.target()).home(home()).open()) {
        ExecutorDevice.of(device)
            .run(
                (Operation.Read<Boolean>)
                    (call, context) -> {
                      call.claim();
                      return true;
                    });
      }
    }
  }
}
