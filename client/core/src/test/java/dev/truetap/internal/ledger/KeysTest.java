package dev.truetap.internal.ledger;

import static dev.truetap.internal.ledger.Desk.OK;
import static dev.truetap.internal.ledger.Desk.OTHER_TAP;
import static dev.truetap.internal.ledger.Desk.TAP;
import static dev.truetap.internal.ledger.Desk.error;
import static dev.truetap.internal.ledger.Desk.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.ledger.Entry.State;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import dev.truetap.internal.wire.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest {
  @TempDir Path home;
  private Desk desk;

  @BeforeEach
  void open() {
    desk = new Desk(Ledger.folderIn(home));
  }

  private static void assertRow(Failure failure, Row row) {
    assertThat(failure.row()).isEqualTo(row.id());
  }

  private Failure badInput(String key) {
    return failure(
        () ->
            desk.calls()
                .withKey(key)
                .run((Operation.Mutation) context -> Plan.of(Series.chunks(List.of(), "app"))));
  }

  private Optional<Receipt> settle(String key) {
    return desk.calls().settle(key);
  }

  @Test
  void theIntentOfEveryStepIsStoredBeforeItIsSent() {
    List<Entry> atSend = new ArrayList<>();
    desk.onSend = () -> atSend.add(desk.entry("k"));
    desk.run("k", TAP, OTHER_TAP);
    assertThat(atSend).extracting(Entry::state).containsExactly(State.OPEN, State.OPEN);
    assertThat(atSend).extracting(Entry::performed).containsExactly(0, 1);
    assertThat(atSend).extracting(entry -> entry.intent().commandId()).isEqualTo(desk.sent);
    assertThat(atSend).extracting(entry -> entry.intent().last()).containsExactly(false, true);
    assertThat(atSend).extracting(entry -> entry.intent().runner()).containsOnly("first");
  }

  @Test
  void afterSuccessTheResultIsReplayedAndNothingIsSent() {
    assertThat(desk.run("k", TAP).replayed()).isFalse();
    desk.onClaim = () -> fail("A replay needs no runner");
    assertThat(desk.run("k", TAP))
        .isEqualTo(new Receipt(Dispatched.YES, 1, true, null, "{\"n\":1}", List.of()));
    assertThat(settle("k").orElseThrow().replayed()).isTrue();
    assertThat(desk.sent).hasSize(1);
  }

  @Test
  void afterYesTheErrorIsReplayed() {
    desk.replies.addAll(List.of(OK, error("ELEMENT_NOT_FOUND")));
    Failure first = desk.fail("k", TAP, OTHER_TAP);
    Failure again = desk.fail("k", TAP, OTHER_TAP);
    assertRow(again, Row.EARLIER_STEP_PERFORMED);
    assertThat(again.getMessage())
        .startsWith(first.what())
        .contains("This is replayed from the use of key \"k\"");
    assertThat(first.getMessage()).doesNotContain("replayed");
    assertThat(again.code()).isEqualTo("ELEMENT_NOT_FOUND");
    assertThat(List.of(first.details().replayed(), again.details().replayed()))
        .containsExactly(false, true);
    assertThat(desk.sent).hasSize(2);
  }

  @Test
  void afterNoTheCallIsTriedAfresh() {
    desk.replies.add(error("RUNNER_BUSY"));
    assertThat(desk.fail("k", TAP).dispatched()).isEqualTo(Dispatched.NO);
    assertThat(settle("k")).isEmpty();
    assertThat(desk.run("k", TAP).replayed()).isFalse();
    assertThat(desk.sent).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void aCallThatHadNothingToChangeLeavesTheKeyFree() {
    desk.calls()
        .withKey("k")
        .run((Operation.Mutation) context -> Plan.of("ensure", List.of(), call -> {}));
    assertThat(desk.entry("k").state()).isEqualTo(State.NO);
  }

  @Test
  void anOpenKeyIsSettledAsSuccessByTheJournal() throws IOException {
    desk.die("k", TAP, OTHER_TAP);
    Receipt receipt = desk.run("k", TAP, OTHER_TAP);
    assertThat(List.of(receipt.replayed(), receipt.steps(), receipt.data()))
        .isEqualTo(List.of(true, 2, "{\"n\":1}"));
    assertThat(desk.entry("k").state()).isEqualTo(State.SUCCEEDED);
    assertThat(desk.sent).hasSize(2);
  }

  @Test
  void successNeedsTheLastStep() throws IOException {
    desk.dieDuring(
        "k",
        () ->
            desk.calls()
                .withKey("k")
                .run(
                    (Operation.Mutation)
                        context -> Plan.of("two", List.of(), call -> call.send(TAP))));
    Failure failure = failure(() -> settle("k"));
    assertRow(failure, Row.LEDGER_PERFORMED);
    assertThat(failure.what()).contains("performed 1 step and");
    assertThat(desk.entry("k").state()).isEqualTo(State.YES);
    assertThat(failure(() -> settle("k")).details().replayed()).isTrue();
  }

  @Test
  void anOpenKeyThatWasRefusedIsSettledAsNoAndSentOnlyByTheNextUse() throws IOException {
    desk.replies.add(error("ELEMENT_NOT_FOUND"));
    desk.die("k", TAP);
    assertThat(desk.fail("k", TAP).dispatched()).isEqualTo(Dispatched.NO);
    assertThat(desk.sent).hasSize(1);
    assertThat(desk.run("k", TAP).replayed()).isFalse();
  }

  @Test
  void anUnknownKeyIsNeverSentAgainAndIsSettledWhenProofComes() {
    desk.losesReplies = true;
    assertThat(desk.fail("k", TAP).dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(desk.entry("k").state()).isEqualTo(State.UNKNOWN);
    assertRow(desk.fail("k", TAP), Row.LEDGER_UNSETTLED);
    desk.logged.addAll(desk.sent);
    assertRow(desk.fail("k", TAP), Row.LOG_COMPLETED);
    assertThat(desk.entry("k").state()).isEqualTo(State.YES);
    assertThat(desk.sent).hasSize(1);
  }

  @Test
  void aResumeWaitsForALateArrivalOnlyUntilTheSendersDeadline() throws IOException {
    desk.die("k", TAP);
    desk.journal.clear();
    long until = desk.entry("k").intent().until();
    desk.millis = until - 10_000;
    assertRow(desk.fail("k", TAP), Row.LEDGER_UNSETTLED);
    assertThat(desk.millis).isBetween(until, until + 1_000);
  }

  @Test
  void anotherRunnersJournalIsNotAsked() throws IOException {
    desk.die("k", TAP);
    desk.runnerId = "second";
    Failure failure = desk.fail("k", TAP);
    assertRow(failure, Row.LEDGER_UNSETTLED);
    assertThat(failure.details().attempts()).isEmpty();
  }

  @Test
  void aRefusalOfALaterStepDoesNotSettleAnEarlierDoubt() throws IOException {
    Plan.Steps stubborn =
        call -> {
          catchThrowable(() -> call.send(TAP));
          call.finish(OTHER_TAP);
        };
    desk.replies.addAll(List.of(error("XCTEST_RECORDED_FAILURE"), error("ELEMENT_NOT_FOUND")));
    desk.dieDuring(
        "k",
        () ->
            desk.calls()
                .withKey("k")
                .run((Operation.Mutation) context -> Plan.of("two", List.of(), stubborn)));
    assertRow(failure(() -> settle("k")), Row.LEDGER_UNSETTLED);
  }

  @Test
  void aDoubtThatTheCallSwallowedKeepsTheKeyUnknown() {
    desk.replies.add(error("XCTEST_RECORDED_FAILURE"));
    Plan plan = Plan.of("lax", List.of(), call -> catchThrowable(() -> call.finish(TAP)));
    assertThat(desk.calls().withKey("k").run((Operation.Mutation) context -> plan).dispatched())
        .isEqualTo(Dispatched.UNKNOWN);
    assertThat(desk.entry("k").state()).isEqualTo(State.UNKNOWN);
  }

  @Test
  void aRetainedReplyThatAsksForARestartMarksTheSession() throws IOException {
    desk.replies.add("{\"ok\":true,\"data\":{\"runnerFatal\":true}}");
    desk.die("k", TAP);
    desk.health().restore(Health.State.NEW);
    desk.run("k", TAP);
    assertThat(desk.health().state().marked()).isTrue();
  }

  @Test
  void aBusyDeviceNeitherSettlesAnOpenKeyNorSaysNo() throws IOException {
    desk.die("one", TAP);
    desk.die("two", TAP, OTHER_TAP);
    desk.onClaim =
        () -> {
          throw Failure.of(Row.SESSION_BUSY, "Busy.");
        };
    assertRow(desk.fail("one", TAP), Row.LEDGER_UNSETTLED);
    assertRow(desk.fail("two", TAP, OTHER_TAP), Row.LEDGER_PERFORMED);
    desk.onClaim = () -> {};
    assertThat(desk.run("one", TAP).replayed()).isTrue();
    assertThat(desk.run("two", TAP, OTHER_TAP).replayed()).isTrue();
  }

  @Test
  void aDifferentCallAppOrSimulatorGetsTheVerdictOfTheKey() {
    Plan plan = Plan.of("tap", List.of("Pay"), call -> call.finish(TAP));
    desk.calls().withKey("k").run((Operation.Mutation) context -> plan);
    assertRow(desk.fail("k", OTHER_TAP), Row.LEDGER_KEY_REUSED);
    assertRow(
        failure(
            () ->
                desk.calls()
                    .withApp("other")
                    .withKey("k")
                    .run((Operation.Mutation) context -> plan)),
        Row.LEDGER_KEY_REUSED);
    desk.identity = "another";
    Failure failure =
        failure(() -> desk.calls().withKey("k").run((Operation.Mutation) context -> plan));
    assertThat(failure.dispatched()).isEqualTo(Dispatched.YES);
    assertThat(failure.what())
        .contains("Key \"k\" was used for tap at 2027-01-15T08:00:00Z, and it succeeded.");
    assertThat(desk.sent).hasSize(1);
  }

  @Test
  void aDifferentCallSettlesAnOpenKeyBeforeItSpeaksForIt() throws IOException {
    desk.die("paid", TAP);
    desk.losesReplies = true;
    desk.fail("lost", TAP);

    assertRow(desk.fail("paid", OTHER_TAP), Row.LEDGER_KEY_REUSED);
    assertThat(desk.entry("paid").state()).isEqualTo(State.SUCCEEDED);
    assertThat(desk.fail("lost", OTHER_TAP).dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(desk.sent).hasSize(2);
  }

  @Test
  void aKeyThatPerformedNothingTakesACorrectedCall() {
    desk.replies.add(error("ELEMENT_NOT_FOUND"));
    desk.fail("k", TAP);

    assertThat(desk.run("k", OTHER_TAP).replayed()).isFalse();
    assertThat(desk.run("k", OTHER_TAP).replayed()).isTrue();
    assertRow(desk.fail("k", TAP), Row.LEDGER_KEY_REUSED);
    assertThat(desk.sent).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"1, true", "2, true", "2, false"})
  void anInterruptedCallThatTheJournalShowsToHaveSucceededReplaysAsASuccess(
      int steps, boolean logged) {
    Request[] call = Collections.nCopies(steps, TAP).toArray(Request[]::new);
    desk.onSend =
        () -> {
          if (desk.sent.size() == steps) {
            desk.losesReplies = true;
            desk.logged.addAll(logged ? desk.sent : List.of());
            Thread.currentThread().interrupt();
          }
        };
    assertThat(desk.fail("k", call).dispatched()).isEqualTo(Dispatched.YES);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(desk.fail("k", call).details().replayed()).as("without the journal").isTrue();

    desk.journal.put(desk.sent.get(steps - 1), OK);

    Receipt receipt = desk.run("k", call);
    assertThat(List.of(receipt.replayed(), receipt.steps())).isEqualTo(List.of(true, steps));
    assertThat(desk.sent).hasSize(steps);
  }

  @Test
  void aStepThatTheRunnerHasFinishedWithIsNotSaidToLandStill() throws IOException {
    desk.replies.addAll(Collections.nCopies(2, error("XCTEST_RECORDED_FAILURE")));
    desk.die("died", TAP);
    assertRow(desk.fail("died", TAP), Row.LEDGER_UNSETTLED_ENDED);
    desk.fail("came back", TAP);
    desk.journal.clear();

    for (String key : List.of("died", "came back")) {
      assertRow(desk.fail(key, TAP), Row.LEDGER_UNSETTLED_ENDED);
      assertThat(badInput(key).getMessage()).doesNotContain("may still land");
    }
  }

  @Test
  void evenBadInputSpeaksForEveryUseOfTheKey() throws IOException {
    desk.die("open", TAP);
    desk.run("done", TAP);
    desk.replies.add(error("RUNNER_BUSY"));
    desk.fail("refused", TAP);
    assertRow(badInput("open"), Row.LEDGER_UNSETTLED);
    assertRow(badInput("done"), Row.LEDGER_PERFORMED);
    assertRow(badInput("refused"), Row.BAD_INPUT);
    assertRow(badInput("new"), Row.BAD_INPUT);
    assertThat(desk.ledger.peek("new")).isEmpty();
  }

  @Test
  void aFailureFromOutsideTheCallIsCoveredToo() throws IOException {
    desk.die("open", TAP);
    desk.run("damaged", TAP);
    Files.writeString(desk.ledger.path("damaged"), "junk\n");
    Failure no = Failure.badInput("Bad.");
    Failure yes = Failure.of(Row.LOG_COMPLETED, "Done.");
    assertRow(desk.ledger.cover("open", no), Row.LEDGER_UNSETTLED);
    assertRow(desk.ledger.cover("damaged", no), Row.LEDGER_UNREADABLE);
    assertThat(desk.ledger.cover("new", no)).isSameAs(no);
    assertThat(desk.ledger.cover("open", yes)).isSameAs(yes);
  }

  @Test
  void aKeyThatAnotherCallHoldsIsUnknown() {
    Slot held = desk.ledger.hold("k", desk.deadline());
    try (held) {
      assertRow(desk.fail("k", TAP), Row.LEDGER_KEY_IN_USE);
      Thread.currentThread().interrupt();
      Failure interrupted = desk.fail("k", TAP);
      assertThat(Thread.interrupted()).isTrue();
      assertRow(interrupted, Row.LEDGER_KEY_IN_USE);
      assertThat(desk.sent).isEmpty();
      assertThat(desk.run("other", TAP).steps()).isEqualTo(1);
    }
    assertThat(desk.run("k", TAP).replayed()).isFalse();
  }

  @Test
  void typedTextEntersOnlyAsAnHmacWhoseSecretIsPrivate() throws IOException {
    Request type = new Requests("app").type(Typing.of("hunter2"));
    String echo =
        "{\"ok\":true,\"data\":{\"verification\":\"%s\",\"after\":\"hunter2\",\"message\":\"hunter2\"}}";
    desk.replies.addAll(
        List.of(
            echo.formatted("confirmed"),
            echo.formatted("unconfirmed"),
            error("X").replace("\"m\"", "\"hunter2\"")));
    desk.run("typed", type);
    desk.fail("unconfirmed", type);
    desk.fail("failed", type);
    String secret = Files.readString(desk.ledger.secretFile()).strip();
    try (Stream<Path> files = Files.walk(desk.ledger.folder())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file)).doesNotContain("hunter2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .isEqualTo("rw-------");
      }
    }
    assertThat(Files.readString(desk.ledger.path("typed"))).doesNotContain(secret);
    Desk elsewhere = new Desk(home.resolve("elsewhere"));
    elsewhere.run("typed", type);
    assertThat(elsewhere.entry("typed").fingerprint().hmac())
        .isNotEqualTo(desk.entry("typed").fingerprint().hmac());
    assertRow(
        desk.fail("typed", new Requests("app").type(Typing.of("hunter3"))), Row.LEDGER_KEY_REUSED);
  }

  @Test
  void aCallWithoutAKeyTouchesNoFile() {
    desk.calls().run((Operation.Mutation) context -> Plan.of(List.of(TAP)));
    assertThat(desk.sent).hasSize(1);
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void aKeyIsAnyShortPrintableText() {
    for (String key : List.of("../a b/$(id)", "訂單-17", "k".repeat(512))) {
      desk.run(key, TAP);
      assertThat(desk.entry(key).key()).isEqualTo(key);
    }
    for (String key : List.of("", "a\nb", "k".repeat(513))) {
      assertThat(desk.fail(key, TAP).isBadInput()).isTrue();
    }
  }
}
