package dev.truetap.internal.dispatch;

import static java.util.Objects.requireNonNull;

import dev.truetap.Attempt;
import dev.truetap.DispatchListener;
import dev.truetap.internal.contract.Facts;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.policy.Budget;
import dev.truetap.internal.policy.Decision;
import dev.truetap.internal.policy.Evidence;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.Observation.Purpose;
import dev.truetap.internal.policy.Policy;
import dev.truetap.internal.policy.StartResult;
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
  private final DispatchListener events;
  private final Clock clock;
  private final List<Attempt> attempts = new ArrayList<>();

  /** Is told when a mutation is about to be written, and when it turns out that it was not. */
  interface SendListener {
    /** {@code waited} says whether a busy runner had to be waited out first. */
    void sending(String commandId, Runner runner, boolean waited);

    void notWritten();
  }

  Dispatcher(Session session, Allowance allowance, DispatchListener events) {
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
    Evidence evidence =
        new Evidence(runner.routes(session.health().route()), session.health().standing(clock));
    FinishedCommand done =
        new Loop(request, newId(), runner, runner.log(), sendListener)
            .run(evidence, allowance::budget);
    session.health().learn(done, clock);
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
    Outcome lost = new Outcome.Lost(Outcome.Loss.BROKEN, "the earlier call saw no reply");
    Observation sent =
        Observation.Tried.of(
            Purpose.SEND,
            routes.isEmpty() ? Attempt.Route.DIRECT : routes.get(0),
            lost,
            Duration.ZERO);
    RunnerLog log = runner != null ? runner.log() : RunnerLog.at(intent.logPath());
    FinishedCommand done =
        new Loop(
                Request.about(intent.command(), intent.steps(), intent.throughXctest()),
                intent.commandId(),
                runner,
                log,
                null)
            .run(
                new Evidence(routes, Evidence.Standing.COLD).with(sent),
                () ->
                    new Budget(
                        allowance.deadline().remaining(),
                        Duration.ZERO,
                        Budget.Restarts.NEVER,
                        clock.epochMillis() < intent.until()));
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

    private String commandId;
    private @Nullable Request question;
    private @Nullable Runner runner;

    /** The log of the runner that was last sent the command, which a restart does not change. */
    private RunnerLog log;

    Loop(
        Request request,
        String commandId,
        @Nullable Runner runner,
        RunnerLog log,
        @Nullable SendListener sendListener) {
      this.request = request;
      this.commandId = commandId;
      this.runner = runner;
      this.log = log;
      this.sendListener = sendListener;
    }

    FinishedCommand run(Evidence known, Supplier<Budget> budget) {
      Evidence evidence = known;
      while (true) {
        if (Thread.currentThread().isInterrupted() && !evidence.interrupted()) {
          evidence = evidence.with(new Observation.Interrupted());
        }
        Decision decision = Policy.decide(request, evidence, budget.get());
        if (decision instanceof Decision.Verdict verdict) {
          return new FinishedCommand(request, commandId, verdict, evidence, log.path());
        }
        try {
          evidence = evidence.with(act(decision, evidence));
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
        }
      }
    }

    private Observation act(Decision decision, Evidence evidence) throws InterruptedException {
      if (decision instanceof Decision.Restart restart) {
        events.onRestart(restart.reason());
        StartResult result = start(true);
        runner = result.oldRunnerEnded() ? session.runner().orElse(null) : runner;
        return new Observation.Restarted(restart.reason(), result);
      }
      if (decision instanceof Decision.ReadLog look) {
        sleep(look.pause());
        return log.search(commandId);
      }
      Decision.Try attempt = (Decision.Try) decision;
      sleep(attempt.pause());
      return switch (attempt.purpose()) {
        case PROBE -> attempt(attempt, Request.uptime(), newId());
        case STATUS -> attempt(attempt, question(), newId());
        case SEND -> send(attempt, evidence);
      };
    }

    private Request question() {
      if (question == null) {
        question = Request.status(commandId);
      }
      return question;
    }

    private void sleep(Duration pause) throws InterruptedException {
      if (!pause.isZero()) {
        clock.sleep(pause);
      }
    }

    private Observation send(Decision.Try attempt, Evidence evidence) {
      Runner to = requireNonNull(runner);
      log = to.log();
      if (!request.traits().mutating()) {
        // Under its old id, the runner would answer a resent read from the journal.
        commandId = evidence.lastSend().isPresent() ? newId() : commandId;
        question = null;
        return attempt(attempt, request, commandId);
      }
      requireNonNull(sendListener).sending(commandId, to, evidence.busyAnswers() > 0);
      if (request.throughXctest()) {
        log.expect(commandId);
      }
      Observation.Tried sent = attempt(attempt, request, commandId);
      if (sent.outcome() instanceof Outcome.NotWritten) {
        sendListener.notWritten();
      }
      return sent;
    }

    private Observation.Tried attempt(Decision.Try attempt, Request what, String id) {
      Transport transport = requireNonNull(runner).transport(attempt.route());
      long began = clock.nanoTime();
      Outcome outcome =
          transport.attempt(what.body(id), allowance.deadline().atMost(attempt.timeout()));
      Duration took = Duration.ofNanos(clock.nanoTime() - began);
      Attempt made =
          new Attempt(
              what.command(),
              id,
              attempt.route(),
              outcome.ending(),
              took.toMillis(),
              outcome.error());
      note(made);
      return Observation.Tried.of(attempt.purpose(), attempt.route(), outcome, took);
    }
  }
}
