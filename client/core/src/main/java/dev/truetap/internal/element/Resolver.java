package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.Selector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the matches of a selector, in one pass over the tree for each selector and relation.
 *
 * @param refs the position of each ref's element, if it is still there
 * @param ownLabels the elements whose {@link Node#inheritedLabel} has turned out to be their own
 * @param timeCheck runs before each comparison of text, and throws to end a search that is overdue
 */
record Resolver(
    ElementTree tree, Map<Integer, Integer> refs, BitSet ownLabels, Runnable timeCheck) {
  /** How far two elements may overlap and still lie one above the other. */
  private static final double SLACK = 1;

  Resolver(ElementTree tree, Map<Integer, Integer> refs, BitSet ownLabels) {
    this(tree, refs, ownLabels, () -> {});
  }

  /** The positions of the matches. An anchor that matches several elements is an error. */
  List<Integer> matches(Query query) {
    List<Integer> found = counted(query);
    Integer nth = query.nth;
    if (nth == null) {
      return found;
    }
    int index = nth < 0 ? found.size() + nth : nth;
    return index >= 0 && index < found.size() ? List.of(found.get(index)) : List.of();
  }

  /** The matches among which an {@code nth} picks, in its order. */
  List<Integer> counted(Query query) {
    List<Integer> found = merged(candidates(query));
    query.relations.stream()
        .map(Query.Related::relation)
        .filter(Query.Relation::isSpatial)
        .findFirst()
        .ifPresent(side -> found.sort(Comparator.comparingDouble(i -> near(side, rect(i)))));
    return found;
  }

  /** Where the edge of a frame that faces an anchor lies, counted away from that anchor. */
  private static double near(Query.Relation side, Rect rect) {
    return switch (side) {
      case BELOW -> rect.y();
      case ABOVE -> -bottom(rect);
      case RIGHT_OF -> rect.x();
      default -> -(rect.x() + rect.width());
    };
  }

  /** The elements that a {@code within} names: a box counts even if its title matches too. */
  BitSet containers(Query query) {
    if (query.nth == null) {
      return candidates(query);
    }
    BitSet picked = new BitSet();
    matches(query).forEach(picked::set);
    return picked;
  }

  private BitSet candidates(Query query) {
    BitSet found = new BitSet(tree.size());
    if (query.ref == null) {
      found.set(0, tree.size());
    } else if (refs.containsKey(query.ref)) {
      found.set(refs.get(query.ref));
    }
    for (TextTerm term : query.texts) {
      keep(
          found,
          i -> {
            timeCheck.run();
            return term.matches(tree.node(i), ownLabel(i));
          });
    }
    // A tap on the app would land on whatever is in the middle of the screen.
    if (found.get(0) && tree.isApp(0) && query.ref == null && !query.names(Selector.Field.TYPE)) {
      found.clear(0);
    }
    query.states.forEach((state, wanted) -> keep(found, i -> is(i, state) == wanted));
    for (Query.Related related : query.relations) {
      keep(found, test(related));
    }
    return found;
  }

  private boolean is(int position, Selector.State state) {
    Node node = tree.node(position);
    return switch (state) {
      case ENABLED -> tree.layout().enabled(position);
      case FOCUSED -> node.focused();
      case SELECTED -> node.selected();
      case CHECKED -> ElementTypes.isChecked(node);
      case VISIBLE -> tree.layout().visible(position);
    };
  }

  private IntPredicate test(Query.Related related) {
    if (related.relation() == Query.Relation.WITHIN) {
      int[] container = tree.nearestAncestors(containers(related.other())::get);
      return i -> container[i] != ElementTree.NONE;
    }
    if (related.relation() == Query.Relation.IS) {
      return Set.copyOf(matches(related.other()))::contains;
    }
    if (!related.relation().isSpatial()) {
      BitSet inner = containers(related.other());
      BitSet holders = new BitSet();
      for (int i = tree.size() - 1; i > 0; i--) {
        if ((inner.get(i) || holders.get(i)) && tree.parent(i) != ElementTree.NONE) {
          holders.set(tree.parent(i));
        }
      }
      return i -> holders.get(i) || (related.relation() == Query.Relation.HAS_TEXT && inner.get(i));
    }
    List<Integer> anchors = tree.unblocked(matches(related.other()));
    if (anchors.size() > 1) {
      throw ElementErrors.ambiguous(related.other(), tree, anchors);
    }
    if (anchors.isEmpty()) {
      return i -> false;
    }
    int position = anchors.get(0);
    Rect anchor = rect(position);
    Query.Relation side = related.relation();
    boolean upright = side == Query.Relation.BELOW || side == Query.Relation.ABOVE;
    double far = near(side, anchor) + (upright ? anchor.height() : anchor.width());
    return i ->
        i != position
            && near(side, rect(i)) >= far - SLACK
            && (upright
                || (rect(i).y() < bottom(anchor) - SLACK && anchor.y() < bottom(rect(i)) - SLACK));
  }

  /** Counts a control and its text as the control, and a row or box as what has its label. */
  private List<Integer> merged(BitSet found) {
    BitSet kept = (BitSet) found.clone();
    if (found.cardinality() > 1) {
      int[] outer = tree.nearestAncestors(found::get);
      for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(i + 1)) {
        if (outer[i] == ElementTree.NONE) {
          continue;
        }
        // What was merged into a control hands its own children on to that control.
        while (!kept.get(outer[i]) && isPart(outer[i], outer)) {
          outer[i] = outer[outer[i]];
        }
        if (isPart(i, outer)) {
          kept.clear(i);
        } else if (sameLabel(i, outer[i])) {
          kept.clear(outer[i]);
        }
      }
      dropCaptions(kept);
    }
    List<Integer> positions = new ArrayList<>();
    kept.stream().forEach(positions::add);
    return positions;
  }

  /** iOS can list a control's text beside it in the tree: drawn on it, or on a switch's line. */
  private void dropCaptions(BitSet found) {
    Map<String, List<Integer>> controls = new HashMap<>();
    found.stream()
        .filter(i -> ElementTypes.isControl(tree.node(i)) && !label(i).isEmpty())
        .forEach(i -> controls.computeIfAbsent(family(i), key -> new ArrayList<>()).add(i));
    keep(
        found,
        i ->
            !ElementTypes.isText(tree.node(i))
                || controls.getOrDefault(family(i), List.of()).stream()
                    .noneMatch(control -> isCaption(i, control)));
  }

  private String family(int position) {
    return tree.parent(position) + " " + label(position);
  }

  private boolean isCaption(int text, int control) {
    Point middle = rect(text).center();
    boolean beside = ElementTypes.isSwitch(tree.node(control));
    return rect(control).contains(beside ? new Point(rect(control).x(), middle.y()) : middle);
  }

  private boolean isPart(int position, int[] outer) {
    Node node = tree.node(position);
    int whole = outer[position];
    if (whole == ElementTree.NONE || ElementTypes.isControl(node)) {
      return false;
    }
    // A title can hold a copy of itself. The outer one has the line in an outline.
    return ElementTypes.isControl(tree.node(whole))
        ? ElementTypes.isText(node) || sameLabel(position, whole)
        : ElementTypes.isText(tree.node(whole)) && sameLabel(position, whole);
  }

  private boolean sameLabel(int one, int other) {
    return !label(one).isEmpty() && label(one).equals(label(other));
  }

  private String label(int position) {
    return Texts.fold(Texts.orEmpty(ownLabel(position)));
  }

  private @Nullable String ownLabel(int position) {
    Node node = tree.node(position);
    return ownLabels.get(position) ? node.inheritedLabel() : node.label();
  }

  private Rect rect(int position) {
    return tree.node(position).rect();
  }

  private static double bottom(Rect rect) {
    return rect.y() + rect.height();
  }

  private static void keep(BitSet found, IntPredicate test) {
    for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(i + 1)) {
      if (!test.test(i)) {
        found.clear(i);
      }
    }
  }
}
