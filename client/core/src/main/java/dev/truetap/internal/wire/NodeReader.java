package dev.truetap.internal.wire;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.truetap.Node;
import dev.truetap.Rect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams the nodes of a snapshot. Fields that it does not know are skipped. */
final class NodeReader {
  private static final int BAD = Integer.MIN_VALUE;

  /** XCTest's names for the types of iOS that the runner sends as {@code Element(n)}. */
  private static final Map<String, String> NAMES =
      Map.ofEntries(
          Map.entry("Element(3)", "Group"),
          Map.entry("Element(5)", "Sheet"),
          Map.entry("Element(6)", "Drawer"),
          Map.entry("Element(7)", "Alert"),
          Map.entry("Element(8)", "Dialog"),
          Map.entry("Element(11)", "RadioGroup"),
          Map.entry("Element(13)", "DisclosureTriangle"),
          Map.entry("Element(14)", "PopUpButton"),
          Map.entry("Element(15)", "ComboBox"),
          Map.entry("Element(16)", "MenuButton"),
          Map.entry("Element(17)", "ToolbarButton"),
          Map.entry("Element(18)", "Popover"),
          Map.entry("Element(23)", "TabGroup"),
          Map.entry("Element(25)", "StatusBar"),
          Map.entry("Element(27)", "TableRow"),
          Map.entry("Element(28)", "TableColumn"),
          Map.entry("Element(34)", "PageIndicator"),
          Map.entry("Element(39)", "PickerWheel"),
          Map.entry("Element(44)", "Icon"),
          Map.entry("Element(47)", "ScrollBar"),
          Map.entry("Element(51)", "DatePicker"),
          Map.entry("Element(53)", "Menu"),
          Map.entry("Element(55)", "MenuBar"),
          Map.entry("Element(56)", "MenuBarItem"),
          Map.entry("Element(57)", "Map"),
          Map.entry("Element(67)", "ColorWell"),
          Map.entry("Element(80)", "Tab"));

  private final JsonParser in;

  /** One string for each type: a tree has few, and a locator hashes every node's many times. */
  private final Map<String, String> types = new HashMap<>();

  NodeReader(JsonParser in) {
    // Positions come in thirds of a point, which the JDK parses with big integers.
    this.in = in.enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER.mappedFeature());
  }

  /** Reads to the end of the array. One malformed node makes the whole list null. */
  @Nullable List<Node> list() throws IOException {
    List<Node> nodes = new ArrayList<>();
    boolean malformed = false;
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      Node node = token == JsonToken.START_OBJECT ? node(nodes.size()) : null;
      in.skipChildren();
      if (node == null) {
        malformed = true;
      } else {
        nodes.add(node);
      }
    }
    return malformed ? null : nodes;
  }

  private @Nullable Node node(int position) throws IOException {
    int index = position;
    int parent = -1;
    int depth = 0;
    String type = null;
    String label = null;
    String identifier = null;
    String value = null;
    String placeholder = null;
    Rect rect = null;
    Boolean hittable = null;
    boolean enabled = true;
    boolean focused = false;
    boolean selected = false;
    boolean above = false;
    boolean below = false;
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      JsonToken token = in.nextToken();
      switch (name) {
        case "index" -> index = whole(token, position);
        case "parentIndex" -> parent = whole(token, -1);
        case "depth" -> depth = whole(token, 0);
        case "type" -> type = in.getValueAsString();
        case "label" -> label = in.getValueAsString();
        case "identifier" -> identifier = in.getValueAsString();
        case "value" -> value = in.getValueAsString();
        case "placeholder" -> placeholder = in.getValueAsString();
        case "rect" -> rect = token == JsonToken.START_OBJECT ? rect() : null;
        case "enabled" -> enabled = token != JsonToken.VALUE_FALSE;
        case "hittable" ->
            hittable = token.isBoolean() ? Boolean.valueOf(in.getBooleanValue()) : null;
        case "focused" -> focused = token == JsonToken.VALUE_TRUE;
        case "selected" -> selected = token == JsonToken.VALUE_TRUE;
        case "hiddenContentAbove" -> above = token == JsonToken.VALUE_TRUE;
        case "hiddenContentBelow" -> below = token == JsonToken.VALUE_TRUE;
        default -> {}
      }
      in.skipChildren();
    }
    if (type == null || rect == null || index == BAD || parent == BAD || depth == BAD) {
      return null;
    }
    return new Node(
        index,
        parent,
        depth,
        types.computeIfAbsent(type, NodeReader::typeName),
        label,
        identifier,
        value,
        placeholder,
        rect,
        enabled,
        hittable,
        focused,
        selected,
        above,
        below);
  }

  private static String typeName(String sent) {
    return NAMES.getOrDefault(sent, sent).intern();
  }

  /** Jackson would throw on a number that is too large, and the reply would count as lost. */
  private int whole(JsonToken token, int absent) throws IOException {
    if (token == JsonToken.VALUE_NULL) {
      return absent;
    }
    boolean fits =
        token == JsonToken.VALUE_NUMBER_INT && in.getNumberType() == JsonParser.NumberType.INT;
    return fits ? in.getIntValue() : BAD;
  }

  private @Nullable Rect rect() throws IOException {
    double x = Double.NaN;
    double y = Double.NaN;
    double width = Double.NaN;
    double height = Double.NaN;
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      double number = in.nextToken().isNumeric() ? in.getDoubleValue() : Double.NaN;
      switch (name) {
        case "x" -> x = number;
        case "y" -> y = number;
        case "width" -> width = number;
        case "height" -> height = number;
        default -> {}
      }
      in.skipChildren();
    }
    boolean finite =
        Double.isFinite(x)
            && Double.isFinite(y)
            && Double.isFinite(width)
            && Double.isFinite(height);
    return finite ? new Rect(x, y, width, height) : null;
  }
}
