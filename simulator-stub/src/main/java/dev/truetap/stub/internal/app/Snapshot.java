package dev.truetap.stub.internal.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Acquisition.Entry;
import dev.truetap.stub.internal.app.Acquisition.Walk;
import dev.truetap.stub.internal.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Derives the reply to a {@code snapshot} from a screen, in the runner's steps: read the tree, clip
 * it, narrow it to the scope, and leave out what has no text and is no control.
 *
 * @param scope text to look for, or empty for the whole tree
 * @param degraded whether the runner has given up on XCTest for now; a raw snapshot still tries it
 */
public record Snapshot(boolean raw, long maxDepth, String scope, boolean degraded) {
  private static final int PRIVATE_MAX_DEPTH = 64;
  private static final Set<String> PRESENTATIONS = Set.of("Sheet", "Drawer", "Alert", "Dialog");
  private static final Map<String, String> REASONS =
      Map.of(
          "deferred", "XCTest was slow of late",
          "capture-failed", "the tree has too many nodes",
          "sparse-tree", "the tree has no content");

  /** A node that is in the reply. */
  private record Place(int index, int depth) {}

  /** One node on its own, as a query returns it: with its own label and its whole frame. */
  public static ObjectNode single(Node node) {
    Entry entry = new Entry(node, node.label, null);
    entry.hittable = true;
    return entry.toJson(0, 0).remove(List.of("placeholder", "focused"));
  }

  public ObjectNode of(Screen screen) {
    Node prompt = screen.prompt();
    ObjectNode data =
        prompt == null
            ? ofApp(screen)
            : present(Acquisition.ofPrompt(prompt)).put("presentedSurface", "presented");
    AppSpec.Surface surface = screen.surface();
    if (surface != null) {
      data.putObject("systemSurface").put("bundleId", surface.bundleId).put("kind", surface.kind);
    }
    return data;
  }

  /** Tries the runner's backends in its order, until one gives a tree with something in it. */
  private ObjectNode ofApp(Screen screen) {
    Node root = screen.root();
    if (degraded && !raw) {
      return byPrivateBackend(root, "deferred");
    }
    Acquisition tree = Acquisition.of(root, raw ? Walk.RAW : Walk.REGULAR, levels());
    if (tree.overflowed) {
      return byPrivateBackend(root, "capture-failed");
    }
    ObjectNode data = rated(tree, "tree", "");
    if (data.path("truncated").asBoolean() && !raw) {
      ObjectNode swept = rated(Acquisition.ofQueries(root), "queries", "sparse-tree");
      if (!swept.path("truncated").asBoolean()) {
        return swept;
      }
    }
    Rect band = screen.keyboardBand();
    ObjectNode keyboard =
        data.putObject("keyboard").put("kind", band == null ? "absent" : "visible");
    if (band != null) {
      keyboard.set("frame", band.toJson());
    }
    return data;
  }

  /** How deep the tree is read. Other snapshots are cut to their depth only afterwards. */
  private long levels() {
    return raw && scope.isEmpty() ? maxDepth : Integer.MAX_VALUE;
  }

  private ObjectNode byPrivateBackend(Node root, String cause) {
    long levels = Math.min(levels(), PRIVATE_MAX_DEPTH);
    return rated(Acquisition.of(root, Walk.PRIVATE, levels), "private-ax", cause);
  }

  /**
   * The reply from one backend, with the runner's verdict on it.
   *
   * @param cause the code for why an earlier backend would not do, or empty if this is the first
   */
  private ObjectNode rated(Acquisition tree, String backend, String cause) {
    boolean presented = tree.entries.stream().anyMatch(e -> PRESENTATIONS.contains(e.node.type));
    ObjectNode data = present(tree);
    boolean sparse =
        isSparse(scope.isEmpty() ? data.path("nodes") : data.at("/qualityPayload/nodes"), tree);
    String code = sparse && cause.isEmpty() ? "sparse-tree" : cause;
    String state = cause.isEmpty() ? "healthy" : "recovered";
    ObjectNode quality =
        data.putObject("snapshotQuality")
            .put("state", sparse ? "sparse" : state)
            .put("backend", backend);
    if (!code.isEmpty()) {
      quality.put("reason", REASONS.get(code)).put("reasonCode", code);
    }
    quality.putObject("timing").put("acquisitionMs", 0).put("presentationMs", 0);
    return data.put("truncated", sparse || tree.overflowed)
        .put("presentedSurface", presented ? "presented" : "unknown");
  }

  /** Whether these nodes are only containers, with nothing to read or to address. */
  private static boolean isSparse(JsonNode nodes, Acquisition tree) {
    for (JsonNode node : nodes) {
      String type = node.path("type").asText();
      boolean backdrop =
          !node.path("hittable").asBoolean() && node.path("rect").equals(tree.viewport.toJson());
      boolean empty =
          (type.equals("Other") || type.equals("ScrollView"))
              && !node.has("label")
              && !node.has("value")
              && (!node.has("identifier") || backdrop);
      if (!empty && !type.equals("Application") && !type.equals("Window")) {
        return false;
      }
    }
    return true;
  }

  private ObjectNode present(Acquisition tree) {
    VisibilityFold fold = raw ? null : new VisibilityFold(tree);
    List<Entry> entries = fold == null ? tree.entries : fold.kept;
    ObjectNode data = Json.object();
    data.set("nodes", nodes(scope.isEmpty() ? entries : scoped(entries), maxDepth));
    data.put("truncated", tree.overflowed);
    if (!scope.isEmpty()) {
      ObjectNode whole = data.putObject("qualityPayload");
      whole.set("nodes", nodes(entries, Integer.MAX_VALUE));
      whole.put("truncated", tree.overflowed).putNull("scope");
    }
    if (fold != null && fold.clipped + fold.dropped > 0) {
      data.putArray("snapshotQualityNotes")
          .addObject()
          .put("code", "regular-geometry-clipped")
          .put("clippedNodeCount", fold.clipped)
          .put("droppedNodeCount", fold.dropped);
    }
    return data;
  }

  /**
   * The first entry whose texts contain the scope, with all below it. An inherited label counts.
   */
  private List<Entry> scoped(List<Entry> entries) {
    String wanted = scope.toLowerCase(Locale.ROOT);
    for (int start = 0; start < entries.size(); start++) {
      Entry top = entries.get(start);
      if (top.texts().stream().anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(wanted))) {
        int end = start + 1;
        while (end < entries.size() && entries.get(end).depth > top.depth) {
          end++;
        }
        return entries.subList(start, end);
      }
    }
    return List.of();
  }

  /** An entry that is left out hands its children to its parent. */
  private ArrayNode nodes(List<Entry> entries, long depthLimit) {
    ArrayNode nodes = Json.array();
    Map<Entry, @Nullable Place> nearest = new HashMap<>();
    for (Entry entry : entries) {
      Place parent = entry.parent == null ? null : nearest.get(entry.parent);
      int depth = parent == null ? 0 : parent.depth() + 1;
      boolean wanted = raw || depth == 0 || entry.hasText() || ElementTypes.isControl(entry.type);
      if (wanted && depth <= depthLimit) {
        ObjectNode json = entry.toJson(nodes.size(), depth);
        nearest.put(entry, new Place(nodes.size(), depth));
        nodes.add(parent == null ? json : json.put("parentIndex", parent.index()));
      } else {
        nearest.put(entry, parent);
      }
    }
    return nodes;
  }
}
