package dev.truetap.stub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.truetap.stub.internal.device.Folders;
import dev.truetap.stub.internal.device.StubFolder;
import dev.truetap.stub.internal.tool.ClassArchive;
import dev.truetap.stub.internal.tool.Installer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** A stub folder with the gallery app, worked through its real tools and files. */
final class Stub implements AutoCloseable {
  static final Path CHECKOUT = Path.of(System.getProperty("truetap.checkout"));
  static final Path GALLERY = CHECKOUT.resolve("fixtures/apps/gallery.json");
  static final Path ARCHIVE =
      Path.of(
              "target",
              "stub-"
                  + Integer.toHexString(
                      (Runtime.version() + System.getProperty("java.class.path")).hashCode())
                  + ".jsa")
          .toAbsolutePath();
  static final String APP = "dev.truetap.gallery";
  static final String TOKEN = "0123456789abcdef0123456789abcdef";
  static final ObjectMapper JSON = new ObjectMapper();

  private static Stub shared;

  final Path root;
  final String udid;
  final Path device;
  int port;
  Process xcodebuild;

  record Ran(int exit, String output) {}

  Stub() throws Exception {
    this(GALLERY);
  }

  /** Installs a new one, in a path that a careless script would trip on. */
  Stub(Path app) throws Exception {
    System.setProperty("truetap.stub.archive", ARCHIVE.toString());
    ClassArchive.makeIfMissing();
    StubFolder folder = Installer.install(Files.createTempDirectory("it's a $(stub) "), app, 1);
    root = folder.root();
    udid = folder.devices().get(0).udid();
    device = folder.device(udid).root();
  }

