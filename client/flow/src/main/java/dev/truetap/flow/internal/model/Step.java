package dev.truetap.flow.internal.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One command of a flow.
 *
 * @param id unique in the flow, rising in the order written
 * @param title the label, or the command as written: it holds no variable's value
 * @param tolerant whether the flow goes on if this fails: {@code optional}, {@code onFail:
 *     continue}
 * @param edge where a failure leads back to, while its budget lasts
 */
public record Step(
    int id, Where where, String title, boolean tolerant, @Nullable Edge edge, Body body) {

  /**
   * A way back, to the step at {@code index} in the list {@code up} levels above the step's own.
   * One run takes it at most {@code budget} times.
   */
  public record Edge(int up, int index, int budget) {}

  /** What a step consists of. */
  public sealed interface Body {}

  /**
   * Actions that run in order. Each holds at most one mutation, so that each can be settled alone.
   *
   * @param postcondition runs after the parts, and may vouch for the last if its outcome is unknown
   */
  public record Leaf(List<Action> parts, Action.@Nullable Await postcondition) implements Body {}

  /**
   * Steps that run only if {@code gate} holds. It is checked before each round and each retry.
   *
   * @param rounds how often the steps run if all goes well
   * @param retries how often they start again after a failure
   * @param always runs last, whether or not the steps passed
   * @param preparation computes the texts of the gate and of the two counts, if any need that
   */
  public record Block(
      Action.Enter gate,
      int rounds,
      int retries,
      List<Step> steps,
      List<Step> always,
      Action.@Nullable Evaluate preparation)
      implements Body {
    public Block(Action.Enter gate, int rounds, int retries, List<Step> steps, List<Step> always) {
      this(gate, rounds, retries, steps, always, null);
    }
  }

  /** This step with another body. */
  public Step with(Body other) {
    return new Step(id, where, title, tolerant, edge, other);
  }

  /** The step's own actions, in order. */
  public List<Action> actions() {
    if (body instanceof Leaf leaf) {
      return Stream.concat(leaf.parts().stream(), Stream.ofNullable(leaf.postcondition())).toList();
    }
    Block block = (Block) body;
    return block.preparation() == null
        ? List.of(block.gate())
        : List.of(block.preparation(), block.gate());
  }

  /** This step and all within it, in the order written. */
  public Stream<Step> withDescendants() {
    if (!(body instanceof Block block)) {
      return Stream.of(this);
    }
    Stream<Step> children = Stream.concat(block.steps().stream(), block.always().stream());
    return Stream.concat(Stream.of(this), children.flatMap(Step::withDescendants));
  }
}
