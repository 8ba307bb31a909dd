package dev.truetap.internal.element;

import dev.truetap.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Writes a tree as an outline, or as its difference from the last one. */
final class Outliner {
  private static final int DEEPEST = 20;

  private final ElementTree tree;
  private final BitSet worthShowing;
  private final BitSet listed;
  private final int[] depths;

  Outliner(ElementTree tree, boolean interactive, boolean everything) {
    this.tree = tree;
    worthShowing = worthShowing(tree);
    if (everything) {
      worthShowing.set(0, tree.size());
    }
    listed = interactive ? interactive(tree, worthShowing) : worthShowing;
    int[] above = tree.nearestAncestors(listed::get);
    depths = new int[tree.size()];
    for (int i = 0; i < depths.length; i++) {
      depths[i] = above[i] == ElementTree.NONE ? 0 : Math.min(DEEPEST, depths[above[i]] + 1);
    }
  }

  Elements.View withoutRefs() {
    List<String> lines = listed.stream().mapToObj(i -> indented(i, Lines.full(tree, i))).toList();
    return view(text(tree, lines, "(no elements)"), List.of());
  }

  /** Gives out refs, and records what is shown for the next diff. */
  Elements.View withRefs(Refs refs, String app, boolean diff) {
    Identities identities = new Identities(tree, refs.salt(), app);
    Ties ties = new Ties(tree, identities);
    List<OutlineDiff.Line> lines = new ArrayList<>();
    List<String> whole = new ArrayList<>();
    Set<Integer> present = new HashSet<>();
    for (int i = worthShowing.nextSetBit(0); i >= 0; i = worthShowing.nextSetBit(i + 1)) {
      int ref = refs.number(ties, i);
      present.add(ref);
      if (listed.get(i)) {
        Node node = tree.node(i);
        String text = "@e" + ref + " " + Lines.full(tree, i);
        // A line cuts a long value short, and a change can lie beyond the cut.
        String digest =
            identities.digest(text, ElementTypes.isSecure(node) ? "" : ElementTypes.value(node));
        lines.add(new OutlineDiff.Line(text, new OutlineDiff.Shown(ref, Lines.type(node), digest)));
        whole.add(indented(i, text));
      }
    }
    String text =
        diff
            ? OutlineDiff.text(refs.shown(), lines, present, tree)
            : text(tree, whole, "(no elements)");
    refs.show(lines.stream().map(OutlineDiff.Line::shown).toList());
    return view(text, lines);
  }

  /** The lines, or what is to be said of none. A truncated snapshot never says "none". */
  static String noted(List<String> lines, boolean truncated, String none) {
    if (!truncated) {
      return lines.isEmpty() ? none : String.join("\n", lines);
    }
    StringJoiner text = new StringJoiner("\n");
    text.add("(truncated: the runner left elements out, so more may be on the screen)");
    lines.forEach(text::add);
    return text.toString();
  }

  private String indented(int position, String line) {
    return "  ".repeat(depths[position]) + line;
  }

  /** The lines, with what must be said of the screen as a whole. */
  static String text(ElementTree tree, List<String> lines, String none) {
    String keyboard = tree.layout().keyboard() == null ? "" : "\n(keyboard is up)";
    String system =
        tree.snapshot().systemSurface() == null
            ? ""
            : "\n(this is the system's, and hides the app)";
    return noted(lines, tree.truncated(), none) + keyboard + system;
  }

  private Elements.View view(String text, List<OutlineDiff.Line> lines) {
    return new Elements.View(
        text, listed.stream().mapToObj(tree::node).toList(), tree.snapshot(), lines);
  }

  /** All but bare wrappers, the keys, and text that repeats the label of what it is in. */
  private static BitSet worthShowing(ElementTree tree) {
    BitSet shown = new BitSet();
    int[] above = new int[tree.size()];
    for (int i = 0; i < above.length; i++) {
      Node node = tree.node(i);
      int parent = tree.parent(i);
      above[i] = parent == ElementTree.NONE || shown.get(parent) ? parent : above[parent];
      String label = Texts.orEmpty(node.label());
      boolean repeats = above[i] != ElementTree.NONE && label.equals(tree.node(above[i]).label());
      String value = ElementTypes.value(node);
      boolean tells =
          (!label.isEmpty() && !repeats)
              || !tree.tellingId(i).isEmpty()
              || (!value.isEmpty() && !value.equals(label));
      boolean matters =
          ElementTypes.isControl(node) || ElementTypes.scrolls(node) || ElementTypes.isModal(node);
      shown.set(i, !tree.isApp(i) && !tree.layout().inKeyboard(i) && (tells || matters));
    }
    return shown;
  }

  /** Controls and lists, with the text of alerts and of controls that have no label. */
  private static BitSet interactive(ElementTree tree, BitSet shown) {
    int[] explained =
        tree.nearestAncestors(
            i ->
                ElementTypes.isModal(tree.node(i))
                    || (ElementTypes.isControl(tree.node(i))
                        && Texts.orEmpty(tree.node(i).label()).isEmpty()));
    BitSet kept = new BitSet();
    for (int i = shown.nextSetBit(0); i >= 0; i = shown.nextSetBit(i + 1)) {
      Node node = tree.node(i);
      kept.set(
          i,
          ElementTypes.isControl(node)
              || ElementTypes.scrolls(node)
              || ElementTypes.isModal(node)
              // A custom control has the type Other.
              || (ElementTypes.isWrapper(node) && !Texts.orEmpty(node.label()).isEmpty())
              || (ElementTypes.isText(node) && explained[i] != ElementTree.NONE));
    }
    return kept;
  }
}
