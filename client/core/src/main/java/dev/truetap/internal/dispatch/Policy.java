package dev.truetap.internal.dispatch;

import dev.truetap.Attempt;
import dev.truetap.CommandState;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Budget.Restarts;
import dev.truetap.internal.dispatch.Decision.Fail;
import dev.truetap.internal.transport.Outcome;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import dev.truetap.internal.wire.Request;
import java.time.Duration;
import java.util.Optional;

/**
 * Decides the next move for one command, and touches nothing.
 *
 * <p>Only {@link #deliver} can send a mutation, and it is reached only while no send may have
 * arrived: that is the whole of "never twice".
 */
public final class Policy {
  static final String CONNECT_FAILED = "runner_connect_failed_before_command_send";
  static final String PREFLIGHT_FAILED = "runner_readiness_preflight_failed_before_command_send";
  static final String REPLY_LOST = "runner_reply_lost";
  static final String MARKED = "runner_marked_for_restart";

  private static final int MAX_READ_SENDS = 5;

  /** With their pauses, these wait about a second for a line that lags. */
  private static final int MAX_LOG_READS_FOR_MUTED = 8;

  private final Request request;
  private final Evidence evidence;
  private final Budget budget;
  private final Pacing pacing;

  private Policy(Request request, Evidence evidence, Budget budget) {
    this.request = request;
    this.evidence = evidence;
    this.budget = budget;
    this.pacing = new Pacing(evidence, budget.time());
  }

  public static Decision decide(Request request, Evidence evidence, Budget budget) {
    Policy policy = new Policy(request, evidence, budget);
    return policy.unlessMuted(policy.decide());
  }

  /**
   * An ok is no proof of a touch that XCTest made, if the runner muted an issue meanwhile. The log
   * is read up to the command's last line, since any such issue comes before it.
   */
  private Decision unlessMuted(Decision decision) {
    boolean restsOnOk =
        decision instanceof Decision.Succeed succeed
            ? request.throughXctest() || succeed.reply().data().has("gestureFallback")
            : request.throughXctest()
                && decision instanceof Fail fail
                && fail.row().dispatched() == Dispatched.YES;
    if (!restsOnOk) {
      return decision;
    }
    if (evidence.logShowsMuted()) {
      return new Fail(Row.LOG_MUTED_ISSUE);
    }
    if (evidence.logReads() == 0) {
      return readLog();
    }
    boolean moreMayCome =
        !evidence.logShowsCompleted()
            && evidence.logIs(RunnerLog.Progress.GROWING)
            && evidence.logReads() < MAX_LOG_READS_FOR_MUTED
            && !evidence.interrupted();
    return moreMayCome ? pacing.log().orElse(decision) : decision;
  }

  private Decision decide() {
    Optional<Envelope> direct = evidence.reply();
    if (direct.isPresent()) {
      return judge(direct.get(), false);
    }
    if (!evidence.awaitingReply()) {
      return deliver();
    }
    Optional<Envelope> retained = evidence.journal().map(Journal::reply);
    if (retained.isPresent()) {
      return judge(retained.get(), true);
    }
    return request.traits().mutating() ? recoverMutation() : recoverRead();
  }

  private Decision judge(Envelope reply, boolean fromJournal) {
    Decision verdict = Judge.of(request, reply, fromJournal);
    boolean busy = reply instanceof Envelope.Refusal refusal && refusal.is("RUNNER_BUSY");
    if (!busy || request.traits().mutating()) {
      return verdict; // Whether to repeat a mutation is the caller's choice.
    }
    Decision again = resendRead(evidence.route(), verdict);
    return again instanceof Decision.Verdict ? again : waitWhileBusy().orElse(again);
  }

  /**
   * A busy runner refuses every command but a probe. When the time to wait is up, the command is
   * sent all the same, since only its refusal tells a busy runner from a wedged one.
   */
  private Optional<Decision> waitWhileBusy() {
    return evidence.busy() && budget.allowsWaiting() ? pacing.probeWhileBusy() : Optional.empty();
  }

