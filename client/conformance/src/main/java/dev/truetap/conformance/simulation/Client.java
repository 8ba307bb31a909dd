package dev.truetap.conformance.simulation;

import dev.truetap.DispatchListener;
import dev.truetap.Receipt;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Engine;
import dev.truetap.internal.dispatch.Limits;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.dispatch.StepLog;
import dev.truetap.internal.ledger.Keys;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;

/** Makes a schedule's call on a session. The negative controls are clients too. */
public interface Client {
  /** The real engine, dispatcher and policy. */
  Client TRUETAP = Client::dispatch;

  Claim call(Schedule schedule, Session session, Clock clock, DispatchListener listener);

  private static Claim dispatch(
      Schedule schedule, Session session, Clock clock, DispatchListener listener) {
    Limits limits = new Limits(schedule.restarts(), Duration.ofMillis(Schedule.ALLOWANCE_MILLIS));
    Engine engine = new Engine(session, clock, limits, listener);
    try {
      Deadline deadline = engine.deadline(Duration.ofMillis(schedule.timeoutMillis()));
      Plan plan = schedule.shape().plan();
      Ledger ledger = session instanceof ModelSession model ? model.caller().ledger() : null;
      Receipt receipt =
          ledger == null
              ? engine.run(deadline, StepLog.NONE, plan::perform)
              : new Keys(ledger, engine).run(ModelCaller.KEY, deadline, () -> plan);
      return new Claim(Claim.Verdict.SUCCESS, receipt.steps(), "");
    } catch (Failure failure) {
      // No schedule holds a fault of the client itself, so this is a bug that must not hide.
      if (failure.getCause() != null) {
        throw new IllegalStateException("The client failed on " + schedule, failure);
      }
      return new Claim(
          Claim.Verdict.of(failure.dispatched().toString()),
          failure.details().completedSteps(),
          failure.row());
    }
  }
}
