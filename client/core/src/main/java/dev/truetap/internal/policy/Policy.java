package dev.truetap.internal.policy;

import dev.truetap.Attempt;
import dev.truetap.CommandState;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.policy.Budget.Restarts;
import dev.truetap.internal.policy.Decision.Fail;
import dev.truetap.internal.policy.Observation.LogProgress;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import dev.truetap.internal.wire.Outcome;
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

  private static final int MAX_WITNESS_TRIES = 2;

  /** How long a reply that the journal holds may take to come by its own connection. */
  private static final Duration GRACE_FOR_REPLY = Duration.ofMillis(100);

  /** The same for a reply too large for the journal, and for a request that is slow to arrive. */
  private static final Duration GRACE_FOR_TRANSFER = Duration.ofMillis(1_500);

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
            && evidence.logIs(LogProgress.GROWING)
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
    Optional<Envelope> retained =
        evidence
            .journal()
            .map(Journal::reply)
            .or(() -> Optional.ofNullable(evidence.fence().replayed()));
    if (evidence.sendOverdue()) {
      return watchSend(retained.isPresent());
    }
    if (retained.isPresent()) {
      return judge(retained.get(), true);
    }
    return request.traits().mutating() ? recoverMutation() : recoverRead();
  }

  /** The send is overdue. It is hung up on only when its connection has nothing more to tell. */
  private Decision watchSend(boolean replyRetained) {
    if (evidence.interrupted()) {
      return new Decision.EndSend(Duration.ZERO);
    }
    if (replyRetained) {
      return new Decision.EndSend(GRACE_FOR_REPLY);
    }
    Decision waitItOut = new Decision.EndSend(budget.time());
    if (journalSays(CommandState.COMPLETED) || journalSays(CommandState.NOT_ACCEPTED)) {
      // The resend of a read may be slow for the same reason, so it gets all its time.
      boolean worthEnding =
          request.traits().mutating()
              ? journalSays(CommandState.COMPLETED) || mayFence()
              : evidence.sends() == 1 && !evidence.resent();
      if (worthEnding) {
        return new Decision.EndSend(GRACE_FOR_TRANSFER);
      }
    }
    return evidence.statusRefused() ? waitItOut : pacing.statusBesideSend().orElse(waitItOut);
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
            : waitWhileBusy().or(() -> sendWitnessed(evidence.route()));
    return attempt.orElseGet(() -> new Fail(outOfTime(silence)));
  }

  /** A witness is worth a try or two. Without one the command is sent all the same. */
  private Optional<Decision> sendWitnessed(Attempt.Route route) {
    boolean wanted =
        request.traits().mutating()
            && evidence.witness() == Witness.MISSING
            && evidence.witnessTries() < MAX_WITNESS_TRIES;
    return pacing.send(route).map(send -> wanted ? pacing.witness(route).orElse(send) : send);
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
  private Decision afterRestart(StartResult result) {
    if (result instanceof StartResult.Paused) {
      return new Fail(Row.SESSION_CRASH_LOOP);
    }
    if (!(result instanceof StartResult.Ready ready)) {
      return new Fail(Row.RESTART_FAILED);
    }
    if (evidence.resent()) {
      return new Fail(Row.READINESS_PREFLIGHT_AFTER_RESTART);
    }
    return sendWitnessed(ready.route()).orElseGet(() -> new Fail(Row.DEADLINE_BEFORE_SEND));
  }

  /** A mutation may have arrived. It is never sent again; all that is left is to find proof. */
  private Decision recoverMutation() {
    if (journalSays(CommandState.COMPLETED)) {
      return new Fail(
          request.traits().sequence()
              ? Row.STATUS_SEQUENCE_COMPLETED_WITHOUT_RETAINED_REPLY
              : Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY);
    }
    boolean closed = evidence.fence().state() == Fence.CLOSED;
    Witness witness = evidence.witness();
    if (closed && (witness == Witness.NOT_NEEDED || witness == Witness.CONFIRMED)) {
      return unlessLogged(Row.FENCED);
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
    if (closed) {
      return checkWitness();
    }
    if (evidence.statusRefused()) {
      return watchLog(Row.STATUS_UNAVAILABLE);
    }
    if (evidence.fence().state() == Fence.FINISHED && journalSays(CommandState.NOT_ACCEPTED)) {
      // Evicted. What finished may have been refused, or have been an earlier fence.
      return watchLog(Row.STATUS_NOT_ACCEPTED);
    }
    return (fenceIsDue() ? pacing.fence() : Optional.<Decision>empty()).orElseGet(this::askJournal);
  }

  /** The witness is asked for after the fence, or the runner could be replaced between the two. */
  private Decision checkWitness() {
    boolean hopeless = !budget.patient() && evidence.silence().nobodyListens();
    return pacing
        .witnessCheck()
        .filter(ask -> evidence.witness() == Witness.UNCHECKED && !hopeless)
        .orElseGet(() -> watchLog(Row.FENCED_WITHOUT_WITNESS));
  }

  /** Without a witness a fence could prove no {@code no}, and would only stop a late success. */
  private boolean mayFence() {
    return evidence.fence().state() == Fence.OPEN && evidence.witness() != Witness.MISSING;
  }

  /** One fence follows each sign that the id is free, and each round of questions that was lost. */
  private boolean fenceIsDue() {
    Observation.Tried last = evidence.lastTried().orElseThrow();
    if (!mayFence() || last.purpose() != Observation.Purpose.STATUS) {
      return false;
    }
    if (last.answered()) {
      // A busy runner would refuse the fence, which would close nothing.
      return journalSays(CommandState.NOT_ACCEPTED) && !last.busy();
    }
    // A fence is also answered with the command's own reply, so it is a second way to ask.
    Silence silence = evidence.silence();
    return silence.rounds() > 1 && silence.startsRound() && silence.unwritten() < silence.routes();
  }

  /** A restart erases the journal, so it comes last: at the deadline, or when hope is gone. */
  private Decision askJournal() {
    boolean forgotten = journalSays(CommandState.NOT_ACCEPTED);
    boolean silent = evidence.silence().connectShaped();
    if ((forgotten || silent) && evidence.justTried()) {
      // Evicted, or still on its way. A log line seen before this answer means evicted.
      return logProves() && !silent ? new Fail(Row.LOG_COMPLETED) : readLog();
    }
    boolean hopeless = silent ? silenceIsFinal() : forgotten && !budget.patient() && !mayFence();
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
    if (evidence.logIs(LogProgress.ENDED)) {
      return true;
    }
    if (logProves()) {
      // The journal could only turn yes into success. That is worth quick failures, not timeouts.
      return silence.lasting() || evidence.lastTried().filter(Silence::timedOut).isPresent();
    }
    return silence.nobodyListens() && (mayRestart() || !budget.patient());
  }

  /** The journal has no more to say, but a line about the command may still come to the log. */
  private Decision watchLog(Row unknown) {
    boolean worthIt = !logProves() && budget.patient() && evidence.logIs(LogProgress.GROWING);
    return pacing.log().filter(look -> worthIt).orElseGet(() -> unlessLogged(unknown));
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
    return pacing.statusInTurn().orElseGet(() -> new Fail(lost));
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
  private Decision unlessLogged(Row row) {
    if (logProves()) {
      return new Fail(Row.LOG_COMPLETED);
    }
    return evidence.just(Observation.LogRead.class) ? new Fail(row) : readLog();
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
