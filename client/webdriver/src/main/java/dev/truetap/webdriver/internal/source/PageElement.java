package dev.truetap.webdriver.internal.source;

import dev.truetap.Node;
import dev.truetap.internal.element.ElementTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One element of a {@link Page}, with its own label and its whole frame. */
public final class PageElement {
  public static final String TYPE_PREFIX = "XCUIElementType";

  private final Page page;
  private final Node node;
  private final String type;
  private final @Nullable PageElement parent;
  private final int indexInParent;
  private final List<PageElement> children = new ArrayList<>();

  PageElement(Page page, Node node, @Nullable PageElement parent) {
    this.page = page;
    this.node = node;
    // The runner has no name for a few rare types, and sends them as Element(n).
    boolean named = node.type().chars().allMatch(c -> c < 128 && Character.isLetter(c));
    this.type = TYPE_PREFIX + (named ? node.type() : "Other");
    this.parent = parent;
    this.indexInParent = parent == null ? 0 : parent.children.size();
    if (parent != null) {
      parent.children.add(this);
    }
  }

  public Page page() {
    return page;
  }

  public Node node() {
    return node;
  }

  /** Its place in the order of the page source, from 0. */
  public int position() {
    return node.index();
  }

  public @Nullable PageElement parent() {
    return parent;
  }

  public List<PageElement> children() {
    return children;
  }

  /** This element and all inside it, in the order of the page source. */
  public List<PageElement> subtree() {
    PageElement last = this;
    while (!last.children.isEmpty()) {
      last = last.children.get(last.children.size() - 1);
    }
    return page.elements().subList(position(), last.position() + 1);
  }

  /** The elements around this one, innermost first. */
  public List<PageElement> ancestors() {
    List<PageElement> ancestors = new ArrayList<>();
    for (PageElement above = parent; above != null; above = above.parent) {
      ancestors.add(above);
    }
    return ancestors;
  }

  /** Such as {@code XCUIElementTypeButton}. */
  public String type() {
    return type;
  }

  /** The identifier, or else the label. */
  public @Nullable String name() {
    return node.identifier() != null ? node.identifier() : node.label();
  }

  /** The value. A text falls back to its label, and a field to its placeholder. */
  public @Nullable String value() {
    if (node.value() != null) {
      return node.value();
    }
    if (ElementTypes.isField(node)) {
      return node.placeholder();
    }
    return switch (node.type()) {
      case "StaticText" -> node.label();
      case "Button" -> node.selected() ? "1" : null;
      default -> null;
    };
  }

  /** The value, or else the label. */
  public String text() {
    String value = value();
    return value != null ? value : Objects.requireNonNullElse(node.label(), "");
  }

  /** Whether some of it is on the screen, and not under a bar, the keyboard or an alert. */
  public boolean visible() {
    return page.shows(this);
  }

  /** The runner does not report this, so it is told from the type and the label. */
  boolean accessible() {
    return ElementTypes.isControl(node) || (children.isEmpty() && node.label() != null);
  }

  int indexInParent() {
    return indexInParent;
  }
}
