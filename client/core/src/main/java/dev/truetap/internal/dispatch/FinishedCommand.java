package dev.truetap.internal.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Facts;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.policy.Decision;
import dev.truetap.internal.policy.Evidence;
import dev.truetap.internal.policy.Judge;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command that has reached its verdict, and the words for it if it failed. */
record FinishedCommand(
    Request request,
    String commandId,
    Decision.Verdict verdict,
    Evidence evidence,
    @Nullable Path log) {
  private static final int MAX_MESSAGE = 500;
  private static final List<String> FATAL_CODES =
      List.of("RUNNER_WEDGED", "XCTEST_RECORDED_FAILURE", "IOS_AX_SNAPSHOT_FAILED");

  /** The reply that the verdict rests on. */
  Optional<Envelope> reply() {
    return verdict instanceof Decision.Succeed succeed
        ? Optional.of(succeed.reply())
        : Optional.ofNullable(((Decision.Fail) verdict).reply());
  }

  /** Whether the runner has asked to be restarted, or is about to be ended by XCTest. */
  boolean spoilsRunner() {
    Envelope reply = reply().orElse(null);
    return reply instanceof Envelope.Ok ok
        ? ok.data().path("runnerFatal").asBoolean()
        : reply instanceof Envelope.Refusal refusal && FATAL_CODES.stream().anyMatch(refusal::is);
  }

  /** How many steps of a mutation are proven performed. */
  int performed() {
    if (verdict instanceof Decision.Fail fail && fail.row().dispatched() != Dispatched.YES) {
      return 0;
    }
    return request.traits().sequence() && reply().orElse(null) instanceof Envelope.Ok ok
        ? Judge.completedSteps(ok.data())
        : 1;
  }

  /** For a command that succeeded after a send went unanswered, how its outcome became known. */
  Optional<String> recovery() {
    String how =
        evidence.journal().isPresent()
            ? "Then the runner's journal gave its outcome, so it was not sent again."
            : "A later request was answered.";
    return evidence
        .transportError()
        .map(error -> request.command() + " met a failure on the way (" + error + "). " + how);
  }

  Failure failure(Decision.Fail fail) {
    Optional<Observation.Restarted> restart = evidence.restart();
    StartResult start = restart.map(Observation.Restarted::result).orElse(null);
    Facts facts =
        new Facts()
            .command(request.command(), commandId)
            .restart(
                restart.map(Observation.Restarted::reason).orElse(null),
                recovery(start),
                start instanceof StartResult.Ready)
            .transportError(evidence.transportError().orElse(null))
            .log(
                start instanceof StartResult.Failed failed && failed.log() != null
                    ? failed.log()
                    : log);
    String code =
        fail.reply() instanceof Envelope.Refusal refusal && refusal.code() != null
            ? Printable.of(refusal.code(), 80)
            : null;
    String outcome =
        evidence.interrupted() && fail.row().equals(Row.LOG_COMPLETED)
            ? " was performed, as the runner's log shows. The wait for its reply was interrupted."
            : " failed: " + cause(fail, code);
    return Failure.of(fail.row(), code, request.command() + outcome + aftermath(start), facts);
  }

  private @Nullable String recovery(@Nullable StartResult start) {
    if (start instanceof StartResult.Ready) {
      return evidence.resent() ? "runner_restarted_and_resent" : "runner_restarted_without_resend";
    }
    return start == null ? null : "runner_restart_failed";
  }

  private String cause(Decision.Fail fail, @Nullable String code) {
    if (fail.reply() instanceof Envelope.Refusal refusal) {
      String said =
          request.traits().carriesText()
              ? "its message is withheld, as it can echo the text"
              : Printable.of(refusal.message(), MAX_MESSAGE);
      return "the runner answered " + requireNonNullElse(code, "with no code") + " (" + said + ").";
    }
    if (fail.reply() instanceof Envelope.Ok ok) {
      return flaw(fail.row(), ok);
    }
    if (fail.row().equals(Row.LOG_MUTED_ISSUE)) {
      return "the runner said ok, but its log shows that XCTest could not read the app meanwhile.";
    }
    String error = evidence.transportError().map(text -> " (" + text + ")").orElse("");
    if (evidence.interrupted()) {
      return "the call was interrupted.";
    }
    if (evidence.awaitingReply()) {
      return "its reply was lost" + error + ", and " + proof(fail.row()) + ".";
    }
    if (!error.isEmpty()) {
      return "the runner could not be reached" + error + ".";
    }
    return fail.row().equals(Row.DEADLINE_BEFORE_SEND)
        ? "too little of the deadline was left to send it."
        : "the runner needs a restart.";
  }

  private String flaw(Row row, Envelope.Ok ok) {
    if (request.traits().sequence()) {
      return "the runner completed "
          + Judge.completedSteps(ok.data())
          + " of its "
          + request.steps()
          + " steps.";
    }
    return row.equals(Row.REPLY_TEXT_UNCONFIRMED)
        ? "the runner typed, but could not confirm the text in the field."
        : "the runner answered ok, with data that cannot be used.";
  }

  private String proof(Row row) {
    if (row.equals(Row.LOG_COMPLETED)) {
      return "the runner's log shows that it completed";
    }
    if (row.equals(Row.FENCED)) {
      return "the runner has confirmed that it did not run the command and never will";
    }
    if (row.equals(Row.FENCED_WITHOUT_WITNESS)) {
      return "the runner will not run it from now on, but may have restarted or forgotten it";
    }
    return evidence
        .journal()
        .map(journal -> "the runner's journal last said " + WireNames.camel(journal.state()))
        .orElse("the runner's journal gave no answer");
  }

  private static String aftermath(@Nullable StartResult start) {
    if (start instanceof StartResult.Failed failed) {
      return " The restart failed: " + failed.why();
    }
    if (start instanceof StartResult.Paused) {
      return " The runner keeps crashing, so it was not restarted.";
    }
    return start == null ? "" : " The runner was restarted.";
  }
}
