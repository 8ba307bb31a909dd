package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Selector;
import dev.truetap.Snapshot;
import dev.truetap.internal.io.Printable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed selector. All its terms must hold. */
public final class Query {
  /** How an element lies to another. */
  enum Relation {
    WITHIN,
    HAS,
    /** It is the other, or holds it. */
    HAS_TEXT,
    /** It is one of the other's matches. */
    IS,
    BELOW,
    ABOVE,
    LEFT_OF,
    RIGHT_OF;

    /** Whether it goes by where the two are drawn, rather than by the tree. */
    boolean isSpatial() {
      return compareTo(BELOW) >= 0;
    }
  }

  record Related(Relation relation, Query other) {}

  final List<TextTerm> texts = new ArrayList<>();
  final Map<Selector.State, Boolean> states = new EnumMap<>(Selector.State.class);
  final List<Related> relations = new ArrayList<>();
  @Nullable Integer nth;
  @Nullable Integer ref;
  String source = "";

  Query() {}

  /** The selector as it was written. */
  public String source() {
    return source;
  }

  /** The matches in a snapshot. The selector must hold no ref. */
  public List<Node> select(Snapshot snapshot) {
    ElementTree tree = new ElementTree(snapshot);
    return new Resolver(tree, Map.of(), new BitSet())
        .matches(this).stream().map(tree::node).toList();
  }

  /** Whether one of its own terms is about this field. */
  boolean names(Selector.Field field) {
    return texts.stream().anyMatch(term -> term.field() == field);
  }

  /** Whether a term about labels, at any depth, accepts this one. */
  boolean seeksLabel(String label) {
    return texts.stream()
            .anyMatch(
                term ->
                    (term.field() == Selector.Field.LABEL || term.field() == Selector.Field.TEXT)
                        && term.test(label))
        || relations.stream().anyMatch(related -> related.other().seeksLabel(label));
  }

  /** Every ref that it names, at any depth. */
  List<Integer> refs() {
    List<Integer> refs = new ArrayList<>();
    if (ref != null) {
      refs.add(ref);
    }
    relations.forEach(related -> refs.addAll(related.other().refs()));
    return refs;
  }

  /** Whether it has an {@code nth} of its own. */
  public boolean picks() {
    return nth != null;
  }

  /** Itself and the selectors inside it, as far as they have an {@code nth}. */
  List<Query> counting() {
    List<Query> counting = new ArrayList<>(nth == null ? List.of() : List.of(this));
    relations.forEach(related -> counting.addAll(related.other().counting()));
    return counting;
  }

  /** Whether it counts matches, at any depth, which takes the whole tree. */
  boolean counts() {
    return !counting().isEmpty();
  }

  /** The selector, fit for a message. */
  @Override
  public String toString() {
    return Printable.of(source, 200);
  }
}