  /** Nothing has been written, or the command only reads and its runner is being replaced. */
  private Decision deliver() {
    if (evidence.interrupted()) {
      return new Fail(Row.INTERRUPTED_BEFORE_SEND);
    }
    Optional<Observation.Restarted> restart = evidence.restart();
    if (restart.isPresent()) {
      return afterRestart(restart.get().result());
    }
    if (evidence.standing() == Evidence.Standing.MARKED && budget.restarts() != Restarts.NEVER) {
      return restartBeforeSend(MARKED);
    }
    Silence silence = evidence.silence();
    if (budget.restarts() != Restarts.NEVER && silence.connectShaped()) {
      return restartBeforeSend(evidence.lastSend().isPresent() ? CONNECT_FAILED : PREFLIGHT_FAILED);
    }
    if (silence.lasting()) {
      return new Fail(Row.CONNECT_REFUSED_BEFORE_WRITE);
    }
    // A route that has not just answered may swallow a mutation, and leave us an unknown.
    boolean routeAnswers =
        evidence
            .lastTried()
            .map(Observation.Tried::answered)
            .orElse(evidence.standing() == Evidence.Standing.WARM);
    Optional<Decision> attempt =
        request.traits().mutating() && !routeAnswers
            ? pacing.probe()
            : waitWhileBusy().or(() -> pacing.send(evidence.route()));
    return attempt.orElseGet(() -> new Fail(outOfTime(silence)));
  }

  private static Row outOfTime(Silence silence) {
    return silence.connectShaped() ? Row.CONNECT_REFUSED_BEFORE_WRITE : Row.DEADLINE_BEFORE_SEND;
  }

  private Decision restartBeforeSend(String reason) {
    return budget.restarts() == Restarts.AVAILABLE
        ? new Decision.Restart(reason)
        : new Fail(Row.SESSION_RECYCLE_BUDGET_SPENT);
  }

  /** A restart buys one send, whose verdict stands. */
  private Decision afterRestart(Session.Start result) {
    if (result instanceof Session.Start.Paused) {
      return new Fail(Row.SESSION_CRASH_LOOP);
    }
    if (!(result instanceof Session.Start.Ready ready)) {
      return new Fail(Row.RESTART_FAILED);
    }
    if (evidence.resent()) {
      return new Fail(Row.READINESS_PREFLIGHT_AFTER_RESTART);
    }
    return pacing.send(ready.route()).orElseGet(() -> new Fail(Row.DEADLINE_BEFORE_SEND));
  }

  /** A mutation may have arrived. It is never sent again; all that is left is to find proof. */
  private Decision recoverMutation() {
    if (journalSays(CommandState.COMPLETED)) {
      return new Fail(
          request.traits().sequence()
              ? Row.STATUS_SEQUENCE_COMPLETED_WITHOUT_RETAINED_REPLY
              : Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY);
    }
    if (evidence.interrupted()) {
      return unlessLogged(Row.INTERRUPTED_AFTER_WRITE);
    }
    if (evidence.routes().isEmpty()) {
      return unlessLogged(Row.STATUS_PROBE_FAILED);
    }
    if (restartEndedItsRunner()) {
      return unlessLogged(Row.WRITTEN_THEN_LOST);
    }
    return evidence.statusRefused() ? watchLog() : askJournal();
  }

  /** A restart erases the journal, so it comes last: at the deadline, or when hope is gone. */
  private Decision askJournal() {
    boolean forgotten = journalSays(CommandState.NOT_ACCEPTED);
    boolean silent = evidence.silence().connectShaped();
    if ((forgotten || silent) && evidence.just(Observation.Tried.class)) {
      // Evicted, or still on its way. A log line seen before this answer means evicted.
      return logProves() && !silent ? new Fail(Row.LOG_COMPLETED) : readLog();
    }
    boolean hopeless = silent ? silenceIsFinal() : forgotten && !budget.patient();
    return pacing
        .status()
        .filter(ask -> !hopeless)
        .orElseGet(
            () ->
                silent && mayRestart()
                    ? new Decision.Restart(REPLY_LOST)
                    : unlessLogged(silent ? unanswered() : undecided()));
  }

