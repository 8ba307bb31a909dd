package dev.truetap.stub.internal.app;

import dev.truetap.stub.internal.app.AppSpec.Handlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One element as XCTest knows it, laid out at one moment: its own texts and its whole frame. */
public final class Node {
  private static final Handlers NO_HANDLERS = Handlers.tap(List.of());
  private static final Set<String> PASSIVE =
      Set.of("StaticText", "Image", "Icon", "Other", "Group");

  final String type;
  final Rect rect;
  final @Nullable Node parent;

  /** The part of the display in which this node can show. */
  final Rect clip;

  /** Back to front, except that bars lie over the lists that follow them. */
  final List<Node> children = new ArrayList<>();

  String key = "";
  String id = "";
  String label = "";
  String value = "";
  String placeholder = "";
  boolean enabled = true;
  boolean focused;
  boolean selected;

  /** Whether touches pass through it, as through a wrapper or the text inside a button. */
  boolean transparent;

  /** Whether it covers the display behind something modal, and so takes the touches beside it. */
  boolean backdrop;

  /** Whether a capture says that it can be seen; null if nothing says either way. */
  @Nullable Boolean visible;

  /** What iOS does on a tap, before the app's own steps: a switch turns, a key types. */
  @Nullable Runnable press;

  /** Set if fingers change its value. */
  @Nullable Adjustable adjustable;

  int maxLength = Integer.MAX_VALUE;
  double scrollRangeX;
  double scrollRangeY;
  Handlers handlers = NO_HANDLERS;
  Map<String, String> locals = Map.of();

  private Node(String type, Rect rect, Rect clip, @Nullable Node parent) {
    this.type = type;
    this.rect = rect;
    this.clip = clip;
    this.parent = parent;
  }

  static Node application(String name, Rect display) {
    Node root = new Node("Application", display, display, null);
    root.label = name;
    root.transparent = true;
    return root;
  }

  public String id() {
    return id;
  }

  /** XCTest's name for the type, such as {@code Alert}, whatever a snapshot calls it. */
  public String type() {
    return type;
  }

  public String label() {
    return label;
  }

  /** As in XCTest, the value of an empty field is its placeholder. */
  public String value() {
    return value.isEmpty() && isField() ? placeholder : value;
  }

  public Rect rect() {
    return rect;
  }

  public boolean isField() {
    return ElementTypes.isField(type);
  }

  public boolean acceptsText() {
    return enabled && isField();
  }

  public boolean isSecure() {
    return type.equals("SecureTextField");
  }

  /** What the runner reads here: a field's value first, else the label, the value or the id. */
  public String text() {
    for (String text : List.of(isField() ? value() : label, label, value(), id)) {
      if (!text.isBlank()) {
        return text.strip();
      }
    }
    return "";
  }

  boolean scrolls() {
    return ElementTypes.scrolls(type);
  }

  /** Whether it only shows something, and has no use for a touch. */
  boolean isPassive() {
    return PASSIVE.contains(type) && !backdrop && !reacts();
  }

  boolean reacts() {
    return press != null || adjustable != null || !handlers.equals(NO_HANDLERS);
  }

  /** The part of it that lies within its clip, covered or not. */
  Rect shownPart() {
    return rect.intersection(clip);
  }

  boolean shows() {
    return !Boolean.FALSE.equals(visible) && !shownPart().isEmpty();
  }

  boolean showsAt(double x, double y) {
    return rect.contains(x, y) && clip.contains(x, y) && shows();
  }

  /** This node or its nearest ancestor that passes the test. */
  @Nullable Node closest(Predicate<Node> test) {
    Node node = this;
    while (node != null && !test.test(node)) {
      node = node.parent;
    }
    return node;
  }

  boolean isWithin(Node ancestor) {
    return closest(ancestor::equals) != null;
  }

  /**
   * Adds a child. A list clips what it holds. So does a cell that is out of sight, whose children
   * XCTest may report anywhere.
   */
  Node add(String childType, Rect childRect) {
    boolean clips = scrolls() || (type.equals("Cell") && shownPart().isEmpty());
    Node child =
        new Node(childType, childRect, clips && !rect.isEmpty() ? shownPart() : clip, this);
    children.add(child);
    return child;
  }

  Node add(String childType, String childLabel, Rect childRect) {
    Node child = add(childType, childRect);
    child.label = childLabel;
    return child;
  }

  /** Adds a child that touches pass through. */
  Node addTransparent(String childType, String childLabel, Rect childRect) {
    Node child = add(childType, childLabel, childRect);
    child.transparent = true;
    return child;
  }

  Node addWrapper(Rect childRect) {
    return addTransparent("Other", "", childRect);
  }

  Node addWindow() {
    return addTransparent("Window", "", rect);
  }

  /** Adds a child as large as this node, which takes the touches that nothing inside it takes. */
  Node addBackdrop() {
    Node child = add("Other", rect);
    child.backdrop = true;
    return child;
  }

  /** As in UIKit, the label of a button or a cell is also a text inside it. */
  void addCaption() {
    if (label.isEmpty()) {
      return;
    }
    double inset = Math.min(8, rect.width() / 4);
    double height = Math.min(22, rect.height());
    Rect frame =
        new Rect(rect.x() + inset, rect.midY() - height / 2, rect.width() - 2 * inset, height);
    addTransparent("StaticText", label, frame).enabled = enabled;
  }

  /** This node and all below it, parents first. */
  public List<Node> flatten() {
    List<Node> all = new ArrayList<>();
    collect(all);
    return all;
  }

  private void collect(List<Node> all) {
    all.add(this);
    for (Node child : children) {
      child.collect(all);
    }
  }
}
