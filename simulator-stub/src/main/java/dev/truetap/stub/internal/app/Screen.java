package dev.truetap.stub.internal.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppSpec.Page;
import dev.truetap.stub.internal.json.Json;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the display shows at one moment: an app's tree, and perhaps a system prompt over it. */
public final class Screen {
  private static final List<String> DISMISS_KEYS =
      List.of("Hide keyboard", "Dismiss keyboard", "Done");

  /** How near the keyboard's top a button must end for the runner to take it as the keyboard's. */
  private static final double ACCESSORY_REACH = 80;

  /** Where XCTest is taken to look for a hit point, as shares of an element's width and height. */
  private static final double[][] HIT_POINTS = {
    {0.5, 0.5}, {0.5, 0.1}, {0.5, 0.9}, {0.1, 0.5}, {0.9, 0.5}
  };

  private final Node root;
  private final HitTest app;
  private final Page page;
  private final int scale;
  private @Nullable HitTest system;

  Screen(Node root, Page page, int scale) {
    this.root = root;
    this.app = new HitTest(root);
    this.page = page;
    this.scale = scale;
  }

  /** Puts a system prompt over the app, in place of any other. */
  public void cover(Dialog prompt) {
    Node springboard = Node.application("", root.rect);
    prompt.addTo(springboard);
    system = new HitTest(springboard);
  }

  public Node root() {
    return root;
  }

  /** Pixels per point in a screenshot. */
  public int scale() {
    return scale;
  }

  /** The system prompt. It is no part of the app's tree. */
  public @Nullable Node prompt() {
    return system == null ? null : system.alert;
  }

  /** The app's own alert or action sheet. */
  public @Nullable Node alert() {
    return app.alert;
  }

  public @Nullable Node keyboard() {
    return app.keyboard;
  }

  /** The keyboard with the bar above it, which is what a snapshot reports as its frame. */
  @Nullable Rect keyboardBand() {
    if (app.keyboard == null) {
      return null;
    }
    return app.assistant == null ? app.keyboard.rect : app.keyboard.rect.union(app.assistant.rect);
  }

  /** The system view that shows in place of the app, such as a sign-in page. */
  AppSpec.@Nullable Surface surface() {
    return page.surface();
  }

  /** The node that a touch here lands on. Bare background is a node too, with no id. */
  public @Nullable Node hit(double x, double y) {
    return (system == null ? app : system).at(x, y, node -> true);
  }

  /** Zooms the element between two fingers, if one there zooms, and returns it. */
  public @Nullable Node pinch(double x, double y, double factor) {
    for (Node node = hit(x, y); node != null; node = node.parent) {
      if (node.adjustable != null && node.adjustable.adjustment().zooms()) {
        node.adjustable.pinch(factor);
        return node;
      }
    }
    return null;
  }

  /** Whether a finger here is on the app's content, and not on something that iOS puts over it. */
  boolean isContentAt(double y) {
    return system == null && app.alert == null && !app.isOnKeyboard(y);
  }

  /** The list that a drag from here moves: the innermost that has room along the drag's axis. */
  @Nullable Node scrollerAt(double x, double y, boolean vertical) {
    Node touched = system == null ? app.at(x, y, node -> !node.isPassive()) : null;
    if (touched == null) {
      return null;
    }
    Node roomy = touched.closest(node -> (vertical ? node.scrollRangeY : node.scrollRangeX) > 0);
    return roomy == null ? touched.closest(Node::scrolls) : roomy;
  }

  /**
   * XCTest's own test, which unlike a snapshot's knows what covers the node. Any point of the node
   * will do, so its centre may still be covered.
   */
  public boolean isReachable(Node node) {
    if (node.visible != null && system == null) {
      return node.visible;
    }
    Rect part = node.shownPart();
    return !part.isEmpty()
        && Stream.of(HIT_POINTS)
            .anyMatch(
                at ->
                    reaches(
                        node, part.x() + at[0] * part.width(), part.y() + at[1] * part.height()));
  }

