package dev.truetap.webdriver.internal.source;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attributes of an element under WebDriverAgent's names. Each is text, a flag or a number. */
public enum Attribute {
  TYPE("type", true, PageElement::type),
  VALUE("value", true, PageElement::value),
  NAME("name", true, PageElement::name),
  LABEL("label", true, element -> element.node().label()),
  ENABLED("enabled", true, element -> element.node().enabled()),
  VISIBLE("visible", true, PageElement::visible),
  ACCESSIBLE("accessible", true, PageElement::accessible),
  X("x", true, element -> Math.round(element.node().rect().x())),
  Y("y", true, element -> Math.round(element.node().rect().y())),
  WIDTH("width", true, element -> Math.round(element.node().rect().width())),
  HEIGHT("height", true, element -> Math.round(element.node().rect().height())),
  INDEX("index", true, PageElement::indexInParent),
  PLACEHOLDER("placeholderValue", true, element -> element.node().placeholder()),
  IDENTIFIER("identifier", false, element -> element.node().identifier()),
  SELECTED("selected", false, element -> element.node().selected()),
  FOCUSED("focused", false, element -> element.node().focused()),
  HITTABLE("hittable", false, PageElement::visible);

  private final String title;
  private final boolean inSource;

  @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
  private final Function<PageElement, @Nullable Object> reader;

  Attribute(String title, boolean inSource, Function<PageElement, @Nullable Object> reader) {
    this.title = title;
    this.inSource = inSource;
    this.reader = reader;
  }

  /** The attribute of a name such as {@code visible}, {@code isVisible} or {@code wdRect.x}. */
  public static Optional<Attribute> named(String name) {
    String plain =
        name.toLowerCase(Locale.ROOT)
            .replaceFirst("^(is|has)?(wd)?(rect\\.|frame\\.)?", "")
            .replaceFirst("^(keyboard)?focus$", "focused");
    return Stream.of(values()).filter(it -> it.title.equalsIgnoreCase(plain)).findFirst();
  }

  public String title() {
    return title;
  }

  /** Whether the page source shows it. */
  boolean inSource() {
    return inSource;
  }

  /** A string, a boolean or a number; null if the element lacks this text. */
  public @Nullable Object of(PageElement element) {
    return reader.apply(element);
  }

  /** The value as the page source and the attribute command spell it. */
  public @Nullable String text(PageElement element) {
    Object value = of(element);
    return value == null ? null : value.toString();
  }
}
