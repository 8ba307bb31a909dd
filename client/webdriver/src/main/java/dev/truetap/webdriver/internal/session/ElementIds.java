package dev.truetap.webdriver.internal.session;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.element.Recognizer;
import dev.truetap.internal.io.Digests;
import dev.truetap.webdriver.internal.source.Page;
import dev.truetap.webdriver.internal.source.PageElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The references that one session has given out. One reaches the element that it was given for, or
 * none. It is made from what the element is, so a key finds the same click in a later session.
 */
public final class ElementIds {
  /** The field of JSON that marks a reference to an element. */
  public static final String W3C_FIELD = "element-6066-11e4-a52e-4f735466cecf";

  /** How many references are kept. The one that was longest unused goes stale first. */
  static final int KEPT = 20_000;

  /** Where other elements take a place and its identifier over. */
  private static final Set<String> REUSING =
      Set.of("Table", "CollectionView", "Cell", "Alert", "Sheet");

  /** What is known of an element, with its key in {@link #anchored} if it has one. */
  private record Known(
      Recognizer.Mark mark, String type, @Nullable String label, @Nullable String anchor) {}

  private final Map<String, Known> known = new LinkedHashMap<>(16, 0.75f, true);

  /** The references of elements of one page, as a reply holds them. */
  public List<Map<String, String>> references(List<PageElement> elements, String app) {
    if (elements.isEmpty()) {
      return List.of();
    }
    Recognizer screen = new Recognizer(elements.get(0).page().tree(), app);
    Map<String, PageElement> anchored = anchored(elements.get(0).page(), app);
    Map<PageElement, String> anchors = new HashMap<>();
    anchored.forEach((anchor, element) -> anchors.put(element, anchor));
    List<Map<String, String>> references = new ArrayList<>();
    for (PageElement element : elements) {
      Recognizer.Mark mark = screen.mark(element.node());
      String id = idFor(mark, screen);
      known.put(id, new Known(mark, element.type(), element.node().label(), anchors.get(element)));
      references.add(Map.of(W3C_FIELD, id, "ELEMENT", id));
    }
    while (known.size() > KEPT) {
      known.remove(known.keySet().iterator().next());
    }
    return references;
  }

  /** The element's earlier reference, or else the first that none of its earlier twins has. */
  private String idFor(Recognizer.Mark mark, Recognizer screen) {
    for (int twin = 0; ; twin++) {
      String id = mark.identity() + (twin == 0 ? "" : "-" + twin);
      Known earlier = known.get(id);
      if (earlier == null || screen.find(earlier.mark()).isPresent()) {
        return id;
      }
    }
  }

  /**
   * The element of a reference on this page.
   *
   * @throws Failure as {@code element.stale-ref}, or {@code element.app-hidden} under a prompt
   */
  public PageElement resolve(String id, Page page, String app) {
    Known element = known.get(id);
    if (element == null) {
      throw Failure.of(Row.ELEMENT_STALE_REF, "This session has no element with that reference.");
    }
    return new Recognizer(page.tree(), app)
        .find(element.mark())
        .map(node -> page.elements().get(node.index()))
        .or(() -> relabelled(element, page, app))
        .orElseThrow(() -> page.tree().hiddenApp().orElseGet(() -> stale(element)));
  }

  /** The type that the element of a reference had, such as {@code XCUIElementTypeSlider}. */
  public String typeOf(String id) {
    Known element = known.get(id);
    return element == null ? "" : element.type();
  }

  private static Failure stale(Known element) {
    return Failure.of(
        Row.ELEMENT_STALE_REF,
        "The " + element.type() + " is gone, has changed, or cannot be told from another.");
  }

  /** Suites keep an element such as a total or a counter, and read it again as its text changes. */
  private static Optional<PageElement> relabelled(Known element, Page page, String app) {
    return Optional.ofNullable(element.anchor())
        .map(anchor -> anchored(page, app).get(anchor))
        .filter(now -> !Objects.equals(now.node().label(), element.label()));
  }

  /**
   * The elements that their identifier alone can stand for, by a digest of it, their type and the
   * screen's title. No other element has that identifier, and it is not that of a row.
   */
  private static Map<String, PageElement> anchored(Page page, String app) {
    Map<String, List<PageElement>> byIdentifier = new HashMap<>();
    StringBuilder title = new StringBuilder(app);
    for (PageElement element : page.elements()) {
      String identifier = element.node().identifier();
      if (identifier != null) {
        byIdentifier.computeIfAbsent(identifier, key -> new ArrayList<>()).add(element);
      }
      if (element.node().type().equals("NavigationBar")) {
        title.append('\n').append(element.name());
      }
    }
    Map<String, PageElement> anchored = new HashMap<>();
    byIdentifier.forEach(
        (identifier, bearers) -> {
          PageElement only = bearers.get(0);
          if (bearers.size() == 1 && !mayBeRow(only, identifier)) {
            anchored.put(Digests.sha256(title + "\n" + only.type() + "\n" + identifier), only);
          }
        });
    return anchored;
  }

  /** In a plain scroll view, an identifier such as {@code item-3} names a place. */
  private static boolean mayBeRow(PageElement element, String identifier) {
    boolean numbered = identifier.chars().anyMatch(Character::isDigit);
    return Stream.concat(Stream.of(element), element.ancestors().stream())
        .map(around -> around.node().type())
        .anyMatch(type -> REUSING.contains(type) || (numbered && type.equals("ScrollView")));
  }
}
