package dev.truetap.internal.operation;

import dev.truetap.CallEnd;
import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Engine;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.dispatch.StepLog;
import dev.truetap.internal.ledger.Keys;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.session.OwnedSession;
import dev.truetap.internal.session.Sessions;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Requests;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * Runs operations on a simulator of this machine, or hands them to a {@link RemoteSession}. Keys,
 * postconditions and events stay here either way.
 *
 * @param ledger where keys are kept, unless a call names another folder
 */
public record LocalExecutor(Engine engine, Ledger ledger, Path home) implements Executor {
  @Override
  @SuppressWarnings("unchecked") // A mutation is an Operation<Receipt>.
  public <R> R run(Operation<R> operation, CallOptions options) {
    StartedCall call = new StartedCall(operation, options);
    Deadline deadline = engine.deadline(options.timeout());
    long began = System.nanoTime();
    Receipt receipt = null;
    Failure error = null;
    engine.events().onCallStart(call);
    try {
      if (operation instanceof Operation.Read<R> read) {
        R result = engine.run(deadline, StepLog.NONE, steps -> read(read, options, steps));
        engine.events().onResult(result);
        return result;
      }
      receipt = mutate((Operation.Mutation) operation, options, deadline);
      return (R) receipt;
    } catch (Failure failure) {
      error = failure;
      throw failure;
    } finally {
      Duration took = Duration.ofNanos(System.nanoTime() - began);
      engine.events().onCallEnd(new CallEnd(call, took, receipt, error));
    }
  }

  private Receipt mutate(Operation.Mutation mutation, CallOptions options, Deadline deadline) {
    try {
      if (options.key() == null) {
        return engine.run(
            deadline, StepLog.NONE, Failure.guard(() -> plan(mutation, options))::perform);
      }
      // The plan is made under the key, so that the key covers a refusal of its arguments too.
      return keys(options)
          .run(options.key(), deadline, () -> plan(mutation, options).in(options.app()));
    } catch (Failure failure) {
      if (options.postcondition() == null || failure.dispatched() != Dispatched.UNKNOWN) {
        throw failure;
      }
      return goOnIf(options.postcondition(), failure, options);
    }
  }

  private <R> R read(Operation.Read<R> read, CallOptions options, Call call)
      throws InterruptedException {
    return engine.session() instanceof RemoteSession remote && Catalogue.has(read)
        ? remote.read(read, options, call)
        : read.read(call, context(options));
  }

  /** What is not in the catalogue, such as a flow's program, runs on this machine in any case. */
  private Plan plan(Operation.Mutation mutation, CallOptions options) {
    Plan plan = mutation.plan(context(options));
    return engine.session() instanceof RemoteSession remote && Catalogue.has(mutation)
        ? plan.by(call -> remote.mutate(mutation, options, call))
        : plan;
  }

  @Override
  public boolean isRemote() {
    return engine.session() instanceof RemoteSession;
  }

  private Receipt goOnIf(CallOptions.Postcondition check, Failure doubt, CallOptions options) {
    try {
      engine.run(
          engine.deadline(options.timeout()),
          StepLog.NONE,
          call ->
              read(
                  new ElementOperations.AwaitShown(check.selector(), check.visible()),
                  options.withPatience(null),
                  call));
    } catch (Failure look) {
      // A look that failed says nothing about the screen, so the postcondition stays unstated.
      boolean seen = look.is(Row.ELEMENT_NOT_FOUND) || look.is(Row.ELEMENT_EXPECTATION_FAILED);
      throw seen ? doubt.with(facts -> facts.postcondition(false)) : doubt;
    }
    return new Receipt(Dispatched.UNKNOWN, 0, false, true, "{}", doubt.details().attempts());
  }

  @Override
  public Optional<Receipt> settle(String key, CallOptions options) {
    return keys(options).settle(key, engine.deadline(options.timeout()));
  }

  @Override
  public Failure refuse(Failure failure, CallOptions options) {
    return options.key() == null ? failure : keys(options).ledger().cover(options.key(), failure);
  }

  @Override
  public String simulator() {
    return engine.session().identity();
  }

  @Override
  public boolean hasSimctl() {
    return engine.session() instanceof RemoteSession remote
        ? remote.hasSimctl()
        : engine.session().simctl().isPresent();
  }

  @Override
  public void claim(Duration wait) throws InterruptedException {
    engine.session().claim(Deadline.after(wait));
  }

  @Override
  public boolean endRunner(Duration timeout) throws InterruptedException {
    return engine.session() instanceof OwnedSession owned
        ? owned.end(Deadline.after(timeout))
        : !isRemote() && Sessions.endOrphans(engine.session());
  }

  @Override
  public boolean hasRunner() {
    return isRemote() || engine.session().runner().isPresent();
  }

  @Override
  public Optional<Path> runnerLog() {
    return engine.session() instanceof RemoteSession remote
        ? remote.runnerLog()
        : engine.session().runner().map(runner -> runner.log().path());
  }

  @Override
  public void close() {
    engine.close();
  }

  private OperationContext context(CallOptions options) {
    return new OperationContext(new Requests(options.app()), home, simulator(), options.patience());
  }

  private Keys keys(CallOptions options) {
    Path folder = options.ledger();
    return new Keys(folder == null ? ledger : new Ledger(folder, ledger.clock(), false), engine);
  }
}
