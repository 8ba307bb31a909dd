package dev.truetap.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.truetap.internal.trace.TraceFile;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Prompts, crashes, video and what a build tool is told, from one run on the bank app. */
class BankSamplesTest {
  @TempDir static Path folder;
  private static Path evidence;
  private static Events tests;
  private static String printed;

  @BeforeAll
  static void runTheSamples() {
    evidence = folder.resolve(Samples.InTheBank.class.getName());
    PrintStream out = System.out;
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    System.setOut(new PrintStream(said, true, UTF_8));
    try {
      tests =
          EngineTestKit.engine("junit-jupiter")
              .configurationParameters(
                  Map.of(
                      "truetap.device",
                      "stub",
                      "truetap.stub.app",
                      System.getProperty("truetap.checkout") + "/fixtures/apps/bank.json",
                      "truetap.video",
                      "true",
                      "truetap.evidence",
                      folder.toString()))
              .selectors(selectClass(Samples.InTheBank.class))
              .execute()
              .testEvents();
    } finally {
      System.setOut(out);
    }
    printed = said.toString(UTF_8);
  }

  private static Throwable failure(String method) {
    return tests.failed().stream()
        .filter(event -> event.getTestDescriptor().getDisplayName().startsWith(method))
        .flatMap(
            event -> event.getRequiredPayload(TestExecutionResult.class).getThrowable().stream())
        .findFirst()
        .orElse(null);
  }

  @Test
  void aFailedExpectationIsCaughtAsEverAndReportedAsAFailure() {
    assertThat(failure("expectsTooMuch"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("id=viewfinder")
        .cause()
        .isSameAs(Samples.CAUGHT.get(0));
  }

  @Test
  void eachAnswerToAPromptIsACallOfItsOwn() {
    assertThat(TraceFile.read(evidence.resolve("expectsTooMuch/trace.jsonl")).calls())
        .filteredOn(call -> call.name().equals("tapElement") && call.error() == null)
        .map(call -> call.element().label())
        .containsExactly("Allow", "Deposit a cheque", "Allow");
  }

  @Test
  void aPromptWithoutANamedButtonStays() {
    assertThat(failure("leavesOtherPromptsAlone")).isNull();
  }

  @Test
  void aCrashIsNamedWithTheLastActionAndItsReport() {
    assertThat(failure("crashes"))
        .hasMessageStartingWith("The app crashed: ")
        .hasMessageContainingAll(
            "Index out of range",
            "The last action was tapElement id=export at",
            "Samples.java:",
            "crashes/crash.ips");
    assertThat(evidence.resolve("crashes/crash.ips")).content().contains("Index out of range");
    assertThat(evidence.resolve("crashes/trace.html"))
        .content()
        .contains("The app crashed", "Exporting statements");
    assertThat(evidence.resolve("expectsTooMuch/crash.ips")).doesNotExist();
  }

  @Test
  void onlyAFailedTestKeepsItsVideo() {
    assertThat(evidence.resolve("crashes/video.mp4")).isNotEmptyFile();
    assertThat(evidence.resolve("leavesOtherPromptsAlone")).doesNotExist();
  }

  @Test
  void theOutputNamesTheSimulatorAndAttachesTheScreenshotFirst() {
    assertThat(printed.lines().toList().get(0)).startsWith("Simulator: Stub iPhone 1 (");
    assertThat(printed.lines().filter(line -> line.contains("/expectsTooMuch/")).limit(4))
        .containsExactlyElementsOf(
            Stream.of("screenshot.png", "trace.html", "video.mp4", "test.tape")
                .map(
                    name ->
                        "[[ATTACHMENT|" + evidence.resolve("expectsTooMuch").resolve(name) + "]]")
                .toList());
  }

  @Test
  void twoDevicesAreNeverSilentlyOne() {
    assertThat(failure("wantsTooMany"))
        .hasMessageContaining("takes 2 devices, but truetap.device names 1");
  }
}
