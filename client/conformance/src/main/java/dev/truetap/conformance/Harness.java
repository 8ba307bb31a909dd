package dev.truetap.conformance;

import dev.truetap.StubSimulator;
import dev.truetap.internal.session.SessionFile;
import dev.truetap.internal.stub.StubFolder;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.awaitility.Awaitility;

/** What several checks need: to wait, to run things side by side, and to look at the stub. */
public final class Harness {
  /** How long to wait for something that is sure to happen, however busy the machine is. */
  public static final Duration PATIENCE = Duration.ofMinutes(3);

  private Harness() {}

  public static void await(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .until(condition);
  }

  /** Runs each task on a thread of its own, and returns their results once all have ended. */
  public static <T> List<T> inParallel(List<Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> task : threads.invokeAll(tasks)) {
        results.add(task.get());
      }
      return results;
    } finally {
      threads.shutdownNow();
    }
  }

  /** The command line of a JVM with our own class path. */
  public static List<String> java(Class<?> main, String... options) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(options));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return command;
  }

  /** A file of the checkout. */
  public static Path file(String path) {
    return Path.of(System.getProperty("truetap.checkout", "."), path);
  }

  /** The runner that a device with this home has started on the simulator. */
  public static SessionFile.Launch runner(Path home, StubSimulator stub) throws IOException {
    return SessionFile.read(SessionFile.path(home, stub.udid()))
        .map(SessionFile::runner)
        .orElseThrow(() -> new IOException("Simulator " + stub.udid() + " has no runner."));
  }

  /** The stub's {@code runner} or {@code xcodebuild}, if it has been started and has not gone. */
  public static Optional<ProcessHandle> process(StubSimulator stub, String name)
      throws IOException {
    Path file = stub.folder().resolve(name + ".pid");
    return Files.exists(file)
        ? ProcessHandle.of(Long.parseLong(Files.readString(file).strip()))
        : Optional.empty();
  }

  /** Starts the stub's runner without Truetap, by the stand-in xcodebuild. */
  public static ProcessBuilder xcodebuild(StubSimulator stub, Path home, Path xctestrun) {
    return new ProcessBuilder(
            StubFolder.of(stub.target(), home).tools().resolve("xcodebuild").toString(),
            "test-without-building",
            "-xctestrun",
            xctestrun.toString(),
            "-destination",
            "platform=iOS Simulator,id=" + stub.udid())
        .redirectErrorStream(true)
        .redirectOutput(stub.folder().resolve("xcodebuild-alone.log").toFile());
  }

  /** Whether nothing listens on this loopback port. */
  @SuppressWarnings("AddressSelection") // The address is a literal.
  public static boolean refuses(int port) throws IOException {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress("127.0.0.1", port));
      return false;
    } catch (SocketException e) {
      return e instanceof ConnectException;
    }
  }

  /** The command ids of the taps that have reached the stub's runner. */
  public static List<String> arrivedTaps(StubSimulator stub) {
    return stub.arrivals().stream()
        .filter(arrival -> "tap".equals(arrival.command()))
        .map(arrival -> String.valueOf(arrival.commandId()))
        .toList();
  }
}