  private boolean reaches(Node node, double x, double y) {
    Node hit = hit(x, y);
    return hit != null && (hit.isWithin(node) || (node.transparent && node.isWithin(hit)));
  }

  /** The field that typing would go to. */
  public @Nullable Node focused() {
    return app.alert != null || system != null
        ? null
        : elements().filter(node -> node.focused).findFirst().orElse(null);
  }

  /** The app's nodes whose own id, label, value or (for {@code text}) any is this, in any case. */
  public List<Node> select(String key, String text) {
    String wanted = text.strip();
    boolean any = key.equals("text");
    return elements()
        .filter(
            node ->
                ((any || key.equals("id")) && node.id.equalsIgnoreCase(wanted))
                    || ((any || key.equals("label")) && node.label.equalsIgnoreCase(wanted))
                    || ((any || key.equals("value")) && node.value().equalsIgnoreCase(wanted)))
        .filter(node -> !wanted.isEmpty())
        .toList();
  }

  /** Whether a label, id or value contains this, in any case, in sight or not. */
  public boolean contains(String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    return !wanted.isEmpty()
        && elements()
            .flatMap(node -> Stream.of(node.label, node.id, node.value()))
            .anyMatch(own -> own.toLowerCase(Locale.ROOT).contains(wanted));
  }

  /** The text inputs whose frames hold this point, covered or not, the smallest first. */
  public List<Node> fieldsAt(double x, double y) {
    return around(x, y).filter(Node::isField).toList();
  }

  /** What the runner reads at a point. It goes by frames alone, and prefers a field. */
  public @Nullable Node textAt(double x, double y) {
    return Stream.concat(fieldsAt(x, y).stream(), around(x, y))
        .filter(node -> !node.text().isEmpty())
        .findFirst()
        .orElse(null);
  }

  /** The buttons of the system prompt, or else of the app's alert. */
  public List<Node> alertButtons() {
    Node box = system == null ? app.alert : system.alert;
    return box == null
        ? List.of()
        : box.flatten().stream().filter(node -> node.type.equals("Button")).toList();
  }

  /** The key, or the button on or just above the keyboard, that the runner taps to dismiss it. */
  public @Nullable Node dismissKey() {
    Node keys = app.keyboard;
    if (keys == null) {
      return null;
    }
    return DISMISS_KEYS.stream()
        .flatMap(name -> elements().filter(node -> node.label.equals(name) || node.id.equals(name)))
        .filter(node -> (node.isWithin(keys) || isAccessory(node, keys.rect)) && isReachable(node))
        .findFirst()
        .orElse(null);
  }

  private static boolean isAccessory(Node node, Rect keys) {
    return node.type.equals("Button")
        && (!node.rect.intersection(keys).isEmpty()
            || Math.abs(node.rect.bottom() - keys.y()) <= ACCESSORY_REACH);
  }

  /** What an effect line says of the element hit on a still screen, where few have an id. */
  public ObjectNode identify(@Nullable Node hit) {
    ObjectNode fields = Json.object();
    if (hit != null && page.isStill() && hit.isWithin(root)) {
      Deque<String> path = new ArrayDeque<>();
      for (Node node = hit; node.parent != null; node = node.parent) {
        path.addFirst(Integer.toString(node.parent.children.indexOf(node)));
      }
      fields
          .putObject("element")
          .put("path", String.join(".", path))
          .put("type", hit.type)
          .put("label", hit.label);
    }
    return fields;
  }

  /** What a query finds: everything in the app but the application itself. */
  private Stream<Node> elements() {
    return app.nodes().stream().skip(1);
  }

  private Stream<Node> around(double x, double y) {
    return elements()
        .filter(node -> node.rect.contains(x, y))
        .sorted(Comparator.comparingDouble(node -> node.rect.width() * node.rect.height()));
  }
}
