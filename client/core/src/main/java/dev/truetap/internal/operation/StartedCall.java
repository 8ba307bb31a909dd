package dev.truetap.internal.operation;

import dev.truetap.CallInfo;

/** A call as listeners get it. Truetap's own listeners can read the operation from it. */
public record StartedCall(Operation<?> operation, CallOptions options) implements CallInfo {
  @Override
  public String name() {
    return Catalogue.name(operation.getClass());
  }

  @Override
  public boolean mutating() {
    return operation instanceof Operation.Mutation;
  }

  @Override
  public String summary() {
    return Catalogue.summary(operation);
  }

  @Override
  public String toString() {
    return summary();
  }
}
