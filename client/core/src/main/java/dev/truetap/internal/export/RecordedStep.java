package dev.truetap.internal.export;

import dev.truetap.internal.element.StableSelector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was done, in the terms that an export needs.
 *
 * @param values as its kind describes them
 * @param variable the name under which its text is given, which is then not among the values; empty
 *     if the text is secret and has no name yet
 * @param inDoubt whether it failed although it may have been performed
 */
public record RecordedStep(
    Kind kind,
    @Nullable String app,
    @Nullable StableSelector element,
    List<String> values,
    @Nullable String variable,
    boolean inDoubt) {
  /** What was done, with how many values it has at least. Constants are given by their names. */
  public enum Kind {
    /** On the element, or without one, at x and y. */
    TAP(0),
    DOUBLE_TAP(0),
    /** The milliseconds, then as a tap. */
    LONG_PRESS(1),
    /** The text. */
    FILL(1),
    TYPE(1),
    /** The direction. */
    SWIPE(1),
    SCROLL(1),
    /** The directions. */
    SCROLL_INTO_VIEW(1),
    /** From x and y, to x and y. */
    DRAG(4),
    /** The kind of check, and its text or count. */
    EXPECT(2),
    /** Whether it was accepted, and the button if that is known. */
    ALERT(2),
    /** The control. */
    PRESS(1),
    /** The orientation. */
    ROTATE(1),
    LAUNCH(0),
    ACTIVATE(0),
    TERMINATE(0),
    CLEAR_STATE(0),
    /** The URL. */
    OPEN_URL(1),
    /** The change and the service, as simctl names them. */
    PERMISSION(2),
    /** The latitude and the longitude. */
    LOCATION(2),
    /** The appearance. */
    APPEARANCE(1),
    /** The name of something that no export can do. */
    OTHER(1);

    private final int values;

    Kind(int values) {
      this.values = values;
    }
  }

  public RecordedStep {
    values = List.copyOf(values);
    if (values.size() < kind.values) {
      throw new IllegalArgumentException("a value is missing");
    }
  }

  /** Something that an export can only mention. */
  public static RecordedStep other(String name) {
    return new RecordedStep(Kind.OTHER, null, null, List.of(name), null, false);
  }

  String value(int index) {
    return values.get(index);
  }

  RecordedStep withVariable(String name) {
    return new RecordedStep(kind, app, element, values, name, inDoubt);
  }

  RecordedStep doubted() {
    return new RecordedStep(kind, app, element, values, variable, true);
  }
}
