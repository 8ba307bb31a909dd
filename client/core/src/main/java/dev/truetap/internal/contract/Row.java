package dev.truetap.internal.contract;

import dev.truetap.Dispatched;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names a row of the disclosure contract. What the row says is read only when an error needs it.
 */
public record Row(String id) {
  public static final Row BAD_INPUT = new Row("client.bad-input");
  public static final Row NO_TARGET = new Row("client.no-target");
  public static final Row CLOSED = new Row("client.closed");
  public static final Row DEADLINE_BEFORE_SEND = new Row("client.deadline-before-send");
  public static final Row INTERRUPTED_BEFORE_SEND = new Row("client.interrupted-before-send");
  public static final Row INTERRUPTED_AFTER_WRITE = new Row("client.interrupted-after-write");
  public static final Row INTERNAL_ERROR_BEFORE_SEND = new Row("client.internal-error-before-send");
  public static final Row INTERNAL_ERROR_AFTER_WRITE = new Row("client.internal-error-after-write");
  public static final Row CANCELLED_CALL_UNREPORTED = new Row("client.cancelled-call-unreported");
  public static final Row OUTPUT_LOST_NO_CHANGE = new Row("client.output-lost-no-change");
  public static final Row OUTPUT_LOST_PERFORMED = new Row("client.output-lost-performed");
  public static final Row OUTPUT_LOST_REPORT = new Row("client.output-lost-report");
  public static final Row EARLIER_STEP_PERFORMED = new Row("call.earlier-step-performed");
  public static final Row EARLIER_STEP_UNKNOWN = new Row("call.earlier-step-unknown");
  public static final Row SESSION_BUSY = new Row("session.busy");
  public static final Row SESSION_UNKNOWN_TO_SERVER = new Row("session.unknown-to-server");
  public static final Row SESSION_FILE_UNREADABLE = new Row("session.file-unreadable");
  public static final Row SESSION_RECYCLE_BUDGET_SPENT = new Row("session.recycle-budget-spent");
  public static final Row SESSION_CRASH_LOOP = new Row("session.crash-loop");
  public static final Row SESSION_STOP_FAILED = new Row("session.stop-failed");
  public static final Row SESSION_START_FAILED =
      new Row("ios-runner.pre-send.session-start-failed");
  public static final Row RESTART_FAILED = new Row("ios-runner.pre-send.restart-failed");
  public static final Row CONNECT_REFUSED_BEFORE_WRITE =
      new Row("ios-runner.pre-send.connect-refused-before-write");
  public static final Row READINESS_PREFLIGHT_AFTER_RESTART =
      new Row("ios-runner.pre-send.readiness-preflight-after-restart");
  public static final Row WRITTEN_THEN_LOST = new Row("ios-runner.transport.written-then-lost");
  public static final Row READ_ONLY_WRITTEN_THEN_LOST =
      new Row("ios-runner.transport.read-only-written-then-lost");
  public static final Row READ_ONLY_REPLY_TOO_LARGE =
      new Row("ios-runner.transport.read-only-reply-too-large");
  public static final Row REPLAY_FAILED_AFTER_UNWRITTEN_FIRST_ATTEMPT =
      new Row("ios-runner.transport.replay-failed-after-unwritten-first-attempt");
  public static final Row STATUS_FAILED = new Row("ios-runner.status.failed");
  public static final Row STATUS_FAILED_ENDED = new Row("ios-runner.status.failed-ended");
  public static final Row STATUS_FAILED_RUNNER_BUSY =
      new Row("ios-runner.status.failed-RUNNER_BUSY");
  public static final Row STATUS_COMPLETED_WITHOUT_RETAINED_REPLY =
      new Row("ios-runner.status.completed-without-retained-reply");
  public static final Row STATUS_SEQUENCE_COMPLETED_WITHOUT_RETAINED_REPLY =
      new Row("ios-runner.status.sequence-completed-without-retained-reply");
  public static final Row STATUS_READ_ONLY_COMPLETED_WITHOUT_RETAINED_REPLY =
      new Row("ios-runner.status.read-only-completed-without-retained-reply");
  public static final Row STATUS_ACCEPTED = new Row("ios-runner.status.accepted");
  public static final Row STATUS_STARTED = new Row("ios-runner.status.started");
  public static final Row STATUS_NOT_ACCEPTED = new Row("ios-runner.status.notAccepted");
  public static final Row STATUS_PROBE_FAILED = new Row("ios-runner.status.probe-failed");
  public static final Row STATUS_UNAVAILABLE = new Row("ios-runner.status.unavailable");
  public static final Row FENCED = new Row("ios-runner.fence.closed");
  public static final Row FENCED_WITHOUT_WITNESS = new Row("ios-runner.fence.no-witness");
  public static final Row LOG_MUTED_ISSUE = new Row("ios-runner.log.muted-issue");
  public static final Row KEYBOARD_STILL_SHOWING = new Row("keyboard.still-showing");
  public static final Row LOG_COMPLETED = new Row("ios-runner.log.completed");
  public static final Row SERIES_INVALID_STEP_BEFORE_SEND =
      new Row("ios-runner.series.invalid-step-before-send");
  public static final Row SERIES_LATER_CHUNK_REFUSED =
      new Row("ios-runner.series.later-chunk-refused");
  public static final Row SERIES_FAILED_MIDWAY = new Row("ios-runner.series.failed-midway");
  public static final Row SERIES_FAILED_AT_FIRST_STEP =
      new Row("ios-runner.series.failed-at-first-step");
  public static final Row REPLY_UNLISTED_CODE = new Row("ios-runner.reply.unlisted-code");
  public static final Row REPLY_READ_ONLY_FAILED = new Row("ios-runner.reply.read-only-failed");
  public static final Row REPLY_UNUSABLE_DATA = new Row("ios-runner.reply.unusable-data");
  public static final Row REPLY_READ_ONLY_UNUSABLE_DATA =
      new Row("ios-runner.reply.read-only-unusable-data");
  public static final Row REPLY_TEXT_UNCONFIRMED = new Row("ios-runner.reply.text-unconfirmed");
  public static final Row SIMCTL_UNAVAILABLE = new Row("simctl.unavailable");
  public static final Row SIMCTL_REFUSED = new Row("simctl.refused");
  public static final Row SIMCTL_READ_FAILED = new Row("simctl.read-failed");
  public static final Row SIMCTL_APP_NOT_INSTALLED = new Row("simctl.app-not-installed");
  public static final Row SIMCTL_RECORDER_BUSY = new Row("simctl.recorder-busy");
  public static final Row SIMCTL_FAILED = new Row("simctl.failed");
  public static final Row SIMCTL_TIMED_OUT = new Row("simctl.timed-out");
  public static final Row PROGRAM_NOT_STARTED = new Row("program.not-started");
  public static final Row PROGRAM_FAILED = new Row("program.failed");
  public static final Row PROGRAM_UNDECIDED = new Row("program.undecided");
  public static final Row PROGRAM_CUT_SHORT = new Row("program.cut-short");
  public static final Row LEDGER_KEY_REUSED = new Row("ledger.key-reused");
  public static final Row LEDGER_KEY_IN_USE = new Row("ledger.key-in-use");
  public static final Row LEDGER_UNSETTLED = new Row("ledger.unsettled");
  public static final Row LEDGER_UNSETTLED_ENDED = new Row("ledger.unsettled-ended");
  public static final Row LEDGER_CHILD_RUNNING = new Row("ledger.child-running");
  public static final Row LEDGER_CHILD_ENDED = new Row("ledger.child-ended");
  public static final Row LEDGER_UNREADABLE = new Row("ledger.unreadable");
  public static final Row LEDGER_RUN_UNREADABLE = new Row("ledger.run-unreadable");
  public static final Row LEDGER_UNWRITABLE = new Row("ledger.unwritable");
  public static final Row LEDGER_PERFORMED = new Row("ledger.performed");
  public static final Row ELEMENT_NOT_FOUND = new Row("element.not-found");
  public static final Row ELEMENT_SCROLLED_IN_VAIN = new Row("element.scrolled-in-vain");
  public static final Row ELEMENT_AMBIGUOUS = new Row("element.ambiguous");
  public static final Row ELEMENT_DISABLED = new Row("element.disabled");
  public static final Row ELEMENT_OFFSCREEN = new Row("element.offscreen");
  public static final Row ELEMENT_COVERED = new Row("element.covered");
  public static final Row ELEMENT_APP_HIDDEN = new Row("element.app-hidden");
  public static final Row GRID_UNREACHABLE = new Row("grid.unreachable");
  public static final Row GRID_NOT_PERFORMED = new Row("grid.not-performed");
  public static final Row GRID_HOP_LOST = new Row("grid.hop-lost");
  public static final Row ELEMENT_WRONG_CONTROL = new Row("element.wrong-control");
  public static final Row ELEMENT_NOT_A_FIELD = new Row("element.not-a-field");
  public static final Row ELEMENT_MOVING = new Row("element.moving");
  public static final Row ELEMENT_REFS_UNUSABLE = new Row("element.refs-unusable");
  public static final Row ELEMENT_STALE_REF = new Row("element.stale-ref");
  public static final Row ELEMENT_SNAPSHOT_TRUNCATED = new Row("element.snapshot-truncated");
  public static final Row ELEMENT_EXPECTATION_FAILED = new Row("element.expectation-failed");

  /** The row for a runner's error code, if the contract has one. */
  public static Optional<Row> forReplyCode(@Nullable String code) {
    Row row = new Row("ios-runner.reply." + code);
    // A code must be the row's own, or "unusable-data" would pass for proof.
    return Contract.find(row).filter(terms -> terms.code().equals(code)).map(terms -> row);
  }

  /** What the contract says for this row. */
  public Contract.Terms terms() {
    return Contract.find(this).orElseThrow(() -> new IllegalStateException("No row " + id));
  }

  /** Whether the row is an {@code unknown} that is over. The schema makes each hint say which. */
  public boolean cannotLand() {
    return terms().hint().contains("cannot land");
  }

  /** The only source of an error's {@code dispatched}. */
  public Dispatched dispatched() {
    return terms().dispatched();
  }
}
