package dev.truetap.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;

class UseTruetapTest {
  @TempDir static Path folder;
  private static Path evidence;
  private static EngineExecutionResults shared;

  @BeforeAll
  static void runTheSamples() throws IOException {
    evidence = folder.resolve("evidence").resolve(Samples.Failing.class.getName());
    Path stale = Files.createDirectories(evidence.resolve("passes")).resolve("failure.txt");
    Files.setLastModifiedTime(Files.writeString(stale, "stale"), FileTime.fromMillis(1000));
    Path flaky = Files.createDirectories(evidence.resolve("passesThisTime")).resolve("failure.txt");
    Files.setLastModifiedTime(
        Files.writeString(flaky, "flaky"), FileTime.from(Instant.now().plusSeconds(600)));
    shared =
        run(Map.of("truetap.device", "stub,stub"), Samples.InARow.class, Samples.Failing.class);
  }

  private static EngineExecutionResults run(Map<String, String> settings, Class<?>... classes) {
    return EngineTestKit.engine("junit-jupiter")
        .configurationParameter("truetap.evidence", folder.resolve("evidence").toString())
        .configurationParameters(settings)
        .selectors(
            Stream.of(classes).map(one -> selectClass(one)).toArray(DiscoverySelector[]::new))
        .execute();
  }

  private static List<Throwable> failures(EngineExecutionResults results, String idPart) {
    return results.allEvents().failed().stream()
        .filter(event -> event.getTestDescriptor().getUniqueId().toString().contains(idPart))
        .map(event -> event.getRequiredPayload(TestExecutionResult.class).getThrowable().get())
        .toList();
  }

  @Test
  void testsInARowShareOneRunnerAndNothingElse() {
    assertThat(failures(shared, "InARow")).isEmpty();
    assertThat(Samples.RUNNERS).hasSize(4).containsOnly(Samples.RUNNERS.get(0));
  }

  @Test
  void theRunnerEndsWithTheRun() {
    assertThat(Samples.PROCESSES).isNotEmpty();
    await().until(() -> Samples.PROCESSES.stream().allMatch(one -> one.info().command().isEmpty()));
  }

  @Test
  void aFailureLeavesTheScreenAsItWasBeforeAfterEach() throws IOException {
    Path saved = evidence.resolve("fails");
    assertThat(Files.readAllBytes(saved.resolve("screenshot.png"))).startsWith(0x89, 'P', 'N', 'G');
    assertThat(saved.resolve("tree.txt")).content().contains("Espresso");
    assertThat(saved.resolve("attempts.txt"))
        .content()
        .containsPattern("tap \\S+ direct lost .*\\n.* status \\S+ direct replied")
        .doesNotContain("screenshot");
    assertThat(saved.resolve("runner.log"))
        .content()
        .containsOnlyOnce("COMMAND_COMPLETED command=tap");
    assertThat(evidence.resolve("failsBlind-2/runner.log")).content().doesNotContain("command=tap");
    assertThat(saved.resolve("trace.html"))
        .content()
        .contains("on purpose", "Samples.java:", "\"screenshot\":\"iVBOR");
    assertThat(saved.resolve("failure.txt")).content().startsWith("java.lang.AssertionError");
    for (String file :
        List.of(
            "tree.txt",
            "attempts.txt",
            "runner.log",
            "failure.txt",
            "trace.jsonl",
            "trace.html",
            "test.tape")) {
      assertThat(saved.resolve(file)).content().doesNotContain("hunter2");
    }
  }

  @Test
  void theFailureStaysTheTestsOwnAndNamesTheEvidence() {
    Throwable failure = failures(shared, "method:fails(").get(0);
    assertThat(failure).isInstanceOf(AssertionError.class).hasMessage("on purpose");
    assertThat(failure.getSuppressed()[0]).hasMessageEndingWith(evidence + "/fails");
  }

  @Test
  void aPartThatCannotBeHadCostsNoOther() {
    for (String run : List.of("failsBlind-1", "failsBlind-2")) {
      assertThat(evidence.resolve(run).resolve("tree.txt")).content().contains("Sign in");
      assertThat(evidence.resolve(run).resolve("failure.txt"))
          .content()
          .startsWith("Not saved: screenshot.png");
    }
  }

  @Test
  void onlyTestsThatFailedInThisJvmHaveEvidence() {
    assertThat(evidence.toFile().list())
        .containsExactlyInAnyOrder(
            "fails", "failsBlind-1", "failsBlind-2", "failsDynamically", "passesThisTime");
  }

  @Test
  void aFaultThatTheStubCannotReadFailsTheTest() {
    assertThat(failures(shared, "misspellsAFault").get(0))
        .hasMessageContaining("The stub refused a fault");
  }

  @Test
  void parallelTestsNeverShareASimulatorNorDeadlockOverTwo() {
    EngineExecutionResults results =
        run(
            Map.of(
                "truetap.device", "stub, stub",
                "junit.jupiter.execution.parallel.enabled", "true",
                "junit.jupiter.execution.parallel.config.strategy", "fixed",
                "junit.jupiter.execution.parallel.config.fixed.parallelism", "4"),
            Samples.SideBySide.class,
            Samples.Pairs.class);
    results.testEvents().assertStatistics(tests -> tests.succeeded(6));
    assertThat(failures(results, "")).isEmpty();
    assertThat(Samples.SideBySide.SIMULATORS).hasSize(4);
    assertThat(Set.copyOf(Samples.SideBySide.SIMULATORS)).hasSize(2);
  }

  @Test
  void aSimulatorThatCannotStartFailsNoTest() {
    run(Map.of("truetap.device", "stub, stub"), Samples.OneSick.class)
        .testEvents()
        .assertStatistics(tests -> tests.succeeded(4).failed(0));
  }

  @Test
  void aTestThatTakesTheStubIsSkippedOnASimulator() {
    List<Event> skipped =
        run(Map.of("truetap.device", "No such iPhone"), Samples.InARow.class)
            .testEvents()
            .skipped()
            .list();
    assertThat(skipped).hasSize(4);
  }

  @Test
  void aDeviceIsNotLentToAWholeClass() {
    assertThat(failures(run(Map.of("truetap.device", "stub"), Samples.TooEarly.class), "").get(0))
        .hasMessageContaining("one test at a time");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "truetap.device | ' '         | No target is set",
        "truetap.device | stub,booted | mixes the stub with simulators",
        "truetap.device | stub,       | has an empty entry",
        "truetap.timeout | 45         | is not a duration",
        "truetap.video | yes          | must be true or false",
        "truetap.stub.app | none.json | no such app file"
      })
  void aBadSettingIsNamed(String name, String value, String message) {
    Map<String, String> settings = new HashMap<>(Map.of("truetap.device", "stub"));
    settings.put(name, value);
    assertThat(failures(run(settings, Samples.Anywhere.class), "taps").get(0))
        .hasMessageContaining(message);
  }
}
