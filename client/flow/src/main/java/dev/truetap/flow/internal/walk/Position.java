package dev.truetap.flow.internal.walk;

import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the walk stands: in one step, within a chain of blocks.
 *
 * @param index the part of a leaf, or the child of a block that is running
 * @param failure the attempt that failed this round of a block, or 0
 */
record Position(
    @Nullable Position outer,
    Step step,
    Section section,
    int index,
    int round,
    int retries,
    int failure) {

  /** The parts of a block, in the order they run. A leaf stays in the first. */
  enum Section {
    OWN_ACTIONS,
    STEPS,
    ALWAYS
  }

  static Position before(Step step, @Nullable Position outer) {
    return new Position(outer, step, Section.OWN_ACTIONS, 0, 0, 0, 0);
  }

  Position at(Section newSection, int newIndex) {
    return new Position(outer, step, newSection, newIndex, round, retries, failure);
  }

  /** Keeps the first failure of a round: a hook that fails too does not replace it. */
  Position failedBy(int attempt) {
    return new Position(
        outer, step, section, index, round, retries, failure > 0 ? failure : attempt);
  }

  Position nextRound() {
    return new Position(outer, step, Section.OWN_ACTIONS, 0, round + 1, retries, 0);
  }

  Position nextRetry() {
    return new Position(outer, step, Section.OWN_ACTIONS, 0, round, retries + 1, 0);
  }

  /** This position, in a block that has other counts. */
  Position counted(int rounds, int mostRetries) {
    Step.Block old = block();
    Step.Block counted =
        new Step.Block(
            old.gate(), rounds, mostRetries, old.steps(), old.always(), old.preparation());
    return new Position(outer, step.with(counted), section, index, round, retries, failure);
  }

  int depth() {
    return outer == null ? 0 : outer.depth() + 1;
  }

  boolean tolerated() {
    return step.tolerant() || (outer != null && outer.tolerated());
  }

  Action action() {
    return step.actions().get(index);
  }

  Step.Block block() {
    return (Step.Block) step.body();
  }

  /** The list that {@code index} points into. */
  List<Step> children() {
    return section == Section.ALWAYS ? block().always() : block().steps();
  }
}
