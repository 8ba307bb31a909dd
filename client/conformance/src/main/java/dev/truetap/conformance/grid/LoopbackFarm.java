package dev.truetap.conformance.grid;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.StubSimulator;
import dev.truetap.conformance.Harness;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.process.ProcessTree;
import dev.truetap.internal.stub.StubFolder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;

/**
 * A stock Selenium Grid on loopback: a hub, and Macs that each have a relay node, {@code truetap
 * serve} and simulators of the stub. Each part is a process, and writes NAME.log in the folder.
 */
public final class LoopbackFarm implements AutoCloseable {
  public static final String HUB = "hub";
  private static final String HOST = "127.0.0.1";

  private final Path folder;
  private final List<StubSimulator> stubs;
  private final int macs;
  private final List<Integer> ports;
  private final Map<String, Process> running = new ConcurrentHashMap<>();

  /** Starts nothing yet. A null app is the shop. */
  public LoopbackFarm(Path folder, @Nullable Path app, int macs, int simulatorsEach)
      throws IOException {
    this.folder = Files.createDirectories(folder).toAbsolutePath();
    this.stubs = StubSimulator.in(this.folder.resolve("stub"), app, macs * simulatorsEach);
    this.macs = macs;
    this.ports = freePorts(3 + 2 * macs);
  }

  /** The name of that Mac's relay node. */
  public static String node(int mac) {
    return "node-" + mac;
  }

  /** The name of that Mac's {@code truetap serve}. */
  public static String server(int mac) {
    return "serve-" + mac;
  }

  /** Starts every part, and returns once the hub offers every simulator. */
  public void start() throws IOException, InterruptedException {
    startHub();
    startMacs();
    awaitFreeSlots();
  }

  void startHub(String... options) throws IOException {
    List<String> command = grid("hub", "--host", HOST, "--port", port(0));
    command.addAll(List.of("--publish-events", "tcp://" + HOST + ":" + port(1)));
    command.addAll(List.of("--subscribe-events", "tcp://" + HOST + ":" + port(2)));
    command.addAll(List.of("--healthcheck-interval", "10"));
    command.addAll(List.of(options));
    launch(HUB, new ProcessBuilder(command));
  }

  /** Each node runs on the file that {@code truetap grid config} writes, unchanged. */
  void startMacs(String... nodeOptions) throws IOException, InterruptedException {
    for (int mac = 0; mac < macs; mac++) {
      startServer(mac);
      ProcessBuilder config = truetap(mac, "grid", "config", "--port", nodePort(mac));
      config.command().addAll(List.of("--serve-port", serverPort(mac)));
      config.command().addAll(List.of("--publish-port", port(1), "--subscribe-port", port(2)));
      launch("config-" + mac, config);
    }
    for (int mac = 0; mac < macs; mac++) {
      if (process("config-" + mac).waitFor() != 0) {
        throw new AssertionError(Files.readString(log("config-" + mac)));
      }
      running.remove("config-" + mac);
      Files.move(log("config-" + mac), folder.resolve(node(mac) + ".toml"));
      int port = Integer.parseInt(serverPort(mac));
      await(server(mac), () -> !Harness.refuses(port));
      startNode(mac, nodeOptions);
    }
  }

  void startServer(int mac, String... options) throws IOException {
    String node = "http://" + HOST + ":" + nodePort(mac);
    ProcessBuilder serve = truetap(mac, "serve", "--port", serverPort(mac), "--node", node);
    serve.command().addAll(List.of(options));
    launch(server(mac), serve);
  }

  void startNode(int mac, String... options) throws IOException {
    String toml = folder.resolve(node(mac) + ".toml").toString();
    List<String> command = grid("node", "--config", toml);
    command.addAll(List.of(options));
    launch(node(mac), new ProcessBuilder(command));
  }

  /** Hands a part over to be killed. */
  Process release(String name) {
    return Objects.requireNonNull(running.remove(name), name);
  }

  /** Sends SIGKILL to the process alone, and says whether that is what ended it. */
  static boolean kill(Process process) throws InterruptedException {
    return process.isAlive() && process.destroyForcibly().waitFor() == 128 + 9;
  }

  /** Waits until every port of every part takes connections. */
  void awaitListening() {
    for (int port : ports) {
      await("port " + port, () -> !Harness.refuses(port));
    }
  }

