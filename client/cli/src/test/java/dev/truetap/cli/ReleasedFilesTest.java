package dev.truetap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.cli.CliProcess.Ran;
import dev.truetap.internal.ledger.Ledger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Keys, a halted run and a tape that release 0.1.0 wrote must behave as they did then. A key's
 * fingerprint is a hash of the call's name and arguments, so spelling either differently would make
 * every stored key look reused. The samples are as written, but for their absolute paths.
 */
class ReleasedFilesTest {
  private static final Path FIXTURES = Path.of(System.getProperty("truetap.checkout"), "fixtures");
  private static final Path FORMATS = FIXTURES.resolve("formats");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String GALLERY = "dev.truetap.gallery";

  @TempDir Path home;

  @Test
  void everyKindOfCallReplaysUnderItsKeyAndSendsNothing() throws IOException {
    AtomicInteger requests = new AtomicInteger();
    HttpServer runner =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    runner.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.close();
        });
    runner.start();
    String url = "http://127.0.0.1:" + runner.getAddress().getPort();
    Truetap builder = Truetap.builder().home(home).target(Target.runner(url, Secret.of("token")));
    CliProcess cli =
        new CliProcess(home).with("TRUETAP_RUNNER_URL", url).with("TRUETAP_RUNNER_TOKEN", "token");
    List<String> keys = restoreKeys();
    try (Device noApp = builder.open()) {
      Device inApp = noApp.withApp(GALLERY);
      assertThat(keys.stream().filter(key -> !key.startsWith("simulator: ")))
          .allSatisfy(
              key -> {
                boolean hasApp = key.contains(", app: ");
                if (key.startsWith("library")) {
                  Device device = (hasApp ? inApp : noApp).withKey(key);
                  Receipt receipt = ReleasedCalls.library().get(callOf(key)).apply(device);
                  assertThat(receipt.replayed()).isTrue();
                  assertThat(receipt.dispatched()).isEqualTo(Dispatched.YES);
                } else {
                  assertReplays(hasApp ? cli.with("TRUETAP_APP", GALLERY) : cli, key);
                }
              });
    } finally {
      runner.stop(0);
    }
    assertThat(requests).hasValue(0);
    assertThat(keys)
        .containsAll(
            ReleasedCalls.library().keySet().stream().map("library, app: "::concat).toList())
        .containsAll(
            ReleasedCalls.commandLine().stream().map("command line, app: "::concat).toList())
        .contains("library, no app: openUrl", "command line, no app: install /usr");
  }

  @Test
  void aKeyOfAnOwnedSimulatorReplaysToo() throws IOException {
    Path folder = Files.createDirectory(home.resolve("stub"));
    Files.copy(FORMATS.resolve("stub-folder-v1.json"), folder.resolve("stub.json"));
    StubSimulator stub = StubSimulator.in(folder, FIXTURES.resolve("apps/gallery.json"), 1).get(0);
    try (CliProcess cli = new CliProcess(home).with("TRUETAP_DEVICE", "stub")) {
      assertThat(restoreKeys().stream().filter(key -> key.startsWith("simulator: ")))
          .hasSize(3)
          .allSatisfy(key -> assertReplays(cli, key));
    }
    assertThat(stub.arrivals()).isEmpty();
    assertThat(stub.effects()).isEmpty();
  }

  /** Without its last two rows, the log is what a kill during the tap on Pay leaves. */
  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aHaltedRunWaitsForReviewAndThenEndsWithoutTappingAgain(int rowsLost) throws IOException {
    Path run = home.resolve("run");
    Path sample = FORMATS.resolve("run-v1-halted");
    try (Stream<Path> files = Files.walk(sample)) {
      for (Path file : files.toList()) {
        Files.copy(file, run.resolve(sample.relativize(file).toString()));
      }
    }
    Path manifest = run.resolve("run.json");
    String flow = JSON.writeValueAsString(run.resolve("pay.yaml").toString());
    Files.writeString(manifest, Files.readString(manifest).replace("\"/example/pay.yaml\"", flow));
    Path log = run.resolve("1-pay/evidence.jsonl");
    List<String> rows = Files.readAllLines(log);
    Files.write(log, rows.subList(0, rows.size() - rowsLost));
    Path folder = Files.createDirectory(home.resolve("stub"));
    Files.writeString(
        folder.resolve("stub.json"),
        """
        {"version":1,"bundleId":"dev.truetap.shop","devices":[{"udid":%s,"name":"Stub iPhone 1"}]}
        """
            .formatted(JSON.readTree(rows.get(1)).get("device")));

    try (CliProcess cli = new CliProcess(home)) {
      StubSimulator stub = cli.stub();
      JsonNode waiting = cli.call("run", "--resume", run.toString(), "--json").exits(5).json();
      assertThat(waiting.at("/data/flows/0/awaitsFinding").asBoolean()).as("%s", waiting).isTrue();
      cli.call("resolve", run.toString(), "yes").ok();
      cli.call("run", "--resume", run.toString()).ok();
      assertThat(stub.effects()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tape-v1-elements", "tape-v1-typing"})
  void aTapeReplaysWithoutAMiss(String sample) throws IOException {
    Path program = Files.createDirectory(home.resolve("bin")).resolve("truetap");
    String words =
        CliProcess.command().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" "));
    Files.writeString(program, "#!/bin/sh\nexec " + words + " \"$@\"\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    String tape = FORMATS.resolve(sample + ".tape").toString();
    String script = FORMATS.resolve(sample + ".sh").toString();

    Ran replayed =
        new CliProcess(home)
            .with("PATH", program.getParent() + ":" + System.getenv("PATH"))
            .run("replay", tape, "--", "sh", script);

    assertThat(replayed.ok().err()).contains("0 misses", "as recorded");
  }

  private static void assertReplays(CliProcess cli, String key) {
    List<String> args = new ArrayList<>(List.of(callOf(key).split(" ")));
    args.addAll(List.of("--key", key, "--json"));
    assertThat(cli.call(args.toArray(String[]::new)).data().path("replayed").asBoolean()).isTrue();
  }

  private static String callOf(String key) {
    return key.substring(key.indexOf(": ") + 2);
  }

  /** Puts each entry in its own file, dated today so that it has not expired. */
  private List<String> restoreKeys() throws IOException {
    Path folder = Files.createDirectory(home.resolve("ledger"));
    Files.copy(FORMATS.resolve("keys-v1/secret"), folder.resolve("secret"));
    List<String> keys = new ArrayList<>();
    for (String line : Files.readAllLines(FORMATS.resolve("keys-v1/entries.txt"))) {
      String json =
          line.substring(line.indexOf('{'))
              .replaceFirst("\"at\":\\d+}$", "\"at\":" + System.currentTimeMillis() + "}");
      CRC32 checksum = new CRC32();
      checksum.update(json.getBytes(UTF_8));
      String key = JSON.readTree(json).get("key").asText();
      Path file = Ledger.in(home).path(key);
      Files.createDirectories(file.getParent());
      Files.writeString(
          file, HexFormat.of().toHexDigits((int) checksum.getValue()) + " " + json + "\n");
      keys.add(key);
    }
    return keys;
  }
}
