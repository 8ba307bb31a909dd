package dev.truetap.webdriver.internal.source;

import dev.truetap.Node;
import dev.truetap.internal.element.ElementTypes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells which labels of a raw snapshot are the elements' own. The runner gives an element without a
 * label its value, or else the first text within four levels below it. A label that it would have
 * given anyway can be either, so the habits of UIKit, SwiftUI and React Native decide.
 */
final class OwnLabels {
  private static final int LENDING_LEVELS = 4;

  /** Types that are named by the text that they show, besides the controls. */
  private static final Set<String> CAPTIONED =
      Set.of("Application", "Alert", "Sheet", "StaticText", "Image", "Icon");

  private final List<Node> nodes;
  private final List<List<Integer>> children = new ArrayList<>();
  private final BitSet own = new BitSet();

  /** The boxes that were taken to have a label of their own only because its source is far away. */
  private final BitSet repeats = new BitSet();

  private OwnLabels(List<Node> nodes) {
    this.nodes = nodes;
    for (Node node : nodes) {
      children.add(new ArrayList<>());
      if (node.parentIndex() >= 0) {
        children.get(node.parentIndex()).add(node.index());
      }
    }
  }

  /** The positions with a label of their own, in a list that is numbered in tree order. */
  static BitSet of(List<Node> nodes) {
    OwnLabels labels = new OwnLabels(nodes);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      labels.judge(i);
    }
    labels.keepThoseOfNestedBoxes();
    return labels.own;
  }

  private void judge(int position) {
    Node node = nodes.get(position);
    String label = node.label();
    if (label == null) {
      return;
    }
    if (node.type().equals("Window")) {
      own.set(
          position,
          childWithSameLabel(position) == null
              && !label.equals(textBelow(position, LENDING_LEVELS)));
    } else if (label.equals(node.value())) {
      own.set(position, isNamedByItsValue(node));
    } else if (node.value() != null || !label.equals(textBelow(position, LENDING_LEVELS))) {
      own.set(position);
      repeats.set(position, isBox(node) && childWithSameLabel(position) != null);
    } else if (node.type().equals("Cell")) {
      // A standard cell is labelled as its one text. SwiftUI's and custom ones mostly have no
      // label.
      Node source = childWithSameLabel(position);
      long texts =
          children.get(position).stream()
              .filter(i -> nodes.get(i).type().equals("StaticText"))
              .count();
      own.set(position, source != null && !isBox(source) && texts <= 1);
    } else {
      own.set(position, CAPTIONED.contains(node.type()) || ElementTypes.isControl(node));
    }
  }

  /** A field's label that equals its content is the content. A text's is its label. */
  private static boolean isNamedByItsValue(Node node) {
    return CAPTIONED.contains(node.type())
        || Set.of("Button", "Link", "Cell", "Key").contains(node.type());
  }

  /**
   * React Native labels every view with the texts inside it. So a box in a box that has such a
   * label has its own too, and of a long chain of boxes with one label only the top can be lent.
   */
  private void keepThoseOfNestedBoxes() {
    int[] sameAbove = new int[nodes.size()];
    BitSet labelling = new BitSet();
    for (int i = 1; i < sameAbove.length; i++) {
      Node node = nodes.get(i);
      Node parent = nodes.get(node.parentIndex());
      String label = node.label();
      if (!isBox(node) || label == null || label.equals(node.value())) {
        continue;
      }
      boolean chained = label.equals(parent.label()) && !isCaptioned(parent);
      sameAbove[i] = chained ? sameAbove[parent.index()] + 1 : 0;
      boolean nested = labelling.get(parent.index()) || sameAbove[i] >= LENDING_LEVELS;
      boolean proven = own.get(i) && !repeats.get(i);
      own.set(i, nested || proven);
      labelling.set(i, nested || (proven && startsWithFirstText(i, label)));
    }
  }

  private boolean isCaptioned(Node node) {
    return own.get(node.index()) && !isBox(node);
  }

  private boolean startsWithFirstText(int position, String label) {
    String first = textBelow(position, LENDING_LEVELS);
    return first != null && label.startsWith(first + " ");
  }

  /** The text that the runner would lend this element. */
  private @Nullable String textBelow(int position, int levels) {
    for (int child : levels == 0 ? List.<Integer>of() : children.get(position)) {
      Node node = nodes.get(child);
      String text = own.get(child) ? node.label() : node.value();
      text = text != null ? text : textBelow(child, levels - 1);
      if (text != null) {
        return text;
      }
    }
    return null;
  }

  private @Nullable Node childWithSameLabel(int position) {
    String label = nodes.get(position).label();
    return children.get(position).stream()
        .map(nodes::get)
        .filter(child -> label != null && label.equals(child.label()))
        .findFirst()
        .orElse(null);
  }

  private static boolean isBox(Node node) {
    return node.type().equals("Other");
  }
}
