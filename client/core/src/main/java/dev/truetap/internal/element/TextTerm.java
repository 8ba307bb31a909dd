package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Selector;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of a selector, such as {@code label*="Pay"}.
 *
 * @param wanted the text or expression, folded
 * @param accepts the test of an element's folded text
 */
record TextTerm(Selector.Field field, Match match, String wanted, Predicate<String> accepts) {
  enum Match {
    EXACT,
    PART,
    EXPRESSION
  }

  static TextTerm exact(Selector.Field field, String text) {
    String wanted = Texts.fold(text);
    return new TextTerm(
        field,
        Match.EXACT,
        wanted,
        field == Selector.Field.TYPE ? wanted::equalsIgnoreCase : wanted::equals);
  }

  static TextTerm containing(Selector.Field field, String part) {
    String wanted = Texts.fold(part);
    return new TextTerm(field, Match.PART, wanted, text -> text.contains(wanted));
  }

  /** The same comparison in a flow, which has one key for every text. */
  Optional<StableSelector.Term> asFlowTerm() {
    return match == Match.EXPRESSION || wanted.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new StableSelector.Term(field == Selector.Field.ID, wanted, match == Match.PART));
  }

  boolean matches(Node node) {
    return matches(node, node.label());
  }

  /** The same, for the element with another label. */
  boolean matches(Node node, @Nullable String label) {
    return switch (field) {
      case ID -> test(node.identifier());
      case LABEL -> test(label);
      case VALUE -> test(ElementTypes.value(node));
      case PLACEHOLDER -> test(node.placeholder());
      case TYPE -> test(node.type());
      case TEXT -> reads(node, Texts.orEmpty(label));
    };
  }

  private boolean reads(Node node, String label) {
    String value = ElementTypes.value(node);
    String content = value.isEmpty() ? Texts.orEmpty(node.placeholder()) : value;
    if (label.isEmpty()) {
      return test(content);
    }
    return test(label) || (!content.isEmpty() && test(content));
  }

  boolean test(@Nullable String text) {
    return accepts.test(text == null ? "" : Texts.fold(text));
  }
}
