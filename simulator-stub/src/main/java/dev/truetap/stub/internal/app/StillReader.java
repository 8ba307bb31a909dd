package dev.truetap.stub.internal.app;

import dev.truetap.stub.internal.app.AppSpec.StillElement;
import dev.truetap.stub.internal.json.Fields;
import java.util.ArrayList;
import java.util.List;

/** Reads the tree of a still screen, which an app file states node by node. */
final class StillReader {
  private static final int MAX_ELEMENTS = 50_000;
  private static final int MAX_LEVELS = 200;

  private int count;

  private StillReader() {}

  static List<StillElement> windows(Fields screen) {
    screen.only("windows");
    List<StillElement> windows = new StillReader().elements(screen, "windows", 1);
    if (windows.isEmpty()) {
      throw screen.bad("windows", "needs at least one element");
    }
    return windows;
  }

  private List<StillElement> elements(Fields parent, String name, int level) {
    List<StillElement> elements = new ArrayList<>();
    for (Fields element : parent.objects(name)) {
      if (++count > MAX_ELEMENTS || level > MAX_LEVELS) {
        throw parent.bad(
            name,
            "a screen holds at most " + MAX_ELEMENTS + " elements, in " + MAX_LEVELS + " levels");
      }
      elements.add(element(element, level));
    }
    return elements;
  }

  private StillElement element(Fields element, int level) {
    element.only(
        "type",
        "id",
        "label",
        "value",
        "placeholder",
        "rect",
        "enabled",
        "selected",
        "focused",
        "visible",
        "children");
    return new StillElement(
        "still#" + count,
        AppReader.type(element),
        element.text("id", ""),
        element.text("label", ""),
        element.scalar("value", ""),
        element.text("placeholder", ""),
        AppReader.rect(element),
        element.flag("enabled", true),
        element.flag("selected", false),
        element.flag("focused", false),
        element.has("visible") ? element.flag("visible", true) : null,
        elements(element, "children", level + 1));
  }
}
