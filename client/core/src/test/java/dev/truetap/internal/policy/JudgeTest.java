package dev.truetap.internal.policy;

import static dev.truetap.internal.policy.Story.READ;
import static dev.truetap.internal.policy.Story.SEQUENCE;
import static dev.truetap.internal.policy.Story.TAP;
import static dev.truetap.internal.policy.Story.error;
import static dev.truetap.internal.policy.Story.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The classifiers: of HTTP responses, of replies, of the journal and of simctl's ends. */
class JudgeTest {
  private static final Row SUCCESS = new Row("success");

  private static Row row(Request request, Outcome reply, boolean fromJournal) {
    Decision.Verdict verdict = Judge.of(request, ((Outcome.Replied) reply).envelope(), fromJournal);
    return verdict instanceof Decision.Fail fail
        ? fail.row()
        : verdict instanceof Decision.Succeed ? SUCCESS : null;
  }

  private static Optional<Journal> journal(Outcome status) {
    return Optional.ofNullable(
        Observation.Tried.of(
                Observation.Purpose.STATUS, Attempt.Route.DIRECT, status, Duration.ZERO)
            .journal());
  }

  private static Row simctl(int status, String stderr) {
    return SimctlJudge.of(status, stderr).orElse(SUCCESS);
  }

  @Test
  void aRecorderThatIsTakenHasARowOfItsOwn() {
    assertThat(simctl(16, "An error was encountered\nHost recording is already in progress"))
        .isEqualTo(Row.SIMCTL_RECORDER_BUSY);
  }

  @Test
  void anOnlookerGetsTheWordOfTheReplysRow() {
    assertThat(
            Stream.of(Story.OK, Story.error("RUNNER_BUSY"), Story.error("XCTEST_RECORDED_FAILURE")))
        .map(outcome -> Judge.dispatched(Story.TAP, ((Outcome.Replied) outcome).envelope()))
        .containsExactly(Dispatched.YES, Dispatched.NO, Dispatched.UNKNOWN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INVALID_ARGS",
        "UNAUTHORIZED",
        "RUNNER_BUSY",
        "RUNNER_WEDGED",
        "APP_NOT_RUNNING",
        "ELEMENT_NOT_FOUND",
        "ELEMENT_OFFSCREEN",
        "AMBIGUOUS_MATCH",
        "ALERT_NOT_FOUND",
        "ALERT_BUTTON_NOT_FOUND",
        "NO_TEXT_INPUT_AT_POINT",
        "TEXT_INPUT_PROBE_UNAVAILABLE",
        "SCROLL_KEYBOARD_OCCLUDES_SURFACE"
      })
  void aRefusalBeforeTheActionIsNoFromTheJournalToo(String code) {
    assertThat(row(TAP, error(code), false)).isEqualTo(new Row("ios-runner.reply." + code));
    assertThat(row(TAP, error(code), false).dispatched()).isEqualTo(Dispatched.NO);
    assertThat(row(TAP, error(code), true).dispatched()).isEqualTo(Dispatched.NO);
    assertThat(row(TAP, error(code), true).terms().code()).isEqualTo(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MAIN_THREAD_TIMEOUT",
        "XCTEST_RECORDED_FAILURE",
        "APP_SCREEN_UNRESOLVED",
        "NEW_CODE",
        "",
        "runner_busy",
        "unusable-data",
        "read-only-failed"
      })
  void anyOtherCodeProvesNothingAboutAMutation(String code) {
    assertThat(row(TAP, error(code), false).dispatched()).isEqualTo(Dispatched.UNKNOWN);
    assertThat(row(TAP, error(code), true))
        .isEqualTo(
            row(TAP, error(code), false).cannotLand()
                ? Row.STATUS_FAILED_ENDED
                : Row.STATUS_FAILED);
    assertThat(row(READ, error(code), false)).isEqualTo(Row.REPLY_READ_ONLY_FAILED);
  }

  @Test
  void anErrorTakesTheRowOfItsCodeIfThereIsOne() {
    assertThat(row(TAP, error("MAIN_THREAD_TIMEOUT"), false).id()).endsWith(".MAIN_THREAD_TIMEOUT");
    assertThat(row(TAP, error("NEW_CODE"), false)).isEqualTo(Row.REPLY_UNLISTED_CODE);
  }

