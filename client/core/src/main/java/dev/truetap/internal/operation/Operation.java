package dev.truetap.internal.operation;

import dev.truetap.Receipt;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.util.List;

/**
 * One thing that a device can do, with its arguments. Each is a record in the {@link Catalogue},
 * whose components are the arguments. Text that must stay private is a {@link dev.truetap.Secret}.
 *
 * @param <R> its result
 */
public sealed interface Operation<R> {
  /** An operation that changes nothing, and so needs no key. */
  non-sealed interface Read<R> extends Operation<R> {
    R read(Call call, OperationContext context) throws InterruptedException;
  }

  /** An operation that can change the app or the simulator. */
  non-sealed interface Mutation extends Operation<Receipt> {
    /** Checks the arguments and returns the steps. It sends nothing. */
    Plan plan(OperationContext context);
  }

  /** A mutation that is one command of the runner. */
  interface SingleCommand extends Mutation {
    Request request(Requests requests);

    @Override
    default Plan plan(OperationContext context) {
      return Plan.of(List.of(request(context.requests())));
    }
  }
}
