package dev.truetap.stub.internal.capture;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.ElementTypes;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One element of a captured screen, as XCTest would have it. Text that it lacks is empty.
 *
 * @param visible what the device measured, or null if the capture does not say
 */
record CapturedElement(
    String type,
    Texts texts,
    Rect rect,
    boolean enabled,
    boolean selected,
    boolean focused,
    @Nullable Boolean visible,
    List<CapturedElement> children) {
  static final String TYPE_PREFIX = "XCUIElementType";
  static final int MAX_ELEMENTS = 50_000;
  static final int MAX_LEVELS = 200;

  record Texts(String id, String label, String value, String placeholder) {
    static final Texts NONE = new Texts("", "", "", "");

    /** WebDriverAgent gives a text without a value its label as one, which XCTest does not. */
    Texts withoutEchoedValue(String type) {
      return type.equals("StaticText") && value.equals(label)
          ? new Texts(id, label, "", placeholder)
          : this;
    }
  }

  /** The type's name without WebDriverAgent's prefix. */
  static String typeNamed(String name, String place) {
    String type = name.startsWith(TYPE_PREFIX) ? name.substring(TYPE_PREFIX.length()) : name;
    if (!ElementTypes.isKnown(type)) {
      throw new BadInputException(place + ": \"" + name + "\" is no type of XCTest element");
    }
    return type;
  }

  /** Refuses an element that is one too many, or lies too deep. Both count from 1. */
  static void checkLimits(int number, int level, String place) {
    if (number > MAX_ELEMENTS) {
      throw new BadInputException(place + ": a screen may have " + MAX_ELEMENTS + " elements");
    }
    if (level > MAX_LEVELS) {
      throw new BadInputException(place + ": elements may nest " + MAX_LEVELS + " levels deep");
    }
  }

  /** The {@code rect} of an element in JSON, which both JSON formats write alike. */
  static Rect rectOf(Fields element) {
    element.require("rect");
    Fields rect = element.object("rect");
    List.of("x", "y", "width", "height").forEach(rect::require);
    return new Rect(
        rect.number("x", 0),
        rect.number("y", 0),
        rect.number("width", 0),
        rect.number("height", 0));
  }

  /** An element of this type that only holds others. */
  static CapturedElement wrapper(String type, Rect rect, List<CapturedElement> children) {
    return new CapturedElement(type, Texts.NONE, rect, true, false, false, null, children);
  }

  /** The element as an app file writes it. */
  ObjectNode toJson() {
    ObjectNode json = Json.object().put("type", type);
    putText(json, "id", texts.id());
    putText(json, "label", texts.label());
    putText(json, "value", texts.value());
    putText(json, "placeholder", texts.placeholder());
    json.putArray("rect").add(rect.x()).add(rect.y()).add(rect.width()).add(rect.height());
    json.put("enabled", enabled).put("selected", selected).put("focused", focused);
    if (visible != null) {
      json.put("visible", visible);
    }
    if (!children.isEmpty()) {
      ArrayNode list = json.putArray("children");
      children.forEach(child -> list.add(child.toJson()));
    }
    return json;
  }

  private static void putText(ObjectNode json, String name, String text) {
    if (!text.isEmpty()) {
      json.put(name, text);
    }
  }
}
