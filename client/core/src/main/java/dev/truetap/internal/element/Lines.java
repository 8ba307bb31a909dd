package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Point;
import java.util.StringJoiner;

/** Writes one element as one line. */
final class Lines {
  private static final int LONGEST_TEXT = 120;
  private static final int LONGEST_WORD = 80;

  private Lines() {}

  /** For a message: type, label and id. A value is left out, since it may be typed text. */
  static String brief(Node node) {
    return name(node, true).toString();
  }

  /** The same, with the place. */
  static String placed(Node node) {
    return brief(node) + " " + place(node);
  }

  private static String place(Node node) {
    Point center = node.rect().center();
    return "at " + Math.round(center.x()) + "," + Math.round(center.y());
  }

  /** Whether it is a control that only its place tells from the next, such as an icon button. */
  private static boolean isUnlabelled(ElementTree tree, int position) {
    Node node = tree.node(position);
    return ElementTypes.isControl(node)
        && Texts.orEmpty(node.label()).isEmpty()
        && Texts.orEmpty(node.identifier()).isEmpty()
        && Texts.orEmpty(node.placeholder()).isEmpty()
        && tree.descendants(position).stream()
            .allMatch(inner -> Texts.orEmpty(tree.node(inner).label()).isEmpty());
  }

  /** For an outline: all that tells the element's state. Plain text goes without its type. */
  static String full(ElementTree tree, int position) {
    Node node = tree.node(position);
    StringJoiner line =
        name(node, !ElementTypes.isText(node) || Texts.orEmpty(node.label()).isEmpty());
    String value = ElementTypes.value(node);
    if (ElementTypes.isSwitch(node) && (value.equals("0") || value.equals("1"))) {
      line.add(ElementTypes.isChecked(node) ? "checked" : "unchecked");
    } else if (!value.isEmpty() && !value.equals(node.label())) {
      line.add(
          ElementTypes.isSecure(node) ? "filled" : "value=" + Texts.quote(value, LONGEST_TEXT));
    }
    flag(line, isUnlabelled(tree, position), place(node));
    Layout layout = tree.layout();
    boolean exposed = layout.exposed(position).isPresent();
    flag(line, !layout.enabled(position), "disabled");
    flag(line, node.focused(), "focused");
    flag(line, node.selected(), "selected");
    flag(line, !exposed, "offscreen");
    flag(line, exposed && layout.clear(position).isEmpty(), "covered");
    flag(line, node.hiddenContentAbove(), "more-above");
    flag(line, node.hiddenContentBelow(), "more-below");
    return line.toString();
  }

  /** A further line for each text that {@link #full} cuts short. */
  static String uncut(Node node) {
    String label = Texts.orEmpty(node.label());
    String value = ElementTypes.isSecure(node) ? "" : ElementTypes.value(node);
    return (label.length() > LONGEST_TEXT ? "\n  label=" + Texts.quote(label) : "")
        + (value.length() > LONGEST_TEXT && !value.equals(label)
            ? "\n  value=" + Texts.quote(value)
            : "");
  }

  static String type(Node node) {
    return Texts.word(node.type(), LONGEST_WORD);
  }

  private static StringJoiner name(Node node, boolean typed) {
    StringJoiner line = new StringJoiner(" ");
    flag(line, typed, type(node));
    String label = Texts.orEmpty(node.label());
    String id = Texts.orEmpty(node.identifier());
    String placeholder = Texts.orEmpty(node.placeholder());
    if (!label.isEmpty()) {
      line.add(Texts.quote(label, LONGEST_TEXT));
    }
    if (!id.isEmpty()) {
      line.add("id=" + Texts.word(id, LONGEST_WORD));
    }
    if (!placeholder.isEmpty()) {
      line.add("placeholder=" + Texts.word(placeholder, LONGEST_TEXT));
    }
    return line;
  }

  private static void flag(StringJoiner line, boolean holds, String word) {
    if (holds) {
      line.add(word);
    }
  }
}