  public URI url() {
    return URI.create("http://" + HOST + ":" + port(0));
  }

  /** Those of the first Mac come first. */
  public List<StubSimulator> simulators() {
    return stubs;
  }

  /** Waits until the hub lists every simulator's slot as free, on a node that is up. */
  public void awaitFreeSlots() {
    await("a free slot for every simulator", () -> freeSlots() == stubs.size());
  }

  private int freeSlots() {
    int free = 0;
    try (InputStream status =
        url().resolve("/status").toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      for (JsonNode node : Json.tree(status.readAllBytes()).at("/value/nodes")) {
        for (JsonNode slot : node.path("slots")) {
          free +=
              node.path("availability").asText().equals("UP") && !slot.hasNonNull("session")
                  ? 1
                  : 0;
        }
      }
    } catch (IOException notUp) {
      return 0;
    }
    return free;
  }

  /** Waits as {@link Harness#await} does, but fails at once if a part has ended by itself. */
  void await(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(200))
        .atMost(Harness.PATIENCE)
        .until(
            () -> {
              for (Map.Entry<String, Process> part : running.entrySet()) {
                if (!part.getValue().isAlive() && !part.getKey().startsWith("config-")) {
                  throw new AssertionError(
                      part.getKey() + " has ended: " + Files.readString(log(part.getKey())));
                }
              }
              return condition.call();
            });
  }

  private static List<String> grid(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m", "-cp"));
    command.add(Files.readString(Harness.file("client/selenium-grid/target/classpath.txt")));
    command.add("org.openqa.selenium.grid.Bootstrap");
    command.addAll(List.of(arguments));
    command.addAll(List.of("--tracing", "false"));
    return command;
  }

  /** The command line on one Mac, where the stub's stand-ins are Xcode's tools. */
  private ProcessBuilder truetap(int mac, String... arguments) {
    StubFolder stub = StubFolder.of(stubs.get(0).target(), folder);
    List<String> command = Harness.java(dev.truetap.cli.Main.class);
    int each = stubs.size() / macs;
    for (StubSimulator simulator : stubs.subList(mac * each, (mac + 1) * each)) {
      command.addAll(List.of("--device", simulator.udid()));
    }
    command.addAll(List.of("--xctestrun", stub.xctestrun().toString(), "--app", stub.bundleId()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(name -> name.startsWith("TRUETAP_"));
    builder.environment().put("TRUETAP_HOME", folder.resolve("mac-" + mac).toString());
    builder.environment().put("PATH", stub.tools() + File.pathSeparator + System.getenv("PATH"));
    return builder;
  }

  private void launch(String name, ProcessBuilder builder) throws IOException {
    ProcessBuilder.Redirect log = ProcessBuilder.Redirect.appendTo(log(name).toFile());
    running.put(name, builder.redirectErrorStream(true).redirectOutput(log).start());
  }

  private Process process(String name) {
    return Objects.requireNonNull(running.get(name), name);
  }

  private Path log(String name) {
    return folder.resolve(name + ".log");
  }

  private String port(int index) {
    return ports.get(index).toString();
  }

  private String nodePort(int mac) {
    return port(3 + 2 * mac);
  }

  private String serverPort(int mac) {
    return port(4 + 2 * mac);
  }

  /**
   * Ports below those that the system hands out by itself, so that no other test takes one while
   * its part is starting or dead.
   */
  private static List<Integer> freePorts(int count) throws IOException {
    List<Integer> free = new ArrayList<>();
    for (int port = ThreadLocalRandom.current().nextInt(20_000, 30_000);
        free.size() < count;
        port++) {
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        free.add(socket.getLocalPort());
      } catch (BindException taken) {
        // Try the next port.
      }
    }
    return free;
  }

  /** Ends every part, and the runners, which outlive a server. */
  @Override
  public void close() throws IOException {
    running.values().forEach(process -> ProcessTree.end(process.toHandle()));
    for (StubSimulator stub : stubs) {
      for (String name : List.of("xcodebuild", "runner")) {
        Harness.process(stub, name)
            .filter(one -> one.info().commandLine().orElse("").contains(folder.toString()))
            .ifPresent(ProcessTree::end);
      }
    }
  }
}
