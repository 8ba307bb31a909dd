package dev.truetap.flow.internal.run;

import static dev.truetap.flow.internal.Bench.OPEN;
import static dev.truetap.flow.internal.Bench.TO_CART;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.PATH;

import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.flow.internal.Bench;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.internal.io.Folders;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults, crashes and damage, judged by how often the shop charged. */
@ExtendWith(Bench.Shared.class)
class ResumeTest {
  private static final String PROGRAM =
      "- runCommand: {label: it, command: [sh, -c, echo x >> lines]}";
  private static final String PAY =
      TO_CART + "- tapOn: {id: pay, label: pay}\n- tapOn: Gift wrap\n";

  private Bench bench;

  @BeforeEach
  void takeBench(Bench shared) {
    bench = shared;
  }

  /** The third tap, which pays, gets an error that proves nothing. */
  private void doubtThePayment(StubFault.Phase phase) {
    bench
        .stub()
        .inject(
            StubFault.on("tap", phase, "error")
                .with("code", "XCTEST_RECORDED_FAILURE")
                .with("skip", 2));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theLedgerSettlesAStepThatHasNoVerdict(boolean performed) {
    FlowReport crashed = bench.crash(bench.flow(PAY), "pay", performed);
    assertThat(bench.charges()).isEqualTo(performed ? 1 : 0);

    FlowReport resumed = bench.resume(crashed);

    assertThat(resumed.status()).as(resumed.summary()).isEqualTo(Status.PASSED);
    assertThat(bench.done())
        .containsExactly("activate", "tap guest", "tap cart", "tap pay", "app charge", "tap gift");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void unknownHaltsInsideRetryAndOptionalUntilAPersonDecides(boolean landed) throws IOException {
    doubtThePayment(landed ? StubFault.Phase.AFTER_EFFECT : StubFault.Phase.AFTER_ACCEPT);
    FlowReport halted =
        bench.run(TO_CART + "- retry: {commands: [tapOn: {id: pay, optional: true}]}");
    assertThat(halted.awaitsFinding()).isTrue();
    assertThat(bench.resume(halted).awaitsFinding()).isTrue();
    assertThat(bench.charges()).isEqualTo(landed ? 1 : 0);

    bench.resolve(halted, landed);

    assertThat(bench.resume(halted).status()).isEqualTo(Status.PASSED);
    assertThat(bench.charges()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"AFTER_EFFECT, 30000, PASSED, 1", "AFTER_ACCEPT, 0, NEEDS_REVIEW, 0"})
  void onlyAPostconditionThatHoldsVouches(
      StubFault.Phase phase, int timeout, Status status, int charges) {
    doubtThePayment(phase);

    FlowReport report =
        bench.run(
            TO_CART
                + "- tapOn: {id: pay, expect: {visible: Payment received, timeout: "
                + timeout
                + "}}");

    assertThat(report.status()).isEqualTo(status);
    assertThat(report.steps().get(3).dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(bench.charges()).isEqualTo(charges);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "noReply"})
  void aLostReplyThatTheJournalProvesIsNoFailure(String journal) {
    StubFault lost = StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close").with("skip", 2);
    bench.stub().inject(journal.isEmpty() ? lost : lost.with("journal", journal));

    FlowReport report = bench.run(TO_CART + "- retry: {commands: [tapOn: Pay]}");

    assertThat(report.status()).as(report.summary()).isEqualTo(Status.PASSED);
    assertThat(report.steps().get(4).sends())
        .extracting(Attempt::command)
        .containsSubsequence("tap", "status");
    assertThat(bench.charges()).isOne();
  }

  @Test
  void aTapThatAFenceProvesLostIsTriedAfresh() {
    bench
        .stub()
        .inject(
            StubFault.on("tap", StubFault.Phase.BEFORE_ACCEPT, "close").with("skip", 2).times(2));

    FlowReport report = bench.run(TO_CART + "- tapOn: Pay");

    assertThat(report.status()).isEqualTo(Status.PASSED);
    assertThat(bench.stub().strikes())
        .filteredOn(strike -> "close".equals(strike.action()))
        .hasSize(2);
    assertThat(bench.charges()).isOne();
  }

  @Test
  void retryRepeatsATapThatWasRefused() {
    bench
        .stub()
        .inject(
            StubFault.on("tap", StubFault.Phase.AFTER_ACCEPT, "error")
                .with("code", "RUNNER_BUSY")
                .with("skip", 2));

    FlowReport report = bench.run(TO_CART + "- retry: {commands: [tapOn: Pay]}");

    assertThat(report.status()).isEqualTo(Status.PASSED);
    assertThat(report.warnings()).isOne();
    assertThat(bench.charges()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "- tapOn: {id: help, optional: true}",
        "- runFlow: {onFail: continue, commands: [tapOn: Help]}"
      })
  void aBusyRunnerDoesNotGetAnOptionalTapLeftOut(String step) {
    bench
        .stub()
        .inject(
            StubFault.on("tap", StubFault.Phase.AFTER_ACCEPT, "error").with("code", "RUNNER_BUSY"));

    FlowReport stopped = bench.run(OPEN + step);

    assertThat(stopped.status()).isEqualTo(Status.STOPPED);
    assertThat(bench.resume(stopped).status()).isEqualTo(Status.PASSED);
    assertThat(bench.done()).containsExactly("activate", "tap help");
  }

  @Test
  void anAppThatHasDiedVouchesForNothing() {
    bench
        .stub()
        .inject(
            StubFault.on("tap", StubFault.Phase.AFTER_ACCEPT, "error")
                .with("code", "XCTEST_RECORDED_FAILURE"),
            // The first three looks are those before the tap.
            StubFault.on("snapshot", StubFault.Phase.AFTER_ACCEPT, "error")
                .with("code", "APP_NOT_RUNNING")
                .with("skip", 3)
                .with("times", -1));

    FlowReport report = bench.run(OPEN + "- tapOn: {id: guest, expect: {notVisible: Welcome}}");

    assertThat(report.awaitsFinding()).isTrue();
    assertThat(report.message()).contains("XCTEST_RECORDED_FAILURE", "Nobody knows");
  }

  @Test
  void unconfirmedTextFailsWithYes() {
    bench.stub().inject(StubFault.of("unconfirmed").with("command", "type"));

    FlowReport report = bench.run(OPEN + "- tapOn: Email\n- inputText: someone");

    assertThat(report.status()).isEqualTo(Status.FAILED);
    assertThat(report.culprit().dispatched()).isEqualTo(Dispatched.YES);
  }

  @Test
  void aDeviceThatIsOutOfReachStopsTheFlowEvenAtAnOptionalStep() {
    bench
        .stub()
        .inject(
            StubFault.on("snapshot", StubFault.Phase.BEFORE_ACCEPT, "error")
                .with("code", "UNAUTHORIZED"));

    FlowReport stopped = bench.run(OPEN + "- tapOn: {text: Help, optional: true}");

    assertThat(stopped.status()).isEqualTo(Status.STOPPED);
    assertThat(bench.resume(stopped).status()).isEqualTo(Status.PASSED);
    assertThat(bench.done()).containsExactly("activate", "tap help");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "- assertVisible: {text: Nowhere, timeout: 0}"})
  void resumingAFinishedRunSendsAndWritesNothing(String more) throws IOException {
    FlowReport finished = bench.run(PAY + more);
    int requests = bench.stub().arrivals().size();
    String log = Files.readString(finished.folder().log());

    assertThat(bench.resume(finished).status())
        .isEqualTo(more.isEmpty() ? Status.PASSED : Status.FAILED);

    assertThat(bench.stub().arrivals()).hasSize(requests);
    assertThat(finished.folder().log()).hasContent(log);
  }

  @ParameterizedTest
  @CsvSource({
    "edit the flow, was edited",
    "drop the last rows, The ledger holds a mutation",
    "drop a middle row, could not have written",
    "garble a row, line 3 is damaged",
    "raise the version, needs a newer Truetap",
    "delete the log, it is missing",
    "delete the ledger, Nobody knows"
  })
  void damageNeedsReviewAndSendsNothing(String damage, String message) throws IOException {
    FlowReport crashed = bench.crash(bench.flow(PAY), "pay", true);
    Path log = crashed.folder().log();
    List<String> lines = new ArrayList<>(Files.readAllLines(log));
    switch (damage) {
      case "edit the flow" ->
          Files.writeString(Path.of(crashed.entry().file()), "- back", StandardOpenOption.APPEND);
      case "drop the last rows" -> lines.remove(lines.size() - 1);
      case "drop a middle row" -> lines.remove(4);
      case "garble a row" -> lines.set(2, "{\"type\":\"intent\"");
      case "raise the version" -> lines.set(0, "{\"version\":99}");
      case "delete the ledger" -> Folders.delete(crashed.folder().ledger());
      default -> lines.clear();
    }
    Files.delete(log);
    if (!lines.isEmpty()) {
      Files.write(log, lines);
    }

    FlowReport resumed = bench.resume(crashed);

    assertThat(resumed.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(resumed.message()).contains(message);
    assertThat(bench.done()).endsWith("tap cart", "tap pay", "app charge");
  }

  @Test
  void aRowThatACrashCutShortIsDropped() throws IOException {
    FlowReport crashed = bench.crash(bench.flow(PAY), "pay", true);
    Files.writeString(
        crashed.folder().log(), "{\"type\":\"verdict\",\"at", StandardOpenOption.APPEND);

    assertThat(bench.resume(crashed).status()).isEqualTo(Status.PASSED);
    assertThat(bench.resume(crashed).status()).isEqualTo(Status.PASSED);
    assertThat(bench.charges()).isOne();
  }

  @Test
  void aResumeNeedsTheSameVariablesAndKeepsCopiedText() {
    Path file =
        Flows.file(
            bench.folder(),
            OPEN
                + """
        - copyTextFrom: {id: help}
        - tapOn: {id: email, label: focus}
        - inputText: ${WHO}${maestro.copiedText}
        """);
    FlowReport crashed = bench.crash(Flows.flow(file, Map.of("WHO", "me")), "focus", true);

    assertThatThrownBy(() -> bench.resume(crashed)).hasMessageContaining("-e WHO=VALUE");
    assertThat(bench.resume(crashed, Map.of("WHO", "you")).message()).contains("WHO changed");
    assertThat(bench.resume(crashed, Map.of("WHO", "me")).status()).isEqualTo(Status.PASSED);
    assertThat(bench.effects())
        .filteredOn(e -> e.kind().equals("type"))
        .extracting(StubSimulator.Effect::text)
        .containsExactly("meHelp");
    assertThat(crashed.folder().scratch()).doesNotExist();
  }

  @Test
  void aProgramWhoseVerdictIsLostIsSettledByItsKeyAndNotRunAgain() {
    FlowReport crashed = bench.crash(bench.flow(PROGRAM), "it", true);

    assertThat(bench.resume(crashed).status()).isEqualTo(Status.PASSED);
    assertThat(lines(crashed)).hasContent("x");
  }

  @Test
  void aProgramThatNeverStartedIsRunByTheResumeUnlessTheRunIsFromBeforeProgramsHadKeys()
      throws IOException {
    FlowReport old = bench.crash(bench.flow(PROGRAM), "it", false);
    Files.delete(old.folder().programsMark());
    assertThat(bench.resume(old).awaitsFinding()).isTrue();
    assertThat(lines(old)).doesNotExist();

    FlowReport crashed = bench.crash(bench.flow(PROGRAM), "it", false);
    assertThat(bench.resume(crashed).status()).isEqualTo(Status.PASSED);
    assertThat(lines(crashed)).hasContent("x");
  }

  @Test
  void aLogThatHasLostTheRowsOfAProgramDoesNotRunItAgain() throws IOException {
    FlowReport crashed = bench.crash(bench.flow(PROGRAM), "it", true);
    List<String> rows = Files.readAllLines(crashed.folder().log());
    Files.write(crashed.folder().log(), rows.subList(0, rows.size() - 1));

    assertThat(bench.resume(crashed).summary()).contains("The ledger holds a mutation");
    assertThat(lines(crashed)).hasContent("x");
  }

  @Test
  void aProgramThatFailedFailsTheResumeTooAndItsWordsAreNotInTheLedger() throws IOException {
    String failing =
        PROGRAM.replace("echo x >> lines", "echo x >> lines; echo hunter2 >&2; exit 3");
    FlowReport crashed = bench.crash(bench.flow(failing), "it", true);

    assertThat(bench.resume(crashed).status()).isEqualTo(Status.FAILED);
    assertThat(lines(crashed)).hasContent("x");
    try (Stream<Path> files = Files.walk(crashed.folder().ledger())) {
      assertThat(files.filter(file -> file.toString().endsWith(".entry")))
          .singleElement(PATH)
          .content()
          .contains("program.failed")
          .doesNotContain("hunter2");
    }
  }

  private static Path lines(FlowReport flow) {
    return Path.of(flow.entry().file()).resolveSibling("lines");
  }

  @Test
  void aResumeHidesTheKeyboardAgainWithoutReview() throws IOException {
    FlowReport crashed =
        bench.crash(bench.flow(OPEN + "- tapOn: Email\n- hideKeyboard"), "hideKeyboard", false);
    Folders.delete(crashed.folder().ledger());

    assertThat(bench.resume(crashed).status()).isEqualTo(Status.PASSED);
    assertThat(bench.done()).endsWith("keyboardDismiss");
  }

  @Test
  void aWarningSurvivesACrashBeforeItsVerdict() {
    bench.stub().inject(StubFault.of("fallback"));
    FlowReport crashed =
        bench.crash(bench.flow(OPEN + "- tapOn: {id: help, label: it}"), "it", true);

    assertThat(bench.resume(crashed).steps().get(1).warnings())
        .singleElement()
        .asString()
        .contains("XCTest");
  }

  @Test
  void aRunHasOneOwner() {
    Path path = bench.folder();
    try (RunFolder run = RunFolder.create(path, List.of(bench.flow("- back")), List.of(), null)) {
      assertThatThrownBy(() -> RunFolder.open(run.path())).hasMessageContaining("Another process");
    }
    assertThatThrownBy(() -> RunFolder.create(path, List.of(), List.of(), null))
        .hasMessageContaining("--resume");
  }
}
