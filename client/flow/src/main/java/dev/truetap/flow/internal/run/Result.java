package dev.truetap.flow.internal.run;

import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.walk.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt ended, before it is redacted and written down.
 *
 * @param warnings what the user should know although the mutation was performed
 */
public record Result(
    Outcome outcome,
    Dispatched dispatched,
    @Nullable String message,
    @Nullable String contractRow,
    List<Attempt> sends,
    List<String> restarts,
    List<String> warnings) {
  public static final Result PASSED = of(Outcome.PASSED, Dispatched.NO, null);
  public static final Result PERFORMED = of(Outcome.PERFORMED, Dispatched.YES, null);

  public static Result of(Outcome outcome, Dispatched dispatched, @Nullable String message) {
    return new Result(outcome, dispatched, message, null, List.of(), List.of(), List.of());
  }

  /** A mutation that was performed, with the warnings of its receipt. */
  public static Result performed(List<String> warnings) {
    return new Result(
        Outcome.PERFORMED, Dispatched.YES, null, null, List.of(), List.of(), warnings);
  }

  /** A failure that changed nothing. */
  public static Result failed(String message) {
    return of(Outcome.FAILED, Dispatched.NO, message);
  }

  public static Result unknown(String message) {
    return of(Outcome.UNKNOWN, Dispatched.UNKNOWN, message);
  }

  public Result withAttempts(List<Attempt> attempts, List<String> restartReasons) {
    return new Result(
        outcome,
        dispatched,
        message,
        contractRow,
        List.copyOf(attempts),
        List.copyOf(restartReasons),
        warnings);
  }

  /** The same, with one more sentence. */
  public Result and(String more) {
    return new Result(
        outcome,
        dispatched,
        message == null ? more : message + " " + more,
        contractRow,
        sends,
        restarts,
        warnings);
  }

  /** The same evidence, with another consequence for the flow. */
  public Result withOutcome(Outcome other) {
    return new Result(other, dispatched, message, contractRow, sends, restarts, warnings);
  }

  Result vouched() {
    return withOutcome(Outcome.VOUCHED).and("The step's postcondition holds.");
  }
}
