package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Selector;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the elements that a selector most likely meant. */
public final class Nearest {
  private static final int LISTED = 5;
  private static final int COMPARED_CHARS = 64;

  private record Candidate(Node node, double likeness) {}

  private Nearest() {}

  /** The sentence of an error that lists them, with a space before it. */
  static String sentence(Query query, ElementTree tree) {
    TextTerm term =
        query.texts.stream()
            .min(Comparator.comparing(text -> text.field() == Selector.Field.TYPE))
            .orElse(TextTerm.exact(Selector.Field.LABEL, ""));
    return sentence(term.field(), term.wanted(), tree);
  }

  /** The same, for another selector language. */
  public static String sentence(Selector.Field field, String asked, ElementTree tree) {
    List<Node> nodes = to(field, asked, tree);
    return nodes.isEmpty()
        ? " Nothing on the screen has a label."
        : nodes.stream().map(Lines::brief).collect(Collectors.joining("; ", " Nearest: ", "."));
  }

  /** The elements whose text is most like the one asked for, best first, each text once. */
  private static List<Node> to(Selector.Field field, String asked, ElementTree tree) {
    Set<Integer> wanted = pairs(asked);
    Map<String, Candidate> candidates = new LinkedHashMap<>();
    for (int i = 0; i < tree.size(); i++) {
      Node node = tree.node(i);
      String text = text(node, field);
      if (!text.isEmpty() && !tree.isApp(i) && !ElementTypes.isKeyboard(node)) {
        candidates.computeIfAbsent(text, key -> new Candidate(node, likeness(wanted, pairs(key))));
      }
    }
    return candidates.values().stream()
        .sorted(Comparator.comparingDouble(Candidate::likeness).reversed())
        .limit(LISTED)
        .map(Candidate::node)
        .toList();
  }

  private static String text(Node node, Selector.Field field) {
    String own =
        switch (field) {
          case ID -> node.identifier();
          case TYPE -> node.type();
          case PLACEHOLDER -> node.placeholder();
          case LABEL, VALUE, TEXT -> node.label();
        };
    return Stream.of(own, node.label(), node.placeholder())
        .map(Texts::orEmpty)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** The share of neighbouring letter pairs that two texts have in common. */
  private static double likeness(Set<Integer> one, Set<Integer> other) {
    return 2.0 * other.stream().filter(one::contains).count() / (one.size() + other.size());
  }

  private static Set<Integer> pairs(String text) {
    String start = text.substring(0, Math.min(text.length(), COMPARED_CHARS));
    String padded = " " + Texts.fold(start).toLowerCase(Locale.ROOT) + " ";
    Set<Integer> pairs = new HashSet<>();
    for (int i = 1; i < padded.length(); i++) {
      pairs.add(padded.charAt(i - 1) << 16 | padded.charAt(i));
    }
    return pairs;
  }
}
