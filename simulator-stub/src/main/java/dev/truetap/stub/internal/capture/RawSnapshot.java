package dev.truetap.stub.internal.capture;

import dev.truetap.stub.internal.app.ElementTypes;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.capture.CapturedElement.Texts;
import dev.truetap.stub.internal.json.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads what {@code truetap --json snapshot --raw} prints, or its {@code data} alone: a flat list
 * of nodes, each after its parent.
 */
final class RawSnapshot {
  /** The runner looks this many levels below an element for a label to give it. */
  private static final int INHERITED_LEVELS = 4;

  /** Types that often show their own label again in a text inside. 7 is Alert, and 5 is Sheet. */
  private static final Set<String> CAPTIONED =
      Set.of(
          "Application", "Button", "Cell", "Link", "StaticText", "Element(7)", "Element(5)", "Key");

  /** The smallest display for a snapshot that has no application to say how large it was. */
  private static final Rect DISPLAY = new Rect(0, 0, 390, 844);

  private record Listed(Fields node, int level, List<Listed> children) {}

  private RawSnapshot() {}

  static Capture read(Fields printed) {
    if (!printed.flag("ok", true)) {
      throw printed.bad("ok", "is false, so the file holds an error and no snapshot");
    }
    Fields data = printed.has("data") ? printed.object("data") : printed;
    if (data.objects("nodes").isEmpty()) {
      throw data.bad("nodes", "is missing or empty; use `truetap --json snapshot --raw`");
    }
    List<CapturedElement> roots = roots(data).stream().map(RawSnapshot::element).toList();
    boolean whole = roots.size() == 1 && roots.get(0).type().equals("Application");
    return new Capture(whole ? roots.get(0) : inApplication(roots), "", data.path() + ".nodes[0]");
  }

  private static List<Listed> roots(Fields data) {
    List<Listed> roots = new ArrayList<>();
    Map<Long, Listed> byIndex = new HashMap<>();
    for (Fields node : data.objects("nodes")) {
      node.require("index");
      long parentIndex = node.whole("parentIndex", -1, -1, Integer.MAX_VALUE);
      Listed parent = byIndex.get(parentIndex);
      if (parent == null && parentIndex >= 0) {
        throw node.bad("parentIndex", "names no earlier node; capture with --raw alone");
      }
      Listed listed = new Listed(node, parent == null ? 1 : parent.level() + 1, new ArrayList<>());
      CapturedElement.checkLimits(byIndex.size() + 1, listed.level(), node.path());
      if (byIndex.put(node.whole("index", 0, 0, Integer.MAX_VALUE), listed) != null) {
        throw node.bad("index", "is also that of an earlier node");
      }
      (parent == null ? roots : parent.children()).add(listed);
    }
    return roots;
  }

  /** A snapshot of a system prompt, or of one scope, has no application around its elements. */
  private static CapturedElement inApplication(List<CapturedElement> roots) {
    double width = DISPLAY.width();
    double height = DISPLAY.height();
    for (CapturedElement root : roots) {
      width = Math.max(width, root.rect().x() + root.rect().width());
      height = Math.max(height, root.rect().y() + root.rect().height());
    }
    Rect display = new Rect(0, 0, width, height);
    return CapturedElement.wrapper(
        "Application", display, List.of(CapturedElement.wrapper("Window", display, roots)));
  }

  private static CapturedElement element(Listed listed) {
    Fields node = listed.node();
    String type = CapturedElement.typeNamed(node.text("type"), node.path() + ".type");
    List<CapturedElement> children = listed.children().stream().map(RawSnapshot::element).toList();
    String label = node.text("label", "");
    String value = node.scalar("value", "");
    boolean captioned = CAPTIONED.contains(ElementTypes.wireName(type));
    // A label that the runner would give the element anyway is taken for an inherited one. The
    // stub then inherits it again, and its selectors, which go by true labels, do not match it.
    boolean inherited =
        value.isEmpty()
            ? !captioned && label.equals(firstText(children, INHERITED_LEVELS))
            : !captioned && label.equals(value);
    return new CapturedElement(
        type,
        new Texts(
            node.text("identifier", ""),
            inherited ? "" : label,
            value,
            node.text("placeholder", "")),
        CapturedElement.rectOf(node),
        node.flag("enabled", true),
        node.flag("selected", false),
        node.flag("focused", false),
        null,
        children);
  }

  /** The first label or value among these elements and below them, depth first. */
  private static String firstText(List<CapturedElement> elements, int levels) {
    for (CapturedElement element : levels == 0 ? List.<CapturedElement>of() : elements) {
      String text = element.texts().label();
      text = text.isEmpty() ? element.texts().value() : text;
      text = text.isEmpty() ? firstText(element.children(), levels - 1) : text;
      if (!text.isEmpty()) {
        return text;
      }
    }
    return "";
  }
}
