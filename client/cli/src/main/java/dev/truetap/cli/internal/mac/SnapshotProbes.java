package dev.truetap.cli.internal.mac;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The probes of how the runner turns an element tree into a snapshot. They only read. */
record SnapshotProbes(BareCommands runner) {
  /** Every other type comes as {@code Element(n)}. */
  private static final Set<String> NAMED_TYPES =
      Set.of(
          """
          ActivityIndicator Application Button Cell CheckBox CollectionView Image Key Keyboard Link
          MenuItem NavigationBar Other Picker ProgressIndicator RadioButton ScrollView SearchField
          SecureTextField SegmentedControl Slider StaticText Stepper Switch TabBar Table TextField
          TextView Toggle Toolbar WebView Window
          """
              .split("\\s+"));

  private JsonNode snapshot(boolean raw) throws IOException {
    return runner.data("snapshot", Json.object().put("raw", raw));
  }

  private List<JsonNode> nodes(boolean raw) throws IOException {
    List<JsonNode> nodes = new ArrayList<>();
    snapshot(raw).path("nodes").forEach(nodes::add);
    if (nodes.isEmpty()) {
      throw new BareCommands.NoAnswer("the snapshot has no nodes");
    }
    return nodes;
  }

  Finding backend() throws IOException {
    JsonNode quality = snapshot(false).path("snapshotQuality");
    return Finding.of(
        quality.path("backend").asText("unnamed")
            + ", "
            + quality.path("state").asText("no state"));
  }

  /** Some parents of a text have no label of their own, so all have one only if it is inherited. */
  Finding inheritedLabels() throws IOException {
    List<JsonNode> nodes = nodes(true);
    Map<Integer, JsonNode> byIndex = new HashMap<>();
    nodes.forEach(node -> byIndex.put(node.path("index").asInt(), node));
    boolean inherited =
        nodes.stream()
            .filter(ofType("StaticText").and(node -> node.has("label")))
            .map(node -> byIndex.getOrDefault(node.path("parentIndex").asInt(-1), node))
            .allMatch(parent -> parent.has("label"));
    return Finding.of(
        inherited ? "whatever holds a text bears a label" : "a text's parent has no label");
  }

  Finding typeNames() throws IOException {
    List<String> others =
        nodes(true).stream()
            .map(node -> node.path("type").asText())
            .filter(type -> !NAMED_TYPES.contains(type) && !type.matches("Element\\([0-9]+\\)"))
            .distinct()
            .sorted()
            .toList();
    return Finding.of(
        others.isEmpty()
            ? "the 32 known ones, or Element(n)"
            : "also " + String.join(", ", others));
  }

  Finding droppedWrappers() throws IOException {
    Predicate<JsonNode> bare =
        ofType("Other").and(node -> !node.has("label") && !node.has("identifier"));
    long all = nodes(true).stream().filter(bare).count();
    long kept = nodes(false).stream().filter(bare).count();
    return Finding.of(
        kept < all
            ? "wrappers without text are dropped, unless raw"
            : "no wrapper without text is dropped");
  }

  Finding clippedRects() throws IOException {
    return Finding.of(
        (overhangs(nodes(false)) ? "some leave the display" : "all lie on the display")
            + (overhangs(nodes(true)) ? ", and some raw ones do not" : ", and so do all raw ones"));
  }

  private static boolean overhangs(List<JsonNode> nodes) {
    double end = bottom(nodes.get(0)) + 0.5;
    return nodes.stream().anyMatch(node -> top(node) < -0.5 || bottom(node) > end);
  }

  /** XCTest's own hit test, on a row that has a label and lies below the display. */
  Finding hitTestOffScreen() throws IOException {
    List<JsonNode> nodes = nodes(true);
    Optional<JsonNode> row =
        nodes.stream()
            .filter(ofType("Cell").and(node -> node.has("label")))
            .filter(node -> top(node) >= bottom(nodes.get(0)))
            .findFirst();
    return row.isEmpty()
        ? Finding.of("no row lies below the display")
        : query("label", row.get().path("label").asText());
  }

  /** The same, on the element that carries the identifier of a row in plain sight. */
  Finding hitTestInSight(String label) throws IOException {
    Optional<JsonNode> row =
        nodes(false).stream()
            .filter(node -> node.path("label").asText().equals(label) && node.has("identifier"))
            .findFirst();
    return row.isEmpty()
        ? Finding.of("the row has no identifier")
        : query("id", row.get().path("identifier").asText());
  }

  /** Says whether the runner finds one match, and whether that is hittable. */
  Finding query(String key, String value) throws IOException {
    JsonNode reply =
        runner.send(
            "querySelector", Json.object().put("selectorKey", key).put("selectorValue", value));
    JsonNode data = reply.path("data");
    if (!reply.path("ok").asBoolean()) {
      return Finding.of(BareCommands.refusal(reply));
    }
    if (!data.path("found").asBoolean()) {
      return Finding.of("not found");
    }
    return Finding.of(data.at("/nodes/0/hittable").asBoolean() ? "hittable" : "not hittable");
  }

  Finding emptyField() throws IOException {
    JsonNode field = nodes(true).stream().filter(ofType("SearchField")).findFirst().orElse(null);
    if (field == null) {
      return Finding.of("there is no search field");
    }
    return Finding.of(
        field.has("value") && field.path("value").equals(field.path("placeholder"))
            ? "its value is its placeholder"
            : "its value is not its placeholder");
  }

  /** Needs the keyboard, which has a window of its own in front of the search field's. */
  Finding windowOrder() throws IOException {
    return Finding.of(order(nodes(false)) + ", and in a raw snapshot " + order(nodes(true)));
  }

  private static String order(List<JsonNode> nodes) {
    int keyboard = indexOf(nodes, "Keyboard");
    int field = indexOf(nodes, "SearchField");
    if (keyboard < 0 || field < 0) {
      return "no keyboard or no field";
    }
    return keyboard < field ? "front to back" : "back to front";
  }

  Finding keyboard() throws IOException {
    JsonNode frame = snapshot(false).path("keyboard").path("frame");
    List<JsonNode> nodes = nodes(false);
    int keyboard = indexOf(nodes, "Keyboard");
    if (frame.isMissingNode() || keyboard < 0) {
      return Finding.of("is not reported");
    }
    return Finding.of(
        (indexOf(nodes, "Key") < 0 ? "has no keys" : "has keys")
            + (frame.path("y").asDouble() < top(nodes.get(keyboard))
                ? ", and its frame takes in a bar above them"
                : ", and its frame takes in no bar"));
  }

  private static int indexOf(List<JsonNode> nodes, String type) {
    return IntStream.range(0, nodes.size())
        .filter(index -> ofType(type).test(nodes.get(index)))
        .findFirst()
        .orElse(-1);
  }

  private static Predicate<JsonNode> ofType(String type) {
    return node -> node.path("type").asText().equals(type);
  }

  private static double top(JsonNode node) {
    return node.path("rect").path("y").asDouble();
  }

  private static double bottom(JsonNode node) {
    return top(node) + node.path("rect").path("height").asDouble();
  }
}
