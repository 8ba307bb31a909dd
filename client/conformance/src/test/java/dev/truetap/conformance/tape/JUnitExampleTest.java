package dev.truetap.conformance.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.TruetapException;
import dev.truetap.cli.internal.Cli;
import dev.truetap.cli.internal.Terminal;
import dev.truetap.internal.session.Environment;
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
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** The example project's tests, in a JVM of their own, under `record` and `replay`. */
class JUnitExampleTest {
  private static final Path EXAMPLE =
      Path.of(System.getProperty("truetap.checkout"), "fixtures/example-project/src/test");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  /** Stands in for Surefire: runs the example twice, and writes how each round went to a file. */
  public static void main(String[] args) throws IOException {
    List<String> results = new ArrayList<>();
    for (int round = 0; round < 2; round++) {
      SummaryGeneratingListener listener = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(selectClass("com.example.ShopTest"))
                  .build(),
              listener);
      TestExecutionSummary summary = listener.getSummary();
      results.add(summary.getTestsSucceededCount() + " passed");
      for (TestExecutionSummary.Failure failure : summary.getFailures()) {
        results.add(
            failure.getException() instanceof TruetapException e
                ? e.code() + ", " + e.dispatched()
                : failure.getException().toString());
      }
    }
    Files.write(Path.of(args[0]), results);
  }

  private void truetap(String... words) {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(said, true, UTF_8);
    Environment environment =
        new Environment(
            Map.of(
                "TRUETAP_HOME", folder.resolve("home").toString(), "PATH", System.getenv("PATH")));
    int exit =
        new Cli(environment, new Terminal(InputStream.nullInputStream(), out, out, false))
            .run(List.of(words));
    assertThat(exit).as("%s", said).isZero();
  }

  private List<String> example(String verb, Path tape) throws IOException {
    Path results = folder.resolve(verb + ".txt");
    truetap(
        "--json",
        "--stub",
        verb,
        tape.toString(),
        "--",
        "sh",
        "-c",
        "cd \"$0\" && exec \"$@\"",
        folder.toString(),
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
        "-Dtruetap.checkout=" + System.getProperty("truetap.checkout"),
        "-cp",
        String.join(
            File.pathSeparator,
            folder.toString(),
            EXAMPLE.resolve("resources").toString(),
            CLASS_PATH),
        JUnitExampleTest.class.getName(),
        results.toString());
    return Files.readAllLines(results);
  }

  @Test
  void aPassAndAnUnknownBothReplayWithTheStubStopped() throws IOException {
    String source = EXAMPLE.resolve("java/com/example/ShopTest.java").toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    CLASS_PATH,
                    "-d",
                    folder.toString(),
                    source))
        .isZero();
    StubSimulator stub = StubSimulator.in(folder.resolve("home/stub"));
    stub.inject(
        StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close").times(3),
        StubFault.on("alert", StubFault.Phase.AFTER_EFFECT, "error")
            .with("code", "XCTEST_RECORDED_FAILURE")
            // Each answer is a look and a press, so this strikes the second test's press.
            .with("skip", 3));
    Path tape = folder.resolve("shop.tape");
    List<String> recorded;
    try {
      recorded = example("record", tape);
    } finally {
      truetap("--stub", "close");
    }
    assertThat(recorded)
        .containsExactly("1 passed", "0 passed", "XCTEST_RECORDED_FAILURE, unknown");
    assertThat(stub.count("charge")).isEqualTo(2);
    assertThat(tape).content().doesNotContain("correct horse", "ada@example.com");
    int arrivals = stub.arrivals().size();

    assertThat(example("replay", tape)).isEqualTo(recorded);
    assertThat(stub.arrivals()).hasSize(arrivals);
  }
}
