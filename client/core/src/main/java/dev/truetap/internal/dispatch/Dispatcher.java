package dev.truetap.internal.dispatch;

import static java.util.Objects.requireNonNull;

import dev.truetap.Attempt;
import dev.truetap.internal.contract.Facts;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.policy.Budget;
import dev.truetap.internal.policy.Decision;
import dev.truetap.internal.policy.Evidence;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.Policy;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.policy.Witness;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.ChildTag;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.transport.Transport;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one loop: ask the policy, act, add what was seen to the evidence. One instance serves one
 * call, whose commands share its deadline and its restarts.
 */
final class Dispatcher {
  /** Of a long wait, only the first and the last attempts are listed. */
  private static final int ATTEMPTS_KEPT_AT_EACH_END = 50;

  private final Session session;
  private final Allowance allowance;
  private final CallObserver events;
  private final BooleanSupplier closed;
  private final Clock clock;
  private final List<Attempt> attempts = new ArrayList<>();

  /** Is told when a mutation is about to be written, and when it turns out that it was not. */
  interface SendListener {
    /**
     * The send follows if this returns.
     *
     * @param waited whether a busy runner had to be waited out first
     * @param witness what a later fence needs: see {@link Witness}
     */
    void sending(String commandId, Runner runner, boolean waited, @Nullable String witness);

    /** Whether a later call may ask about the mutation. */
    boolean keyed();

    void notWritten();
  }

  Dispatcher(Session session, Allowance allowance, CallObserver events, BooleanSupplier closed) {
    this.closed = closed;
    this.session = session;
    this.allowance = allowance;
    this.events = events;
    this.clock = allowance.clock();
  }

  List<Attempt> attempts() {
    return attempts;
  }

  /** Takes a command to its verdict. */
  FinishedCommand dispatch(Request request, SendListener sendListener) throws InterruptedException {
    Runner runner = runner();
    Health health = session.health();
    String witnessId = health.witness(runner, clock).orElse(null);
    Witness witness = witnessId == null ? Witness.MISSING : Witness.UNCHECKED;
    Evidence evidence =
        new Evidence(
            request.command(),
            runner.routes(health.route()),
            health.standing(clock),
            session.restartable() && !sendListener.keyed() ? Witness.NOT_NEEDED : witness);
    FinishedCommand done =
        new Loop(
                request,
                newId(),
                witnessId,
                runner,
                runner.log(),
                sendListener,
                evidence,
                allowance::budget)
            .run();
    health.learn(done, clock);
    return done;
  }

  /** Runs simctl once, within the deadline, and counts that among the call's attempts. */
  Child.Result run(Simctl simctl, Simctl.Command command, @Nullable ChildTag tag) {
    return run(command.verb(), tag, timeout -> simctl.run(command, timeout, tag));
  }

  /** The same for another way of running simctl, which is given the time that is left. */
  Child.Result run(String verb, @Nullable ChildTag tag, Function<Duration, Child.Result> simctl) {
    long began = clock.nanoTime();
    Child.Result result = simctl.apply(allowance.deadline().remaining());
    Attempt.Ending ending =
        result instanceof Child.NotStarted ? Attempt.Ending.NOT_WRITTEN : Attempt.Ending.LOST;
    boolean exited = result instanceof Child.Exited;
    note(
        new Attempt(
            verb,
            tag == null ? newId() : tag.id(),
            Attempt.Route.SIMCTL,
            exited ? Attempt.Ending.REPLIED : ending,
            Duration.ofNanos(clock.nanoTime() - began).toMillis(),
            exited ? null : Simctl.describe(result)));
    return result;
  }

  private void note(Attempt attempt) {
    if (attempts.size() == 2 * ATTEMPTS_KEPT_AT_EACH_END) {
      attempts.remove(ATTEMPTS_KEPT_AT_EACH_END);
    }
    attempts.add(attempt);
    events.onAttempt(attempt);
  }

  void claim() throws InterruptedException {
    session.claim(allowance.deadline());
  }

  /**
   * Looks for proof about a mutation that an earlier call may have written. The session must be
   * claimed. Starts no runner.
   */
  FinishedCommand inquire(Intent intent) {
    Runner runner =
        session.runner().filter(current -> current.id().equals(intent.runner())).orElse(null);
    List<Attempt.Route> routes =
        runner == null ? List.of() : runner.routes(session.health().route());
    RunnerLog log = runner != null ? runner.log() : session.logAt(intent.logPath());
    // Even our own runner may have forgotten the command since, so a fence needs the witness.
    Witness witness = intent.witness() == null ? Witness.MISSING : Witness.UNCHECKED;
    FinishedCommand done =
        new Loop(
                Request.about(intent.command(), intent.steps(), intent.throughXctest()),
                intent.commandId(),
                intent.witness(),
                runner,
                log,
                null,
                Evidence.inherited(intent.command(), routes, witness),
                () ->
                    new Budget(
                        allowance.deadline().remaining(),
                        Duration.ZERO,
                        Budget.Restarts.NEVER,
                        clock.epochMillis() < intent.until()))
            .run();
    if (done.spoilsRunner()) {
      session.health().mark();
    }
    return done;
  }

