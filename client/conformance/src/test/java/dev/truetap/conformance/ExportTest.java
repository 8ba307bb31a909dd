package dev.truetap.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.truetap.StubSimulator;
import dev.truetap.cli.internal.Cli;
import dev.truetap.cli.internal.Terminal;
import dev.truetap.internal.export.RecordingFile;
import dev.truetap.internal.session.Environment;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Pays one of five payees called Alex Kim by refs, and runs both exports of that. */
class ExportTest {
  private static final Path FIXTURES = Path.of(System.getProperty("truetap.checkout"), "fixtures");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  /** Stands in for Surefire. */
  public static void main(String[] args) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request().selectors(selectClass("PayTest")).build(),
            listener);
    listener
        .getSummary()
        .getFailures()
        .forEach(failure -> failure.getException().printStackTrace());
    System.out.println(listener.getSummary().getTestsSucceededCount() + " passed");
  }

  private Map<String, String> variables() {
    return Map.of(
        "TRUETAP_HOME",
        folder.resolve("home").toString(),
        "PATH",
        System.getenv("PATH"),
        "PASSWORD",
        "correct horse");
  }

  private String truetap(int exit, String... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false);
    assertThat(new Cli(new Environment(variables()), terminal).run(List.of(words)))
        .as("%s%s", out, err)
        .isEqualTo(exit);
    return out.toString(UTF_8);
  }

  private String truetap(String... words) {
    return truetap(0, words);
  }

  /** The ref of the first line with the one text that is at or after a line with the other. */
  private String ref(String after, String text) {
    String screen = truetap("snapshot");
    return screen
        .lines()
        .dropWhile(line -> !line.contains(after))
        .filter(line -> line.contains(text))
        .findFirst()
        .orElseThrow(() -> new AssertionError(screen))
        .strip()
        .split(" ", 2)[0];
  }

  @AfterEach
  void endTheRunner() {
    truetap("--stub", "close");
  }

  @Test
  void theExportedFlowAndTestPayTheSamePayee() throws Exception {
    StubSimulator stub =
        StubSimulator.in(folder.resolve("home/stub"), FIXTURES.resolve("apps/bank.json"), 1).get(0);
    truetap("--stub", "export", "start");
    truetap("clear-state");
    truetap("launch");
    truetap("fill", ref("", "id=username"), "Zo\u00eb \"the \\ ${payer}\"");
    truetap("fill", ref("", "id=password"), "correct horse");
    truetap("tap", ref("", "id=sign-in"));
    truetap("tap", ref("", "id=tab-payees"));
    String firstAlex = ref("", "Alex Kim");
    truetap("scroll-into-view", "label='Account 39'");
    truetap(3, "tap", firstAlex);
    truetap("tap", ref("Account 38", "id=pay-payee"));
    truetap("expect", "id=recipient", "contains", "account 38");
    truetap("fill", "id=amount", "25");
    truetap("tap", ref("", "id=send"));
    truetap("tap", ref("Alert", "Button \"Send\""));
    truetap("expect", ref("", "id=receipt"), "visible");

    Path flow = Files.writeString(folder.resolve("pay.yaml"), truetap("export", "flow"));
    Path test =
        Files.writeString(
            folder.resolve("PayTest.java"), truetap("export", "junit", "--name", "PayTest"));
    Path recording = RecordingFile.of(folder.resolve("home"), stub.udid()).path();
    for (Path file : List.of(flow, test, recording)) {
      assertThat(file)
          .content(UTF_8)
          .doesNotContain("correct horse")
          .doesNotContainPattern("@e\\d");
    }
    truetap("export", "stop");
    assertThat(recording).doesNotExist();

    truetap("run", flow.toString(), "-e", "PASSWORD");
    truetap("close");
    // The test gets a stub of its own, and its assertion on the recipient is its witness.
    assertThat(compileAndRun(test)).contains("1 passed");

    assertThat(stub.effects())
        .filteredOn(effect -> "payment".equals(effect.name()))
        .extracting(StubSimulator.Effect::text)
        .containsExactlyElementsOf(Collections.nCopies(2, "25 to Alex Kim (38), Once"));
    assertThat(stub.effects())
        .filteredOn(
            effect ->
                "type".equals(effect.kind())
                    && "Zo\u00eb \"the \\ ${payer}\"".equals(effect.text()))
        .hasSize(2);
  }

  private String compileAndRun(Path test) throws Exception {
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", CLASS_PATH, test.toString()))
        .isZero();
    Path output = folder.resolve("output.txt");
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Dtruetap.device=stub",
            "-Dtruetap.checkout=" + FIXTURES.getParent(),
            "-Dtruetap.stub.app=" + FIXTURES.resolve("apps/bank.json"),
            "-cp",
            folder + File.pathSeparator + CLASS_PATH,
            ExportTest.class.getName());
    builder.environment().putAll(variables());
    Process process =
        builder
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
      return Files.readString(output);
    } finally {
      process.destroy();
    }
  }
}
