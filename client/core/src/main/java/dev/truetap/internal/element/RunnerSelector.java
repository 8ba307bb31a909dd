package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.SelectorKey;
import dev.truetap.internal.io.Printable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A selector of the runner's own, which it resolves by true ids and labels when it gets it. */
record RunnerSelector(SelectorKey key, String value) {
  private static final int LONGEST = 500;

  /** The selector for a text, unless the runner would not read that as it is. */
  static Optional<RunnerSelector> of(SelectorKey key, @Nullable String value) {
    // The runner trims what it is given, and its JSON decoder refuses a lone surrogate.
    return Optional.ofNullable(value)
        .filter(text -> !text.isEmpty() && text.length() <= LONGEST)
        .filter(text -> Texts.fold(text).strip().equals(Texts.fold(text)))
        .filter(text -> Printable.of(text.replace('\n', ' ')).equals(text.replace('\n', ' ')))
        .map(text -> new RunnerSelector(key, text));
  }

  /** The selectors that find an element or its text: by its id, and then by its label. */
  static List<RunnerSelector> naming(Node node) {
    // A label that equals the value may be only that value.
    SelectorKey key =
        Objects.equals(node.label(), node.value()) ? SelectorKey.TEXT : SelectorKey.LABEL;
    return Stream.concat(
            of(SelectorKey.ID, node.identifier()).stream(), of(key, node.label()).stream())
        .toList();
  }

  /**
   * The one to tap by, which names this element and no other. A label that is only inherited is
   * never that: the text inside has it too, unless the element is cut off, and then goes by point.
   *
   * @param byId whether the id was asked for; it can belong to a row's place, not its content
   */
  static Optional<RunnerSelector> unique(ElementTree tree, int position, boolean byId) {
    return naming(tree.node(position)).stream()
        .filter(selector -> selector.key != SelectorKey.TEXT && selector.value.indexOf('\n') < 0)
        .sorted(Comparator.comparing(selector -> (selector.key == SelectorKey.ID) != byId))
        .filter(selector -> selector.bearers(tree).allMatch(i -> i == position))
        .findFirst();
  }

  /** The elements of a snapshot that it matches. */
  IntStream bearers(ElementTree tree) {
    String folded = Texts.fold(value);
    return IntStream.range(0, tree.size())
        .filter(
            i -> {
              Node node = tree.node(i);
              return (key != SelectorKey.LABEL && is(node.identifier(), folded))
                  || (key != SelectorKey.ID && is(node.label(), folded))
                  || (key == SelectorKey.TEXT && is(node.value(), folded));
            });
  }

  private static boolean is(@Nullable String text, String folded) {
    return text != null && Texts.fold(text).equalsIgnoreCase(folded);
  }
}