  /** The session's runner. The first start has the allowance of a restart, but spends none. */
  Runner runner() throws InterruptedException {
    claim();
    if (session.runner().isEmpty()) {
      events.onProgress("Starting the runner");
      StartResult start = start(false);
      if (start instanceof StartResult.Paused) {
        throw Failure.of(Row.SESSION_CRASH_LOOP, "The runner keeps failing to start.");
      }
      if (start instanceof StartResult.Failed failed) {
        throw Failure.of(
            Row.SESSION_START_FAILED,
            null,
            "The runner did not start: " + failed.why(),
            new Facts().log(failed.log()));
      }
    }
    return session.runner().orElseThrow();
  }

  /** A runner that went because the device was closed is not replaced. */
  private StartResult restart(String reason) throws InterruptedException {
    if (closed.getAsBoolean()) {
      return new StartResult.Failed("The device was closed.", false, null);
    }
    events.onRestart(reason);
    return start(true);
  }

  private StartResult start(boolean restart) throws InterruptedException {
    Health health = session.health();
    if (!health.permitsStart(clock)) {
      return new StartResult.Paused();
    }
    StartResult start;
    try {
      start = allowance.spendOn(restart, session::start);
    } catch (InterruptedException | RuntimeException e) {
      health.startAbandoned();
      throw e;
    }
    health.started(start, restart, clock);
    return start;
  }

  private static String newId() {
    return UUID.randomUUID().toString();
  }

  /** The loop for one command. */
  private final class Loop {
    private final Request request;

    /** Null when only asking, so that a send would be a bug that cannot reach the wire. */
    private final @Nullable SendListener sendListener;

    private final Supplier<Budget> budget;
    private final Attempts wire =
        new Attempts(allowance, this::observe, Dispatcher.this::note, events);
    private Evidence evidence;
    private String commandId;
    private @Nullable String witnessId;
    private @Nullable Request question;
    private boolean awaitingReply;
    private @Nullable Runner runner;

    /** The log of the runner that was last sent the command, which a restart does not change. */
    private RunnerLog log;

    Loop(
        Request request,
        String commandId,
        @Nullable String witnessId,
        @Nullable Runner runner,
        RunnerLog log,
        @Nullable SendListener sendListener,
        Evidence evidence,
        Supplier<Budget> budget) {
      this.request = request;
      this.commandId = commandId;
      this.witnessId = witnessId;
      this.runner = runner;
      this.log = log;
      this.sendListener = sendListener;
      this.evidence = evidence;
      this.budget = budget;
    }

    FinishedCommand run() {
      try {
        while (true) {
          if (step() instanceof Decision.Verdict verdict) {
            return new FinishedCommand(request, commandId, verdict, evidence, log.path());
          }
        }
      } finally {
        wire.abandonQuestions();
      }
    }

    /** Makes one decision and carries it out. */
    private Decision step() {
      if (Thread.currentThread().isInterrupted() && !evidence.interrupted()) {
        observe(new Observation.Interrupted());
      }
      Decision decision = Policy.decide(request, evidence, budget.get());
      try {
        act(decision);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return decision;
    }

    private void observe(Observation observation) {
      evidence = evidence.with(observation);
    }

    private void act(Decision decision) throws InterruptedException {
      if (decision instanceof Decision.Restart restart) {
        wire.abandonQuestions();
        StartResult result = restart(restart.reason());
        runner = result.oldRunnerEnded() ? session.runner().orElse(null) : runner;
        observe(new Observation.Restarted(restart.reason(), result));
      } else if (decision instanceof Decision.EndSend end) {
        wire.endSend(end.grace());
      } else if (decision instanceof Decision.ReadLog look && wire.pause(look.pause())) {
        observe(log.search(commandId));
      } else if (decision instanceof Decision.Try attempt && wire.pause(attempt.pause())) {
        attempt(attempt, requireNonNull(runner));
      }
    }

    private void attempt(Decision.Try attempt, Runner to) {
      Transport route = to.transport(attempt.route());
      switch (attempt.purpose()) {
        case SEND -> send(route, attempt, to);
        case PROBE -> wire.ask(route, attempt, Request.uptime(), newId());
        case STATUS -> wire.ask(route, attempt, question(), newId());
        case FENCE -> wire.ask(route, attempt, Request.fence(), commandId);
        case LEAVE_WITNESS -> {
          witnessId = newId();
          wire.ask(route, attempt, Request.witness(), witnessId);
        }
        case CHECK_WITNESS ->
            wire.ask(
                route,
                attempt,
                Request.witnessStatus(requireNonNull(witnessId), commandId),
                newId());
      }
    }

    private Request question() {
      if (question == null) {
        question = Request.status(commandId);
      }
      // Whether a reply is overdue depends on the machine, so a tape need not hold that question.
      return awaitingReply ? question.optional() : question;
    }

    private void send(Transport route, Decision.Try attempt, Runner to) {
      log = to.log();
      boolean mutating = request.traits().mutating();
      if (mutating) {
        String witness = evidence.witness() == Witness.UNCHECKED ? witnessId : null;
        requireNonNull(sendListener).sending(commandId, to, evidence.busyAnswers() > 0, witness);
        log.expect(commandId);
      } else if (evidence.lastSend().isPresent()) {
        // Under its old id, the runner would answer a resent read from the journal.
        commandId = newId();
        question = null;
      }
      awaitingReply = true;
      Observation.Tried sent = wire.send(route, attempt, request, commandId, this::step);
      awaitingReply = false;
      if (mutating && sent.outcome() instanceof Outcome.NotWritten) {
        requireNonNull(sendListener).notWritten();
      }
      if (sent.journalled() && request.mayWitness()) {
        session.health().journalled(to, commandId, clock);
      }
    }
  }
}