  /** One runner for all tests that do not end it, with a fresh app and empty records. */
  static Stub shared() throws Exception {
    if (shared == null) {
      shared = new Stub().start();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared.afresh();
  }

  static ConditionFactory soon() {
    return await()
        .atMost(Duration.ofSeconds(60))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5));
  }

  /** JSON from text in which a backtick stands for a quote. */
  static String json(String text) {
    return text.replace('`', '"');
  }

  static String request(String command, String id, String fields) {
    return json(
        "{`command`:`"
            + command
            + "`,`commandId`:`"
            + id
            + "`,`appBundleId`:`"
            + APP
            + "`"
            + (fields.isEmpty() ? "" : "," + fields)
            + "}");
  }

  static String newId() {
    return UUID.randomUUID().toString();
  }

  /** The request for a tap on the button that counts. */
  static String add(String id) {
    return request("tap", id, "`x`:285,`y`:120");
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      return free.getLocalPort();
    }
  }

  static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  static Ran run(ProcessBuilder builder) throws Exception {
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), output);
  }

  Stub afresh() throws IOException {
    empty("fired");
    fault("`action`:`clear`", "`action`:`reset`");
    awaitStrike("reset");
    for (String name : List.of("fired", "effects", "requests")) {
      empty(name);
    }
    return this;
  }

  private void empty(String name) throws IOException {
    Files.write(device.resolve(name + ".jsonl"), new byte[0]);
  }

  Stub limits(String limits) throws IOException {
    Path file = root.resolve("stub.json");
    Files.writeString(
        file, Files.readString(file).replaceFirst("\\{", json("{`limits`:{" + limits + "},")));
    return this;
  }

  Path xctestrun(int onPort, String token) throws IOException {
    return Files.writeString(
        root.resolve("copy.xctestrun"),
        Files.readString(root.resolve("runner.xctestrun"))
            .replace(
                "<key>OS_ACTIVITY",
                "<key>AGENT_DEVICE_RUNNER_PORT</key><string>"
                    + onPort
                    + "</string><key>AGENT_DEVICE_RUNNER_TOKEN</key><string>"
                    + token
                    + "</string><key>OS_ACTIVITY"));
  }

  ProcessBuilder tool(String name, String... arguments) {
    ProcessBuilder builder = new ProcessBuilder(root.resolve("bin").resolve(name).toString());
    builder.command().addAll(List.of(arguments));
    builder.environment().put("LC_ALL", "C");
    return builder;
  }

  ProcessBuilder testRun(Path xctestrun) {
    return tool(
        "xcodebuild",
        "test-without-building",
        "-xctestrun",
        xctestrun.toString(),
        "-destination",
        "platform=iOS Simulator,id=" + udid);
  }

  Ran simctl(String command, String... arguments) throws Exception {
    ProcessBuilder builder = tool("xcrun", "simctl", command, udid);
    builder.command().addAll(List.of(arguments));
    return run(builder);
  }

  Stub start() throws IOException {
    port = freePort();
    return start(xctestrun(port, TOKEN));
  }

  Stub start(Path xctestrun) throws IOException {
    Files.deleteIfExists(root.resolve("log"));
    xcodebuild =
        testRun(xctestrun)
            .redirectErrorStream(true)
            .redirectOutput(root.resolve("log").toFile())
            .start();
    soon().until(() -> log().contains("LISTENER_READY") || !xcodebuild.isAlive());
    assertThat(log())
        .contains("AGENT_DEVICE_RUNNER_LISTENER_READY", "AGENT_DEVICE_RUNNER_PORT=" + port);
    return this;
  }

  ProcessHandle runner() throws IOException {
    return ProcessHandle.of(Long.parseLong(Files.readString(device.resolve("runner.pid")).strip()))
        .orElseThrow();
  }

  String log() throws IOException {
    return Files.readString(root.resolve("log"));
  }

  void fault(String... faults) throws IOException {
    String lines =
        Stream.of(faults).map(fault -> json("{" + fault + "}\n")).collect(Collectors.joining());
    Files.writeString(device.resolve("faults.jsonl"), lines, StandardOpenOption.APPEND);
  }

  void awaitStrike(String action) {
    soon().until(() -> column("fired", "action").contains(action));
  }

  void awaitIdle() {
    soon().until(() -> !data("uptime", "").get("runnerMainThreadBusy").asBoolean());
  }

  List<JsonNode> records(String name) throws IOException {
    String text = Files.readString(device.resolve(name + ".jsonl"));
    List<JsonNode> records = new ArrayList<>();
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      records.add(JSON.readTree(line));
    }
    return records;
  }

  List<String> column(String name, String field) throws IOException {
    return records(name).stream().map(line -> line.path(field).asText()).toList();
  }

  /** The app's own effects, each as its name and its text. */
  List<String> did() throws IOException {
    return records("effects").stream()
        .filter(line -> line.get("kind").asText().equals("app"))
        .map(line -> (line.get("name").asText() + " " + line.path("text").asText()).strip())
        .toList();
  }

  Wire connect() throws IOException {
    return new Wire(port);
  }

  Wire.Answer post(String body) throws IOException {
    try (Wire wire = connect()) {
      return wire.post(body).read();
    }
  }

  Wire.Answer call(String command, String fields) throws IOException {
    return post(request(command, newId(), fields));
  }

  JsonNode data(String command, String fields) throws IOException {
    return call(command, fields).data();
  }

  Wire.Answer tap(String id) throws IOException {
    return call("tap", "`selectorKey`:`id`,`selectorValue`:`" + id + "`");
  }

  JsonNode status(String id) throws IOException {
    return data("status", "`statusCommandId`:`" + id + "`");
  }

  String state(String id) throws IOException {
    return status(id).get("lifecycleState").asText();
  }

  /** The node with that identifier in a snapshot, or a missing node. */
  JsonNode node(String id) throws IOException {
    JsonNode nodes = data("snapshot", "").get("nodes");
    for (JsonNode node : nodes) {
      if (node.path("identifier").asText().equals(id)) {
        return node;
      }
    }
    return nodes.path(-1);
  }

  /** Deleting the folder ends its processes. */
  @Override
  public void close() {
    soon()
        .ignoreExceptions()
        .until(
            () -> {
              if (Files.exists(root)) {
                Folders.delete(root);
              }
              return true;
            });
  }
}
