package dev.truetap.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Runs the example project's tests against this build's classes, which needs no install. */
class ExampleProjectTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("truetap.checkout"));
  private static final Path EXAMPLE = CHECKOUT.resolve("fixtures/example-project");
  private static final Path BANK = CHECKOUT.resolve("fixtures/apps/bank.json");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir static Path folder;

  /** Stands in for Surefire, in a JVM whose environment the test can set. */
  public static void main(String[] args) {
    Events tests =
        EngineTestKit.engine("junit-jupiter")
            .enableImplicitConfigurationParameters(true)
            .selectors(args[0].contains("#") ? selectMethod(args[0]) : selectPackage(args[0]))
            .execute()
            .testEvents();
    tests.failed().stream()
        .forEach(
            e ->
                e.getRequiredPayload(TestExecutionResult.class)
                    .getThrowable()
                    .get()
                    .printStackTrace());
    System.out.println(
        tests.succeeded().count() + " passed, " + tests.skipped().count() + " skipped");
  }

  private static List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(EXAMPLE.resolve("src"))) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  @BeforeAll
  static void compile() throws IOException {
    Stream<String> sources =
        files().stream().map(Path::toString).filter(name -> name.endsWith(".java"));
    String[] words =
        Stream.concat(Stream.of("-proc:none", "-cp", CLASS_PATH, "-d", folder.toString()), sources)
            .toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, words)).isZero();
  }

  private static String run(String tests, Map<String, String> variables) throws Exception {
    Path output = folder.resolve("output.txt");
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Dtruetap.checkout=" + CHECKOUT,
            "-cp",
            String.join(
                File.pathSeparator,
                folder.toString(),
                EXAMPLE.resolve("src/test/resources").toString(),
                CLASS_PATH),
            ExampleProjectTest.class.getName(),
            tests);
    builder.environment().put("TRUETAP_EVIDENCE", folder.resolve("evidence").toString());
    builder.environment().put("TRUETAP_HOME", folder.resolve("home").toString());
    builder.environment().putAll(variables);
    Process process =
        builder
            .directory(EXAMPLE.toFile())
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

  /** Names the stub's two simulators as real ones, so that the extension has no short cut. */
  private static Map<String, String> asOnAMac(Path stub) {
    return Map.of(
        "PATH",
        stub.resolve("bin") + File.pathSeparator + System.getenv("PATH"),
        "TRUETAP_XCTESTRUN",
        stub.resolve("runner.xctestrun").toString(),
        "TRUETAP_DEVICE",
        "Stub iPhone 1, Stub iPhone 2");
  }

  @Test
  void passesOnTwoSimulatorsWithEveryMutatingReplyDropped() throws Exception {
    Path stub = folder.resolve("lossy");
    List<StubSimulator> both = StubSimulator.in(stub, BANK, 2);
    both.forEach(
        one ->
            one.inject(StubFault.on("mutating", StubFault.Phase.AFTER_EFFECT, "close").always()));

    assertThat(run("com.example", asOnAMac(stub)))
        .contains(
            "4 passed, 1 skipped", "Simulator: Stub iPhone 1 (", "Simulator: Stub iPhone 2 (");
    assertThat(both).allMatch(one -> !one.strikes().isEmpty());
    assertThat(both.stream().flatMap(one -> one.effects().stream()))
        .filteredOn(effect -> effect.kind().equals("app") && !"signed-in".equals(effect.name()))
        .map(effect -> effect.name() + " " + Objects.toString(effect.text(), ""))
        .containsExactlyInAnyOrder(
            "payment 25 to Alex Kim (38), Monthly",
            "limit 75",
            "freeze 1",
            "camera-opened ",
            "camera-denied ");
  }

  @Test
  void passesWithOneOfTwoUnableToStart() throws Exception {
    Path stub = folder.resolve("sick");
    List<StubSimulator> both = StubSimulator.in(stub, BANK, 2);
    both.get(0).inject(StubFault.of("exit").with("tool", "xcodebuild").with("status", 65).always());

    assertThat(run("com.example", asOnAMac(stub))).contains("4 passed, 1 skipped");
    assertThat(both.get(0).strikes()).isNotEmpty();
    assertThat(both.get(1).count("signed-in")).isEqualTo(4);
  }

  @Test
  void itsOwnSettingsLeadToTheStub() throws Exception {
    String test = "com.example.LostRepliesTest#paysOnceThoughEveryReplyIsLost";
    assertThat(run(test + "(dev.truetap.Device, dev.truetap.StubSimulator)", Map.of()))
        .contains("1 passed, 0 skipped");
  }

  @Test
  void theManualQuotesTheExample() throws IOException {
    StringBuilder all = new StringBuilder(Files.readString(EXAMPLE.resolve("pom.xml")));
    for (Path file : files()) {
      all.append(Files.readString(file));
    }
    String example = squeezed(all.toString());
    List<String> lines =
        Pattern.compile("(?s)```(?:java|xml)\n(.*?)```")
            .matcher(Files.readString(CHECKOUT.resolve("docs/junit.md")))
            .results()
            .flatMap(block -> block.group(1).lines())
            .toList();
    assertThat(lines).isNotEmpty().allMatch(line -> example.contains(squeezed(line)));
  }

  private static String squeezed(String code) {
    return code.replaceAll("\\s", "");
  }
}
