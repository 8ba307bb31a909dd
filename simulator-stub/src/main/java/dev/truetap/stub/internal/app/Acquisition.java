package dev.truetap.stub.internal.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first half of a snapshot: the flat list that one of the runner's backends reads. */
final class Acquisition {
  /** A node as the runner holds it, which is no longer quite as the app has it. */
  static final class Entry {
    final Node node;
    final String label;
    String type;
    Rect rect;
    @Nullable Entry parent;
    int depth;
    boolean hittable;
    boolean keyboardOwned;
    boolean hiddenAbove;
    boolean hiddenBelow;

    Entry(Node node, String label, @Nullable Entry parent) {
      this.node = node;
      this.label = label.strip();
      this.type = ElementTypes.wireName(node.type);
      this.rect = node.rect;
      this.parent = parent;
      this.depth = parent == null ? 0 : parent.depth + 1;
    }

    List<String> texts() {
      return List.of(label, node.id.strip(), node.value().strip());
    }

    boolean hasText() {
      return texts().stream().anyMatch(text -> !text.isEmpty());
    }

    ObjectNode toJson(int index, int shownDepth) {
      ObjectNode json =
          Json.object().put("index", index).put("depth", shownDepth).put("type", type);
      putText(json, "label", label);
      putText(json, "identifier", node.id);
      putText(json, "value", node.value());
      putText(json, "placeholder", node.placeholder);
      json.set("rect", rect.toJson());
      json.put("enabled", node.enabled).put("hittable", hittable);
      putFlag(json, "focused", node.focused);
      putFlag(json, "selected", node.selected);
      putFlag(json, "hiddenContentAbove", hiddenAbove);
      putFlag(json, "hiddenContentBelow", hiddenBelow);
      putFlag(json, "keyboardOwned", keyboardOwned);
      return json;
    }

    private static void putText(ObjectNode json, String name, String text) {
      if (!text.isBlank()) {
        json.put(name, text.strip());
      }
    }

    private static void putFlag(ObjectNode json, String name, boolean set) {
      if (set) {
        json.put(name, true);
      }
    }
  }

  /** The ways in which the runner reads a tree. */
  enum Walk {
    /** Labels are inherited, twins are dropped, and the windows come front to back. */
    REGULAR(50_000),
    /** Labels are inherited, and nothing else changes. */
    RAW(5_000),
    /** The backend that does without XCTest, and inherits no labels. */
    PRIVATE(5_000);

    private final int maxNodes;

    Walk(int maxNodes) {
      this.maxNodes = maxNodes;
    }
  }

  /** Nodes that agree in all of this are twins. */
  private record Identity(String type, String label, String id, Rect frame) {}

  private static final int INHERITED_LEVELS = 4;

  final List<Entry> entries = new ArrayList<>();

  /** The box that frames are clipped to. */
  final Rect viewport;

  /** Whether the tree had more nodes than the walk takes. */
  boolean overflowed;

  private final Set<Identity> seen = new HashSet<>();

  private Acquisition(Rect viewport) {
    this.viewport = viewport;
  }

  static Acquisition of(Node application, Walk walk, long maxDepth) {
    Acquisition tree = new Acquisition(application.rect);
    tree.visit(application, null, walk, maxDepth);
    return tree;
  }

  /** A system prompt: its box, its buttons, and its first two texts, with no tree between them. */
  static Acquisition ofPrompt(Node box) {
    Acquisition prompt = new Acquisition(box.rect);
    Entry root = new Entry(box, box.label.isBlank() ? "System Alert" : box.label, null);
    root.type = "Alert";
    prompt.entries.add(root);
    box.flatten().stream()
        .filter(node -> node.type.equals("Button"))
        .forEach(node -> prompt.entries.add(new Entry(node, node.label, root)));
    prompt.entries.forEach(entry -> entry.hittable = true);
    box.flatten().stream()
        .filter(node -> node.type.equals("StaticText") && !node.label.isBlank())
        .limit(2)
        .forEach(node -> prompt.entries.add(new Entry(node, node.label, root)));
    return prompt;
  }

  /** The controls and texts as a flat list in reading order, under a root with no label. */
  static Acquisition ofQueries(Node application) {
    Acquisition sweep = new Acquisition(application.rect);
    Entry root = new Entry(application, "", null);
    sweep.entries.add(root);
    application.flatten().stream()
        .filter(node -> ElementTypes.isSwept(node.type) && !node.rect.isEmpty())
        .filter(node -> sweep.seen.add(new Identity(node.type, node.label, node.id, node.rect)))
        .sorted(
            Comparator.<Node>comparingDouble(node -> node.rect.y())
                .thenComparingDouble(node -> node.rect.x())
                .thenComparing(node -> node.type))
        .forEach(node -> sweep.add(new Entry(node, node.label, root)));
    return sweep;
  }

  private void add(Entry entry) {
    Node node = entry.node;
    Entry parent = entry.parent;
    entry.hittable =
        parent != null
            && node.enabled
            && !node.rect.isEmpty()
            && viewport.contains(node.rect.midX(), node.rect.midY());
    entry.keyboardOwned =
        node.type.equals("Keyboard")
            || node.type.equals("Key")
            || Keyboard.isAssistant(node)
            || (parent != null && parent.keyboardOwned);
    entries.add(entry);
  }

  private void visit(Node node, @Nullable Entry parent, Walk walk, long levelsLeft) {
    Entry entry = new Entry(node, walk == Walk.PRIVATE ? node.label : inherited(node, 0), parent);
    boolean twin =
        walk == Walk.REGULAR
            && parent != null
            && !seen.add(new Identity(node.type, entry.label, node.id.strip(), node.rect));
    if (!twin && entries.size() == walk.maxNodes) {
      overflowed = true;
      return;
    }
    if (!twin) {
      add(entry);
    }
    int count = levelsLeft > 0 ? node.children.size() : 0;
    boolean reversed = walk == Walk.REGULAR && parent == null;
    for (int i = 0; i < count && !overflowed; i++) {
      Node child = node.children.get(reversed ? count - 1 - i : i);
      visit(child, twin ? parent : entry, walk, levelsLeft - 1);
    }
  }

  /** The node's label, or its value, or the first of either below it, in sight or not. */
  private static String inherited(Node node, int level) {
    String text = node.label.isBlank() ? node.value() : node.label;
    for (int i = 0; text.isBlank() && level < INHERITED_LEVELS && i < node.children.size(); i++) {
      text = inherited(node.children.get(i), level + 1);
    }
    return text;
  }
}
