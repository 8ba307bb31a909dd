package dev.truetap.flow.internal.model;

import dev.truetap.flow.internal.expr.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Picks elements that meet every member. It prints as written, with no variable's value. */
public record FlowSelector(
    @Nullable Text text,
    @Nullable Text id,
    @Nullable Integer index,
    Map<State, Boolean> states,
    Size size,
    Set<Trait> traits,
    List<Related> related) {

  /** A flag of an element. */
  public enum State {
    ENABLED,
    CHECKED,
    FOCUSED,
    SELECTED
  }

  /** A quality of an element, for those with no text or id to go by. */
  public enum Trait {
    TEXT,
    LONG_TEXT,
    SQUARE;

    /** The word in a flow. */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** How an element stands to another. */
  public enum Relation {
    BELOW("below"),
    ABOVE("above"),
    LEFT_OF("leftOf"),
    RIGHT_OF("rightOf"),
    CHILD_OF("childOf"),
    CONTAINS_CHILD("containsChild"),
    CONTAINS_DESCENDANT("containsDescendants");

    private final String key;

    Relation(String key) {
      this.key = key;
    }

    /** The key in a flow. */
    public String key() {
      return key;
    }
  }

  /** A relation to whatever {@code other} picks. */
  public record Related(Relation relation, FlowSelector other) {}

  /** A width and a height in points, each within {@code tolerance} if given. */
  public record Size(@Nullable Integer width, @Nullable Integer height, int tolerance) {
    public static final Size ANY = new Size(null, null, 0);
  }

  /** The short form: text alone. */
  public static FlowSelector ofText(Text text) {
    return new FlowSelector(text, null, null, Map.of(), Size.ANY, Set.of(), List.of());
  }

  @Override
  public String toString() {
    StringJoiner words = new StringJoiner(" ");
    if (text != null) {
      words.add("\"" + text + "\"");
    }
    if (id != null) {
      words.add("id \"" + id + "\"");
    }
    states.forEach(
        (state, on) -> words.add((on ? "" : "not ") + state.name().toLowerCase(Locale.ROOT)));
    if (size.width() != null) {
      words.add("width " + size.width());
    }
    if (size.height() != null) {
      words.add("height " + size.height());
    }
    traits.forEach(trait -> words.add("trait " + trait.word()));
    related.forEach(r -> words.add(r.relation().key() + " (" + r.other() + ")"));
    if (index != null) {
      words.add("index " + index);
    }
    return words.toString();
  }
}
