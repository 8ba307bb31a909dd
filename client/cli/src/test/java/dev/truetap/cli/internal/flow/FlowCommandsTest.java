package dev.truetap.cli.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.cli.CliProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowCommandsTest {
  private static final String OPEN = "- launchApp: {stopApp: false}\n";
  private static final Path CHECKOUT = Path.of(System.getProperty("truetap.checkout"));

  @TempDir static Path home;
  private static CliProcess cli;
  private static StubSimulator stub;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    cli = new CliProcess(home);
    stub = cli.stub();
  }

  @AfterAll
  static void close() {
    cli.close();
  }

  @BeforeEach
  void reset() {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void anEarlierReportIsGoneWhileTheRunCanStillBeKilled() throws IOException {
    String report = write("junit.xml", "all passed");
    String flow = write("look.yaml", "- runCommand:\n    command: [test, '!', -e, junit.xml]\n");
    cli.call("--stub", "run", flow, "--junit", report).ok();
    assertThat(Path.of(report)).content().contains("<testcase");
  }

  @Test
  void aRunHaltsForReviewAndGoesOnAfterAFindingOnItsOwnTarget() throws IOException {
    String flow =
        write(
            "pay.yaml",
            OPEN
                + "- tapOn: Email\n- inputText: ${WHO}\n- tapOn: Continue .*\n- tapOn: Cart .*\n- tapOn: Pay");
    stub.inject(
        StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "error")
            .with("code", "XCTEST_RECORDED_FAILURE")
            .with("skip", 3));
    CliProcess withSecret = cli.with("WHO", "top secret");

    CliProcess.Ran halted = withSecret.call("--stub", "run", flow, "-e", "WHO").exits(5);

    String run =
        halted
            .err()
            .lines()
            .filter(line -> line.startsWith("Run: "))
            .findFirst()
            .orElseThrow()
            .substring(5);
    assertThat(halted.out())
        .contains(
            "pay.yaml:6",
            "[dispatched: unknown]",
            "resolve " + run + " yes|no",
            "--resume " + run + " -e WHO");
    assertThat(halted.err()).contains("passed  inputText ${WHO}", "unknown tapOn \"Pay\"");
    assertThat(halted.toString()).doesNotContain("top secret");
    assertThat(cli.call("run", "--resume", run).exits(2).err()).contains("-e WHO");

    cli.call("resolve", Path.of(run).getFileName().toString(), "yes", "--json").ok();
    Files.delete(home.resolve("target.json"));
    JsonNode data = withSecret.call("run", "--resume", run, "-e", "WHO", "--json").data();

    assertThat(data.at("/flows/0/status").asText()).isEqualTo("passed");
    assertThat(Path.of(data.get("html").asText())).content().contains("A person answered yes.");
    assertThat(stub.count("charge")).isOne();
    assertThat(cli.call("resolve", run, "no").exits(2).err()).contains("No step of this run waits");
  }

  @Test
  void aTapThatTheRunnerMadeAgainIsAWarningWhereverTheRunIsTold() throws IOException {
    String flow = write("help.yaml", OPEN + "- tapOn: Help");
    Path run = folder.resolve("out");
    String warning = "may have received both";
    stub.inject(StubFault.of("fallback"));

    CliProcess.Ran ran = cli.call("--stub", "run", flow, "--output", run.toString()).ok();

    assertThat(ran.err()).containsPattern("warning .*" + warning);
    assertThat(ran.out()).containsPattern("warning: .*help.yaml:2: tapOn \"Help\": .*" + warning);
    assertThat(run.resolve("junit.xml")).content().contains(warning);
    assertThat(run.resolve("report.html")).content().contains(warning, "warnings: 1");
    JsonNode data = cli.call("run", "--resume", run.toString(), "--json").data();
    assertThat(data.at("/flows/0/warnings/0/message").asText()).contains(warning);
  }

  @Test
  void aStepThatASignalCutsShortHasNotFailed() throws IOException, InterruptedException {
    String flow =
        write(
            "a.yaml",
            "- runCommand: {readOnly: true, command: [sh, -c, 'test -f begun || { touch begun; sleep 600; }']}");
    String run = folder.resolve("out").toString();
    Process process =
        cli.process("--stub", "run", flow, "--output", run)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(folder.resolve("begun")));
    } finally {
      process.destroy();
      process.waitFor();
    }

    assertThat(cli.call("run", "--resume", run).ok().out()).contains("1 passed");
  }

  @Test
  void failFastLeavesTheRestToAResume() throws IOException {
    write("a.yaml", "- assertTrue: ${false}");
    write("b.yml", "- back");
    Path junit = folder.resolve("new/junit.xml");
    String run = folder.resolve("out").toString();

    JsonNode data =
        cli.call(
                "--stub",
                "--json",
                "run",
                folder.toString(),
                "--fail-fast",
                "--output",
                run,
                "--junit",
                junit.toString())
            .exits(1)
            .json()
            .get("data");

    assertThat(data.get("flows").findValuesAsText("status")).containsExactly("failed", "notRun");
    assertThat(data.at("/flows/0/step/dispatched").asText()).isEqualTo("no");
    assertThat(junit).content().contains("failures=\"1\"", "skipped=\"1\"");
    assertThat(cli.call("run", "--resume", run).exits(1).out()).contains("1 passed, 1 failed");
  }

  @Test
  void aFailureThatHoldsItsSequenceSuggestsWhatRunsIt() throws IOException {
    write("config.yaml", "executionOrder: {continueOnFailure: false, flowsOrder: [a, b, c]}");
    write("a.yaml", "- runCommand: {readOnly: true, command: [test, -f, mended]}");
    write("b.yaml", "- assertTrue: ${true}");
    write("c.yaml", "- assertTrue: ${true}");
    String run = folder.resolve("out").toString();

    assertThat(cli.call("--stub", "run", folder.toString(), "--output", run).exits(1).out())
        .containsOnlyOnce("resolve " + run + " anew --flow 1-a")
        .doesNotContain("--resume");

    write("mended", "");
    assertThat(cli.call("resolve", run, "anew", "--flow", "1-a").ok().out()).contains("--resume");
    assertThat(cli.call("run", "--resume", run).ok().out()).contains("3 passed");
  }

  @Test
  void aRequestThatTookEffectAsksOnlyForItsReplyAndTheConsoleIsReported() throws IOException {
    AtomicInteger posts = new AtomicInteger();
    HttpServer backend =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    backend.createContext(
        "/",
        exchange -> {
          posts.incrementAndGet();
          exchange.close();
        });
    backend.start();
    try {
      int port = backend.getAddress().getPort();
      write("post.js", "console.log('got ' + http.post('http://127.0.0.1:" + port + "/').body)");
      String flow = write("post.yaml", "- runScript: post.js");
      String run = folder.resolve("out").toString();
      cli.call("--stub", "run", flow, "--output", run).exits(5);
      cli.call("resolve", run, "yes").ok();

      assertThat(cli.call("run", "--resume", run).exits(5).out())
          .contains("[dispatched: yes]", "resolve " + run + " yes --reply FILE")
          .doesNotContain("yes|no");
      assertThat(cli.call("resolve", run, "no").exits(2).err()).contains("took effect");

      cli.call("resolve", run, "yes", "--reply", write("reply.txt", "order 17")).ok();
      cli.call("run", "--resume", run).ok();
      assertThat(posts).hasValue(1);
      assertThat(Path.of(run, "junit.xml")).content().contains("Console: got order 17");
    } finally {
      backend.stop(0);
    }
  }

  @Test
  void oneBadFlowKeepsAllFromRunningAndEveryProblemIsNamed() throws IOException {
    write("a.yaml", OPEN);
    write(
        "b.yaml",
        OPEN
            + "- tapOnn: Pay\n- tapOn: {text: Pay, retryTapIfNoChange: true}\n- inputText: ${WHO}");
    int requests = stub.arrivals().size();

    String refusal = cli.call("--stub", "run", folder.toString()).exits(2).err();
    CliProcess.Ran checked = cli.call("check", folder.toString(), "--json").exits(2);

    assertThat(refusal)
        .contains(
            "b.yaml:2: there is no command 'tapOnn'; did you mean 'tapOn'?",
            "b.yaml:3: retryTap",
            "b.yaml:4: WHO");
    assertThat(stub.arrivals()).hasSize(requests);
    assertThat(checked.json().at("/data/accepted")).hasSize(1);
    assertThat(checked.json().at("/data/problems").findValuesAsText("kind"))
        .containsExactly("error", "error", "unset");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run                                    | Name a flow
          run FLOW --shard 3/2                   | --shard must be
          run FLOW --include-tags none           | No flow matches
          run FLOW -e hunter2                    | -e number 1
          run FLOW --junit FLOW                  | not a folder, a flow or a log
          run FLOW --html FLOW/report.html       | cannot be written
          run FLOW --output FOLDER               | is not empty
          run FLOW --device stub --device stub   | named twice
          run FLOW --resume FOLDER               | takes no PATH
          run --resume FOLDER                    | There is no run
          resolve FOLDER maybe                   | one of yes, no
          """)
  void badInputIsRefusedWithItsCause(String line, String message) throws IOException {
    String flow = write("a.yaml", OPEN);
    String[] words =
        Stream.of(line.split(" "))
            .map(word -> word.replace("FLOW", flow).replace("FOLDER", folder.toString()))
            .toArray(String[]::new);

    assertThat(cli.with("TRUETAP_DEVICE", "stub").call(words).exits(2).err())
        .contains(message)
        .doesNotContain("hunter2");
    assertThat(Path.of(flow)).hasContent(OPEN);
  }

  @Test
  void theExampleFlowsAndThoseInTheManualAreAccepted() throws IOException {
    Matcher example =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(Files.readString(CHECKOUT.resolve("docs/flows.md")));
    int examples = 0;
    while (example.find()) {
      write(++examples + ".yaml", example.group(1));
    }

    String out =
        cli.call("check", folder.toString(), CHECKOUT.resolve("fixtures/flows").toString())
            .ok()
            .out();

    assertThat(examples).isPositive();
    assertThat(out).contains(examples + 2 + " accepted, 0 refused");
  }
}
