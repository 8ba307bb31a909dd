package dev.truetap.conformance.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the manual as they are printed, each with a home of its own. */
class ExamplesTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  @TempDir Path folder;

  private StubSimulator stub() {
    return StubSimulator.in(folder.resolve("home/stub"));
  }

  private String run(String... command) throws Exception {
    Path log = folder.resolve("output");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("TRUETAP_"));
    builder.environment().put("TRUETAP_HOME", folder.resolve("home").toString());
    builder.environment().put("CLASSPATH", folder + File.pathSeparator + CLASS_PATH);
    builder.environment().put("JAVA", JAVA);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
      assertThat(process.exitValue()).as(Files.readString(log)).isZero();
      return Files.readString(log);
    } finally {
      process.destroy();
    }
  }

  private void compile(String name, String source) throws IOException {
    Path file = Files.writeString(folder.resolve(name + ".java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", CLASS_PATH, file.toString()))
        .isZero();
  }

  @Test
  void theReadmesJavaExamplePaysOnceHoweverOftenItRuns() throws Exception {
    compile("Checkout", Page.of("README.md").block("class Checkout"));
    assertThat(run(JAVA, "Checkout") + run(JAVA, "Checkout")).doesNotContain("no:", "unknown:");
    assertThat(stub().count("charge")).isEqualTo(1);
  }

  @Test
  void theLibraryPagesExamplePaysOnce() throws Exception {
    compile("Careful", Page.of("docs/library.md").block("class Careful"));
    run(JAVA, "Careful");
    assertThat(stub().count("charge")).isEqualTo(1);
  }

  @Test
  void theLibraryPagesListenerHearsTheStartAndTheEndOfACall() throws Exception {
    compile("Timings", Page.of("docs/library.md").block("class Timings"));

    assertThat(run(JAVA, "Timings")).containsSubsequence("start tapElement", "tapElement ok in ");
  }

  @Test
  void theReadmesJunitExamplePasses() throws Exception {
    compile("ShopTest", Page.of("README.md").block("class ShopTest"));
    compile(
        "Launch",
        """
        import org.junit.platform.engine.discovery.DiscoverySelectors;
        import org.junit.platform.launcher.core.*;
        import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

        class Launch {
          public static void main(String[] args) {
            var listener = new SummaryGeneratingListener();
            var test = DiscoverySelectors.selectClass("ShopTest");
            LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request().selectors(test).build(), listener);
            listener.getSummary().printFailuresTo(new java.io.PrintWriter(System.out, true));
            System.out.println("passed: " + listener.getSummary().getTestsSucceededCount());
          }
        }
        """);
    assertThat(run(JAVA, "-Dtruetap.device=stub", "Launch")).contains("passed: 1");
  }

  @Test
  void theShellSessionsOfTheReadmeAndTheCommandLinePageWork() throws Exception {
    String script =
        """
        truetap() { "$JAVA" -XX:TieredStopAtLevel=1 dev.truetap.cli.Main "$@"; }
        trap 'truetap close' EXIT
        """
            + Page.of("docs/cli.md").block("truetap close")
            + "truetap launch\n"
            + Page.of("README.md").block("truetap close").replace("./truetap", "truetap");
    run("bash", "-ec", script);
    assertThat(stub().effects())
        .extracting(StubSimulator.Effect::name)
        .filteredOn("guest"::equals)
        .hasSize(2);
  }
}
