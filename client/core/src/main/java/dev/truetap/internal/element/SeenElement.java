package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;

/** Chooses the one element that is just as it was seen, in the same place. It never guesses. */
public record SeenElement(Node node) implements Aiming.Chooser {
  @Override
  public Node choose(ElementTree tree) {
    return tree.snapshot().nodes().stream()
        .filter(node::equals)
        .findFirst()
        .orElseThrow(
            () ->
                Failure.of(
                    Row.ELEMENT_STALE_REF, "The screen has changed since the element was chosen."));
  }
}
