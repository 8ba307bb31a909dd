package dev.truetap.flow.internal.walk;

import static java.util.Objects.requireNonNull;

import dev.truetap.flow.internal.model.Step;
import dev.truetap.flow.internal.walk.Position.Section;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the walk goes from a position. Every move ends at an action, or ends the flow. */
final class Moves {
  /** The result of a move. */
  sealed interface Move {}

  record Forward(Position to) implements Move {}

  /**
   * A move to a step that has run before.
   *
   * @param edgeOf the step whose {@code returnTo} was taken; null for a loop or a retry
   */
  record Backward(Position to, @Nullable Step edgeOf) implements Move {}

  /** The flow is over; {@code failure} is 0 if it passed. */
  record Finished(int failure) implements Move {}

  private final Map<Integer, Integer> edgesTaken;

  Moves(Map<Integer, Integer> edgesTaken) {
    this.edgesTaken = edgesTaken;
  }

  /** The action at this position is done. */
  Move actionDone(Position at) {
    if (at.index() + 1 < at.step().actions().size()) {
      return new Forward(at.at(Section.OWN_ACTIONS, at.index() + 1));
    }
    return at.step().body() instanceof Step.Block ? child(at.at(Section.STEPS, 0)) : stepPassed(at);
  }

  Move stepPassed(Position at) {
    Position outer = at.outer();
    return outer == null ? new Finished(0) : child(outer.at(outer.section(), outer.index() + 1));
  }

  Move stepFailed(Position at, int attempt) {
    Step step = at.step();
    Step.Edge edge = step.edge();
    // The author's way back comes first, while its own budget lasts.
    if (edge != null && edgesTaken.getOrDefault(step.id(), 0) < edge.budget()) {
      return new Backward(target(at, edge), step);
    }
    // The author said that the flow can do without this step.
    if (step.tolerant()) {
      return stepPassed(at);
    }
    // Otherwise the failure is the enclosing block's.
    Position outer = at.outer();
    return outer == null ? new Finished(attempt) : sectionOver(outer.failedBy(attempt));
  }

  private static Position target(Position from, Step.Edge edge) {
    Position list = requireNonNull(from.outer());
    for (int i = 0; i < edge.up(); i++) {
      list = requireNonNull(list.outer());
    }
    return Position.before(
        list.children().get(edge.index()), list.at(list.section(), edge.index()));
  }

  private Move child(Position block) {
    return block.index() < block.children().size()
        ? new Forward(Position.before(block.children().get(block.index()), block))
        : sectionOver(block);
  }

  private Move sectionOver(Position at) {
    if (at.section() == Section.STEPS) {
      return child(at.at(Section.ALWAYS, 0));
    }
    if (at.failure() > 0) {
      return at.retries() < at.block().retries()
          ? new Backward(at.nextRetry(), null)
          : stepFailed(at, at.failure());
    }
    return at.round() + 1 < at.block().rounds()
        ? new Backward(at.nextRound(), null)
        : stepPassed(at);
  }
}
