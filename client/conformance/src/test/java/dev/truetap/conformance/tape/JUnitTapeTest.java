package dev.truetap.conformance.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.truetap.Device;
import dev.truetap.Secret;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.cli.internal.Cli;
import dev.truetap.cli.internal.Terminal;
import dev.truetap.internal.session.Environment;
import dev.truetap.junit.UseTruetap;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Tests of the JUnit extension, in a JVM of their own, under the tape commands. */
class JUnitTapeTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  /** Each test needs the app's data to be erased first, as the stub does. */
  @UseTruetap
  static class Shop {
    @RepeatedTest(2)
    void signsIn(Device device) {
      device.find("id=email").fill("ada@example.com");
      device.find("id=password").fill(Secret.of("correct horse"));
      device.find("id=sign-in").tap();
    }

    @Test
    void countsItsTaps(Device device, StubSimulator stub) {
      device.find("id=guest").tap();
      assertThat(stub.count("tap")).isOne();
    }
  }

  /** One reply of the runner decides whether it passes. */
  @UseTruetap
  static class Cart {
    @Test
    void holdsOne(Device device) {
      device.find("id=guest").tap();
      device.find("id=product-1").tap();
      assertThat(device.hasText("Cart (1)")).isTrue();
      device.find("id=cart").tap();
    }
  }

  /** Runs beside {@link Cart}, whose tape must hold nothing of it. */
  @UseTruetap
  static class Beside {
    @Test
    void asksForHelp(Device device) {
      device.find("id=help").tap();
    }
  }

  /** Stands in for Surefire: runs the named classes, and writes how they went to a file. */
  public static void main(String[] args) throws IOException {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(Stream.of(args).skip(1).map(name -> selectClass(name)).toList())
                .configurationParameter(
                    "truetap.evidence", Path.of(args[0]).resolveSibling("evidence").toString())
                .build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    summary.getFailures().forEach(failure -> failure.getException().printStackTrace());
    Files.writeString(
        Path.of(args[0]),
        summary.getTestsSucceededCount()
            + " passed, "
            + summary.getTestsSkippedCount()
            + " skipped");
    System.exit(summary.getTotalFailureCount() == 0 ? 0 : 1);
  }

  private String truetap(int status, List<String> program, String... words) {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(said, true, UTF_8);
    Environment environment =
        new Environment(
            Map.of(
                "TRUETAP_HOME", folder.resolve("home").toString(),
                "TRUETAP_DEVICE", "stub",
                "PATH", System.getenv("PATH")));
    List<String> all = new ArrayList<>(List.of(words));
    if (!program.isEmpty()) {
      all.add("--");
      all.addAll(program);
    }
    int exit =
        new Cli(environment, new Terminal(InputStream.nullInputStream(), out, out, false)).run(all);
    assertThat(exit).as("%s", said).isEqualTo(status);
    return said.toString(UTF_8);
  }

  private List<String> tests(Class<?>... classes) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-Dtruetap.checkout=" + System.getProperty("truetap.checkout"),
                "-cp",
                CLASS_PATH,
                JUnitTapeTest.class.getName(),
                folder.resolve("result.txt").toString()));
    Stream.of(classes).map(Class::getName).forEach(words::add);
    return words;
  }

  private void record(String tape, Class<?> tests) {
    try {
      truetap(0, tests(tests), "--json", "record", tape);
    } finally {
      truetap(0, List.of(), "close");
    }
  }

  @Test
  void testsPassUnderRecordAndReplayAsWithout() throws IOException {
    StubSimulator stub = StubSimulator.in(folder.resolve("home/stub"));
    stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close").always());
    Path tape = folder.resolve("shop.tape");
    record(tape.toString(), Shop.class);
    assertThat(folder.resolve("result.txt")).hasContent("3 passed, 0 skipped");
    assertThat(stub.count("signed-in")).isEqualTo(2);
    assertThat(tape).content().doesNotContain("correct horse", "ada@example.com");
    int arrivals = stub.arrivals().size();

    Files.delete(folder.resolve("result.txt"));
    truetap(0, tests(Shop.class), "--json", "replay", tape.toString());
    assertThat(folder.resolve("result.txt")).hasContent("3 passed, 0 skipped");
    assertThat(stub.arrivals()).hasSize(arrivals);
  }

  @Test
  void theTapeOfATestThatFailedInAParallelRunIsReplayedComparedAndBlamed() throws Exception {
    Path stub = folder.resolve("mac");
    StubSimulator.in(stub, null, 2)
        .forEach(
            one ->
                one.inject(
                    StubFault.on("findText", StubFault.Phase.AFTER_EFFECT, "data")
                        .with("body", "{\"found\":false}")));
    List<String> words = tests(Cart.class, Beside.class);
    words.addAll(
        1,
        List.of(
            "-Djunit.jupiter.execution.parallel.enabled=true",
            "-Djunit.jupiter.execution.parallel.mode.default=concurrent",
            "-Dtruetap.device=Stub iPhone 1, Stub iPhone 2",
            "-Dtruetap.app=dev.truetap.shop",
            "-Dtruetap.home=" + folder.resolve("mac-home"),
            "-Dtruetap.xctestrun=" + stub.resolve("runner.xctestrun")));
    Path output = folder.resolve("output.txt");
    ProcessBuilder run =
        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(output.toFile());
    run.environment().put("PATH", stub.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    assertThat(run.start().waitFor()).isOne();
    assertThat(folder.resolve("result.txt"))
        .as(Files.readString(output))
        .hasContent("1 passed, 0 skipped");
    String bad =
        folder.resolve("evidence/" + Cart.class.getName() + "/holdsOne/test.tape").toString();
    String good = folder.resolve("good.tape").toString();
    record(good, Cart.class);

    assertThat(truetap(1, tests(Cart.class), "--json", "replay", bad))
        .contains("\"misses\":[]", "\"unplayedSteps\":[]");
    assertThat(truetap(1, List.of(), "diff", good, bad)).contains("found: true -> false");
    assertThat(truetap(0, tests(Cart.class), "blame", "--runs", "1", good, bad))
        .containsPattern("found: true -> false\\s+recovered");
  }
}