  /** A runner that is only stalled, or cut off for a while, may yet answer with proof. */
  private boolean silenceIsFinal() {
    Silence silence = evidence.silence();
    if (evidence.logIs(RunnerLog.Progress.ENDED)) {
      return true;
    }
    if (logProves()) {
      // The journal could only turn yes into success. That is worth quick failures, not timeouts.
      return silence.lasting() || evidence.lastTried().filter(Silence::timedOut).isPresent();
    }
    return silence.nobodyListens() && (mayRestart() || !budget.patient());
  }

  /** The runner will not say, but the command may still be running, and be logged. */
  private Decision watchLog() {
    boolean worthIt =
        !logProves() && budget.patient() && evidence.logIs(RunnerLog.Progress.GROWING);
    return pacing
        .log()
        .filter(look -> worthIt)
        .orElseGet(() -> unlessLogged(Row.STATUS_UNAVAILABLE));
  }

  /** A restart that was paused, or could not end the runner, leaves its journal to be asked. */
  private boolean restartEndedItsRunner() {
    return !evidence.resent()
        && evidence.restart().filter(restart -> restart.result().oldRunnerEnded()).isPresent();
  }

  private Decision recoverRead() {
    Row lost =
        journalSays(CommandState.COMPLETED)
            ? Row.STATUS_READ_ONLY_COMPLETED_WITHOUT_RETAINED_REPLY
            : Row.READ_ONLY_WRITTEN_THEN_LOST;
    Observation.Tried send = evidence.lastSend().orElseThrow();
    if (send.outcome() instanceof Outcome.Lost loss && loss.loss() == Outcome.Loss.TOO_LARGE) {
      return new Fail(Row.READ_ONLY_REPLY_TOO_LARGE);
    }
    if (evidence.interrupted() || (evidence.restart().isPresent() && !evidence.resent())) {
      return deliver();
    }
    Silence silence = evidence.silence();
    if (budget.restarts() == Restarts.NEVER ? silence.lasting() : silence.connectShaped()) {
      return mayRestart() ? new Decision.Restart(REPLY_LOST) : new Fail(lost);
    }
    if (journalSays(CommandState.COMPLETED)
        || journalSays(CommandState.NOT_ACCEPTED)
        || evidence.statusRefused()) {
      return resendRead(evidence.after(send.route()), new Fail(lost));
    }
    return pacing.status().orElseGet(() -> new Fail(lost));
  }

  private Decision resendRead(Attempt.Route route, Decision otherwise) {
    if (evidence.interrupted() || evidence.resent() || evidence.sends() >= MAX_READ_SENDS) {
      return otherwise;
    }
    return pacing.send(route).orElse(otherwise);
  }

  private boolean mayRestart() {
    return budget.restarts() == Restarts.AVAILABLE && evidence.restart().isEmpty();
  }

  /** The last word: the log is read once more, as late as possible, because its lines can lag. */
  private Decision unlessLogged(Row unknown) {
    if (logProves()) {
      return new Fail(Row.LOG_COMPLETED);
    }
    return evidence.just(Observation.LogRead.class) ? new Fail(unknown) : readLog();
  }

  private static Decision readLog() {
    return new Decision.ReadLog(Duration.ZERO);
  }

  /** A sequence is logged as ok even when its first step failed. */
  private boolean logProves() {
    return evidence.logShowsCompleted() && !request.traits().sequence();
  }

  private Row undecided() {
    if (journalSays(CommandState.ACCEPTED)) {
      return Row.STATUS_ACCEPTED;
    }
    if (journalSays(CommandState.STARTED)) {
      return Row.STATUS_STARTED;
    }
    return journalSays(CommandState.NOT_ACCEPTED) ? Row.STATUS_NOT_ACCEPTED : unanswered();
  }

  private Row unanswered() {
    return evidence.resent()
        ? Row.REPLAY_FAILED_AFTER_UNWRITTEN_FIRST_ATTEMPT
        : Row.STATUS_PROBE_FAILED;
  }

  private boolean journalSays(CommandState state) {
    return evidence.journal().filter(journal -> journal.state() == state).isPresent();
  }
}
