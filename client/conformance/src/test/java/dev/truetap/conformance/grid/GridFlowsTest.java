package dev.truetap.conformance.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.grid.LossyHub.Mishap;
import dev.truetap.webdriver.internal.WebDriverServer;
import dev.truetap.webdriver.internal.session.ServedSimulator;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real command line runs flows on the simulators of {@code truetap serve}. */
class GridFlowsTest {
  private static final String FLOW =
      """
      - launchApp: {clearState: true}
      - tapOn: Help
      """;

  @TempDir Path folder;
  private List<StubSimulator> stubs;
  private WebDriverServer server;
  private LossyHub hub;

  @BeforeEach
  void start() throws IOException {
    stubs = StubSimulator.in(folder.resolve("stub"), null, 2);
    server = serve();
    hub = new LossyHub(server.url());
  }

  private WebDriverServer serve() throws IOException {
    return WebDriverServer.start(
        ServerOptions.onLoopback(
            stubs.stream()
                .map(
                    stub ->
                        ServedSimulator.of(
                            "stub",
                            Truetap.builder().home(folder.resolve("mac")).target(stub.target())))
                .toList(),
            List.of()));
  }

  @AfterEach
  void stop() {
    hub.close();
    server.close();
  }

  private Process truetap(String... words) throws IOException {
    List<String> command = new ArrayList<>(Harness.java(dev.truetap.cli.Main.class));
    command.addAll(List.of(words));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("out").toFile());
    builder.environment().put("TRUETAP_HOME", folder.resolve("home").toString());
    return builder.start();
  }

  private void expectExit(int status, Process process) throws Exception {
    assertThat(process.waitFor()).as(Files.readString(folder.resolve("out"))).isEqualTo(status);
  }

  private void write(int flows, String text) throws IOException {
    for (int i = 0; i < flows; i++) {
      Files.writeString(
          Files.createDirectories(folder.resolve("flows")).resolve(i + ".yaml"), text);
    }
  }

  private static long taps(StubSimulator stub) {
    return stub.effects().stream().filter(one -> one.kind().equals("tap")).count();
  }

  @Test
  void eachFlowRunsOnceOnTheSimulatorsThatAreFreeThoughAHopIsLost() throws Exception {
    write(4, FLOW);
    hub.suffer(Mishap.REQUEST_LOST);

    // The third simulator never comes.
    expectExit(
        0, truetap("run", "flows", "--grid", hub.url(), "--parallel", "3", "--output", "run"));

    assertThat(taps(stubs.get(0)) + taps(stubs.get(1))).isEqualTo(4);
    assertThat(stubs).allSatisfy(stub -> assertThat(taps(stub)).isPositive());
    assertThat(folder.resolve("out")).content().contains("4 passed");
  }

  @Test
  void theMcpServerTapsOnASimulatorOfTheGrid() throws Exception {
    Process mcp = truetap("mcp", "--grid", hub.url());
    try (PrintStream lines = new PrintStream(mcp.getOutputStream(), true, StandardCharsets.UTF_8)) {
      lines.println(
          "{'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'test','version':'1'}}}"
              .replace('\'', '"'));
      Harness.await(
          "the handshake", () -> Files.readString(folder.resolve("out")).contains("serverInfo"));
      lines.println("{'jsonrpc':'2.0','method':'notifications/initialized'}".replace('\'', '"'));
      lines.println(
          "{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'tap','arguments':{'selector':'id=guest'}}}"
              .replace('\'', '"'));
      Harness.await(
          "the result", () -> Files.readString(folder.resolve("out")).contains("\"id\":2"));
    }

    expectExit(0, mcp);
    assertThat(folder.resolve("out")).content().contains("Latte");
    assertThat(taps(stubs.get(0))).isOne();
  }

  @Test
  void aFlowThatHadBegunGoesOnWhereItWasAndItsTapIsNotRepeated() throws Exception {
    write(1, "- tapOn: Help\n- tapOn: Continue as guest\n");
    hub.suffer(Mishap.OUTAGE);
    Process first = truetap("run", "flows", "--grid", hub.url(), "--output", "run");
    Harness.await("the first tap", () -> taps(stubs.get(0)) == 1);
    first.destroyForcibly().waitFor();
    server.close(); // Frees the simulator sooner than its idle limit would.
    server = serve();
    hub.recover(server.url());

    expectExit(0, truetap("run", "--resume", "run"));

    assertThat(taps(stubs.get(0))).isEqualTo(2);
    assertThat(taps(stubs.get(1))).isZero();
  }
}
