package dev.truetap.flow.internal.run;

import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.walk.StepOutcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt ended, before it is redacted and written down.
 *
 * @param warnings what the user should know although the mutation was performed
 */
public record Result(
    StepOutcome outcome,
    Dispatched dispatched,
    @Nullable String message,
    @Nullable String contractRow,
    List<Attempt> sends,
    List<String> restarts,
    List<String> warnings) {
  public static final Result PASSED = of(StepOutcome.PASSED, Dispatched.NO, null);
  public static final Result PERFORMED = of(StepOutcome.PERFORMED, Dispatched.YES, null);

  public static Result of(StepOutcome outcome, Dispatched dispatched, @Nullable String message) {
    return new Result(outcome, dispatched, message, null, List.of(), List.of(), List.of());
  }

  /** A mutation that was performed, with the warnings of its receipt. */
  public static Result performed(List<String> warnings) {
    return new Result(
        StepOutcome.PERFORMED, Dispatched.YES, null, null, List.of(), List.of(), warnings);
  }

  /** A failure that changed nothing. */
  public static Result failed(String message) {
    return of(StepOutcome.FAILED, Dispatched.NO, message);
  }

  public static Result unknown(String message) {
    return of(StepOutcome.UNKNOWN, Dispatched.UNKNOWN, message);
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
  public Result withOutcome(StepOutcome other) {
    return new Result(other, dispatched, message, contractRow, sends, restarts, warnings);
  }

  Result vouched() {
    return withOutcome(StepOutcome.VOUCHED).and("The step's postcondition holds.");
  }
}
