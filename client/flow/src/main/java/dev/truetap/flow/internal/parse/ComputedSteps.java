package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.ComputedTexts;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Step;
import dev.truetap.flow.internal.model.Where;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the actions that compute a step's JavaScript, and that read the step again afterwards. */
final class ComputedSteps {
  private ComputedSteps() {}

  /** These keys, with whatever they compute going to {@code texts}. */
  static Fields gathering(Fields fields, ComputedTexts texts) {
    Value owner = fields.owner();
    return new Fields(fields, owner.in(owner.scope().computing(texts)));
  }

  /** The leaf, and before its parts the computing of {@code texts}, if there are any. */
  static Step.Leaf leaf(
      Step.Leaf leaf, Fields fields, ComputedTexts texts, Function<Fields, Step.Body> reader) {
    Action.Evaluate first = evaluate(fields, texts, texts.all().size(), reader);
    return first == null
        ? leaf
        : new Step.Leaf(
            Stream.concat(Stream.of(first), leaf.parts().stream()).toList(), leaf.postcondition());
  }

  /** Null if there is nothing to compute. */
  static Action.@Nullable Evaluate evaluate(
      Fields fields, ComputedTexts texts, int everyRound, Function<Fields, Step.Body> reader) {
    if (texts.all().isEmpty()) {
      return null;
    }
    return new Action.Evaluate(
        texts.all(), everyRound, values -> readAgain(fields, texts.withValues(values), reader));
  }

  private static Step.Body readAgain(
      Fields fields, ComputedTexts texts, Function<Fields, Step.Body> reader) {
    Value owner = fields.owner();
    Value filled =
        new Value(owner.name(), owner.yaml(), owner.scope().computing(texts), ComputedSteps::fail);
    try {
      return reader.apply(new Fields(fields, filled));
    } catch (Refusal refusal) {
      throw new IllegalArgumentException(refusal.problem().message(), refusal);
    }
  }

  private static void fail(Problem problem) {
    if (problem.kind() != Problem.Kind.WARNING) {
      throw new IllegalArgumentException(problem.message());
    }
  }

  /** The step that computes the variables of a block as its first, if any need that. */
  static List<Step> defining(Variables variables, Where where, FlowLoader loader) {
    List<Text> texts = variables.computed();
    if (texts.isEmpty()) {
      return List.of();
    }
    Step.Leaf body = new Step.Leaf(List.of(new Action.Evaluate(texts, texts.size(), null)), null);
    return List.of(new Step(loader.nextId(where), where, "env", false, null, body));
  }
}
