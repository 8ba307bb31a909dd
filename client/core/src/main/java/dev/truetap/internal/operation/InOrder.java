package dev.truetap.internal.operation;

import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Plan;
import java.time.Duration;
import java.util.List;

/**
 * Several mutations as one call, with one key, one deadline and one verdict. It is not in the
 * {@link Catalogue}, since it does nothing of its own and must not carry operations past a check of
 * their names.
 *
 * @param name what the ledger lists the call as
 * @param identity all that tells this call from another under one key
 */
public record InOrder(String name, Secret identity, List<Step> steps)
    implements Operation.Mutation {

  /** A mutation, and how long to wait before it. */
  public record Step(Duration pause, Operation.Mutation mutation) {
    public static Step of(Operation.Mutation mutation) {
      return new Step(Duration.ZERO, mutation);
    }

    @Override
    public String toString() {
      return Catalogue.summary(mutation);
    }
  }

  @Override
  public Plan plan(OperationContext context) {
    List<Plan> plans = steps.stream().map(step -> step.mutation().plan(context)).toList();
    return Plan.of(
        name,
        List.of(identity.reveal()),
        call -> {
          for (int i = 0; i < plans.size(); i++) {
            Duration pause = steps.get(i).pause();
            if (!pause.isZero() && !call.pause(pause)) {
              throw Failure.of(Row.DEADLINE_BEFORE_SEND, "No time was left for a pause.");
            }
            call.runPart(plans.get(i).steps(), i < plans.size() - 1);
          }
        });
  }
}
