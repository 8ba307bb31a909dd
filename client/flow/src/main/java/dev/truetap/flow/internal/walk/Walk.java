package dev.truetap.flow.internal.walk;

import dev.truetap.Dispatched;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a flow after some rows of its log. It is immutable and touches nothing.
 *
 * <p>A run keeps the state and calls {@link #step} with each row it writes; a resume calls {@link
 * #fold}, which does the same with the rows on disk. A step costs the same however long the log is.
 *
 * <p>No sequence of rows makes {@link #next} ask for a mutation again while its last outcome is
 * unknown (but for {@code hideKeyboard}, which is harmless to repeat), and a row that no run could
 * have written leaves the walk {@link Next.Broken} for good.
 */
public final class Walk {
  private final Position position;
  private final Memory memory;
  private final int attempts;
  private final Next next;
  private final boolean ended;

  private Walk(Position position, Memory memory, int attempts, Next next, boolean ended) {
    this.position = position;
    this.memory = memory;
    this.attempts = attempts;
    this.next = next;
    this.ended = ended;
  }

  /** The state before the first row. */
  public static Walk start(Flow flow) {
    return ready(Position.before(flow.root(), null), Memory.EMPTY, 0);
  }

  /** The state after these rows. */
  public static Walk fold(Flow flow, List<LogRow> log) {
    Walk walk = start(flow);
    for (LogRow row : log) {
      walk = walk.step(row);
    }
    return walk;
  }

  /** What to do now. */
  public Next next() {
    return next;
  }

  /** Whether the log has its last row. */
  public boolean ended() {
    return ended;
  }

  /** The state after one more row. */
  public Walk step(LogRow row) {
    if (next instanceof Next.Broken) {
      return this;
    }
    if (ended) {
      return broken("rows follow the end of the flow");
    }
    if (row instanceof LogRow.Intent intent) {
      return intended(intent);
    }
    if (row instanceof LogRow.Verdict verdict) {
      return judged(verdict);
    }
    if (row instanceof LogRow.Request request && !runsScript(request.attempt())) {
      return broken("attempt " + request.attempt() + " sends a request, and runs no script");
    }
    if (row instanceof LogRow.Counts counts) {
      return runsScript(counts.attempt()) && position.step().body() instanceof Step.Block
          ? new Walk(
              position.counted(counts.rounds(), counts.retries()), memory, attempts, next, false)
          : broken("attempt " + counts.attempt() + " has counts that were not due");
    }
    if (row instanceof LogRow.Finding finding) {
      return found(finding);
    }
    if (row instanceof LogRow.Review review && !awaitsFindingOn(review.attempt())) {
      return broken("attempt " + review.attempt() + " is held for review without cause");
    }
    return row instanceof LogRow.End end ? closed(end) : this;
  }

  private boolean runsScript(int attempt) {
    return next instanceof Next.Settle settle
        && settle.task().attempt() == attempt
        && settle.task().action() instanceof Action.Scripted;
  }

  private Walk intended(LogRow.Intent intent) {
    if (!(next instanceof Next.Run run)) {
      return broken("attempt " + intent.attempt() + " starts where the flow could not go on");
    }
    Task task = run.task();
    if (!intent.key().equals(task.key())
        || intent.part() != task.part()
        || intent.round() != task.round()) {
      return broken(
          "attempt " + intent.attempt() + " is not the one due, at " + task.step().where());
    }
    return new Walk(position, memory, task.attempt(), new Next.Settle(task), false);
  }

  private Walk judged(LogRow.Verdict verdict) {
    Task task = awaitingVerdict();
    if (task == null || task.attempt() != verdict.attempt()) {
      return broken("attempt " + verdict.attempt() + " has a verdict that was not due");
    }
    if (!possible(task, verdict)) {
      return broken(
          "attempt %s cannot end %s with dispatched: %s"
              .formatted(verdict.attempt(), verdict.outcome(), verdict.dispatched()));
    }
    return switch (verdict.outcome()) {
      case PASSED -> moved(moves().actionDone(position), memory);
      case PERFORMED -> performed(task);
      case SKIPPED -> moved(moves().stepPassed(position), memory);
      case FAILED -> moved(moves().stepFailed(position, task.attempt()), memory);
      case UNSENT -> ready(position, memory, attempts);
      case VOUCHED -> moved(moves().stepPassed(position), memory.vouchedFor(task));
      case UNKNOWN -> with(new Next.NeedsReview(task, Next.Doubt.OUTCOME));
      case ASKED -> with(new Next.NeedsReview(task, Next.Doubt.ANSWER));
    };
  }

  /** An unknown outcome stays open to proof that turns up later. */
  private @Nullable Task awaitingVerdict() {
    if (next instanceof Next.NeedsReview review && review.doubt() == Next.Doubt.OUTCOME) {
      return review.task();
    }
    return next instanceof Next.Settle settle ? settle.task() : null;
  }

  private static boolean possible(Task task, LogRow.Verdict verdict) {
    Action action = task.action();
    Dispatched dispatched = verdict.dispatched();
    boolean nothingSent = dispatched == Dispatched.NO;
    // Hiding the keyboard is harmless to repeat, so the walk goes on whatever was sent for it.
    boolean harmless = nothingSent || action instanceof Action.HideKeyboard;
    boolean script = action instanceof Action.Scripted;
    return switch (verdict.outcome()) {
      case PASSED -> harmless && !(action instanceof Action.Ask);
      case PERFORMED ->
          action.mutates()
              && dispatched == Dispatched.YES
              && (script || task.round() < Action.MAX_OPEN_ROUNDS);
      case SKIPPED ->
          nothingSent
              && action instanceof Action.Enter enter
              && (task.part() > 0 || !enter.condition().equals(Condition.ALWAYS));
      case FAILED -> harmless || (action.mutates() && dispatched == Dispatched.YES);
      case UNSENT -> harmless || (script && dispatched == Dispatched.YES);
      case VOUCHED -> !nothingSent && task.postcondition() != null;
      case UNKNOWN -> !nothingSent && action.mutates();
      case ASKED -> nothingSent && action instanceof Action.Ask;
    };
  }

  private Walk performed(Task task) {
    // A scroll is not the end of a search: only seeing the element is.
    return task.action() instanceof Action.Seek
        ? ready(position.nextRound(), memory, attempts)
        : moved(moves().actionDone(position), memory.performed(task));
  }

  private Walk found(LogRow.Finding finding) {
    if (!(next instanceof Next.NeedsReview review) || !awaitsFindingOn(finding.attempt())) {
      return broken("attempt " + finding.attempt() + " has a finding that was not asked for");
    }
    return switch (review.doubt()) {
      // After either finding a script goes on, from the request that was in doubt.
      case OUTCOME ->
          finding.yes() && !(review.task().action() instanceof Action.Scripted)
              ? performed(review.task())
              : ready(position, memory, attempts);
      case REPEAT -> ready(position, memory.firstBlockingResolved(), attempts);
      case ANSWER ->
          moved(
              finding.yes()
                  ? moves().actionDone(position)
                  : moves().stepFailed(position, finding.attempt()),
              memory);
    };
  }

  private boolean awaitsFindingOn(int attempt) {
    return next instanceof Next.NeedsReview review && review.task().attempt() == attempt;
  }

  private Walk closed(LogRow.End end) {
    Next claimed = end.failure() == null ? new Next.Complete() : new Next.Halted(end.failure());
    return next.equals(claimed)
        ? new Walk(position, memory, attempts, next, true)
        : broken("the log ends in a way that its rows do not lead to");
  }

  private Moves moves() {
    return new Moves(memory.edgesTaken());
  }

  private Walk moved(Moves.Move move, Memory remembered) {
    if (move instanceof Moves.Forward forward) {
      return ready(forward.to(), remembered, attempts);
    }
    if (move instanceof Moves.Backward backward) {
      return ready(backward.to(), remembered.after(backward), attempts);
    }
    int failure = ((Moves.Finished) move).failure();
    return with(failure == 0 ? new Next.Complete() : new Next.Halted(failure));
  }

  private static Walk ready(Position at, Memory memory, int attempts) {
    // Going back would repeat a mutation whose outcome nobody knows.
    if (!memory.blocking().isEmpty()) {
      Next review = new Next.NeedsReview(memory.blocking().get(0), Next.Doubt.REPEAT);
      return new Walk(at, memory, attempts, review, false);
    }
    Task task =
        new Task(
            attempts + 1,
            at.step(),
            at.index(),
            at.round(),
            at.depth(),
            at.action(),
            memory.app(),
            at.tolerated(),
            voucher(at));
    return new Walk(at, memory, attempts, new Next.Run(task), false);
  }

  /** The postcondition, if this is the step's last part. It says nothing about an earlier one. */
  private static Action.@Nullable Await voucher(Position at) {
    return at.step().body() instanceof Step.Leaf leaf
            && at.index() == leaf.parts().size() - 1
            && at.action().mutates()
            && !(at.action() instanceof Action.Scripted)
        ? leaf.postcondition()
        : null;
  }

  private Walk broken(String why) {
    return with(new Next.Broken(why));
  }

  private Walk with(Next other) {
    return new Walk(position, memory, attempts, other, false);
  }

  /**
   * What the walk remembers of the steps behind it.
   *
   * @param edgesTaken how often each step's {@code returnTo} was taken
   * @param vouched mutations of unknown outcome that the walk passed on their postconditions
   * @param blocking those of them that the walk has been led back over
   * @param app the app that was launched last
   */
  private record Memory(
      Map<Integer, Integer> edgesTaken,
      List<Task> vouched,
      List<Task> blocking,
      @Nullable String app) {
    static final Memory EMPTY = new Memory(Map.of(), List.of(), List.of(), null);

    Memory performed(Task task) {
      return task.action() instanceof Action.Launch launch
          ? new Memory(edgesTaken, vouched, blocking, launch.app())
          : this;
    }

    Memory vouchedFor(Task task) {
      List<Task> more = Stream.concat(vouched.stream(), Stream.of(task)).toList();
      return new Memory(edgesTaken, more, blocking, app).performed(task);
    }

    Memory after(Moves.Backward move) {
      Map<Integer, Integer> taken = edgesTaken;
      if (move.edgeOf() != null) {
        taken = new HashMap<>(edgesTaken);
        taken.merge(move.edgeOf().id(), 1, Integer::sum);
      }
      int from = move.to().step().id();
      return new Memory(
          taken,
          vouched.stream().filter(task -> task.step().id() < from).toList(),
          vouched.stream().filter(task -> task.step().id() >= from).toList(),
          app);
    }

    Memory firstBlockingResolved() {
      return new Memory(edgesTaken, vouched, blocking.subList(1, blocking.size()), app);
    }
  }
}