  @Test
  void aSequenceIsJudgedByItsCountOfSteps() {
    assertThat(row(SEQUENCE, ok("{\"completedSteps\":2}"), false)).isEqualTo(SUCCESS);
    for (String some :
        List.of("{\"completedSteps\":1}", "{\"completedSteps\":2,\"failedStepIndex\":2}")) {
      assertThat(row(SEQUENCE, ok(some), false)).isEqualTo(Row.SERIES_FAILED_MIDWAY);
    }
    for (String none :
        List.of("{\"completedSteps\":0}", "{\"completedSteps\":\"2\"}", "{}", "[]")) {
      assertThat(row(SEQUENCE, ok(none), false)).isEqualTo(Row.SERIES_FAILED_AT_FIRST_STEP);
    }
  }

  @Test
  void anOkReplyCanStillBeAFailure() {
    Request type = new Requests("app").type(Typing.of("x"));
    Outcome unconfirmed = ok("{\"verification\":\"unconfirmed\"}");
    assertThat(row(type, unconfirmed, false)).isEqualTo(Row.REPLY_TEXT_UNCONFIRMED);
    assertThat(row(type, ok("{}"), false)).isEqualTo(SUCCESS);
    assertThat(row(TAP, unconfirmed, false)).isEqualTo(SUCCESS);
    assertThat(row(TAP, ok("7"), false)).isEqualTo(Row.REPLY_UNUSABLE_DATA);
    assertThat(row(READ, ok("7"), false)).isEqualTo(Row.REPLY_READ_ONLY_UNUSABLE_DATA);
  }

  @Test
  void onlyAWholeEnvelopeWithTheRunnersHeaderIsAReply() {
    byte[] envelope = "{\"ok\":true}".getBytes(UTF_8);
    assertThat(Outcome.ofResponse(500, true, envelope).ending()).isEqualTo(Attempt.Ending.REPLIED);
    assertThat(Outcome.ofResponse(200, false, envelope).ending()).isEqualTo(Attempt.Ending.LOST);
    for (String body : List.of("", "{}", "{\"ok\":tr", "{\"ok\":false}", "<html>")) {
      assertThat(Outcome.ofResponse(200, true, body.getBytes(UTF_8)).error()).contains("HTTP 200");
    }
    assertThat(((Outcome.Lost) ok("[".repeat(200))).loss()).isEqualTo(Outcome.Loss.TOO_LARGE);
    assertThat(Story.REFUSED.ending()).isEqualTo(Attempt.Ending.NOT_WRITTEN);
    assertThat(Story.OK.error()).isNull();
  }

  @Test
  void neitherARefusalNorSilenceCountsAsAnOkAnswer() {
    assertThat(Story.OK.isOk()).isTrue();
    assertThat(error("UNAUTHORIZED").isOk()).isFalse();
    assertThat(Story.REFUSED.isOk()).isFalse();
  }

  @Test
  void theJournalIsBelievedOnlyWhereItIsConsistent() {
    assertThat(journal(Story.journal("paused"))).isEmpty();
    assertThat(journal(Story.retained("{}")).orElseThrow().reply()).isInstanceOf(Envelope.Ok.class);
    Map<String, String> stateByReply =
        Map.of(
            "{\"ok\":true}", "started",
            "{\"ok\":tr", "completed",
            "{\"ok\":false,\"error\":{\"code\":\"RUNNER_BUSY\"}}", "completed");
    stateByReply.forEach(
        (reply, state) -> {
          ObjectNode data =
              Json.object().put("lifecycleState", state).put("lifecycleResponseJson", reply);
          assertThat(journal(ok(data.toString())).orElseThrow().reply()).isNull();
        });
  }

  @Test
  void simctlIsNoOnlyIfItNeverReachedTheSimulator() {
    assertThat(simctl(0, "Invalid device: x")).isEqualTo(SUCCESS);
    assertThat(simctl(148, "Invalid device: x")).isEqualTo(Row.SIMCTL_REFUSED);
    assertThat(simctl(149, "An error:\nUnable to lookup in current state: Shutdown"))
        .isEqualTo(Row.SIMCTL_REFUSED);
    assertThat(simctl(1, "Failed to open a:Invalid device: x")).isEqualTo(Row.SIMCTL_FAILED);
  }
}
