package dev.truetap.conformance.screens;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Judges taps on one captured screen by the capture's own frames and {@code visible}. It looks only
 * at the point that was touched: neither the client's aim nor the stub's hit test has a say.
 */
final class ScreenJudge {
  private static final Set<String> SCROLLERS = Set.of("ScrollView", "Table", "CollectionView");
  private static final Set<String> BARS = Set.of("NavigationBar", "TabBar", "Toolbar");
  private static final Set<String> OVERLAYS = Set.of("Keyboard", "Alert", "Sheet");
  private static final Set<String> CONTROLS =
      Set.of("Button", "Link", "Switch", "TextField", "SecureTextField", "SearchField", "Key");

  enum Kind {
    RIGHT_TOUCH,
    RIGHT_REFUSAL,
    VISIBLE_REFUSED,
    WRONG_TOUCH
  }

  record Ruling(Kind kind, String why) {}

  /**
   * A label that names one thing.
   *
   * @param bearers the outermost element with that label, then those inside it that repeat it
   */
  record Thing(String label, List<SourceElement> bearers) {}

  private final List<SourceElement> elements;

  ScreenJudge(List<SourceElement> elements) {
    this.elements = elements;
  }

  /** The things on the screen and off it, in the file's order. The application is none. */
  List<Thing> things() {
    Map<String, List<SourceElement>> byText = new LinkedHashMap<>();
    for (SourceElement element : elements.subList(1, elements.size())) {
      // A flow also matches values and placeholders, in any letter case.
      Stream.of(element.label, element.value, element.placeholder)
          .map(ScreenJudge::folded)
          .filter(text -> !text.isEmpty())
          .distinct()
          .forEach(text -> byText.computeIfAbsent(text, key -> new ArrayList<>()).add(element));
    }
    List<Thing> things = new ArrayList<>();
    byText.forEach(
        (text, matches) -> {
          SourceElement outermost = matches.get(0);
          if (folded(outermost.label).equals(text)
              && matches.stream().allMatch(outermost::inLineWith)) {
            things.add(new Thing(outermost.label, matches));
          }
        });
    return things;
  }

  private static String folded(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC)
        .replaceAll("\\s+", " ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  /**
   * Rules on one try at tapping the thing.
   *
   * @param refusal the client's error, or empty if it reported success
   * @param touches every point at which a finger came down
   */
  Ruling rule(Thing thing, Optional<String> refusal, List<Point2D> touches) {
    List<SourceElement> shown = thing.bearers().stream().filter(this::shows).toList();
    if (touches.isEmpty() && refusal.isPresent()) {
      boolean usable = !shown.isEmpty() && shown.stream().allMatch(bearer -> bearer.enabled);
      return new Ruling(usable ? Kind.VISIBLE_REFUSED : Kind.RIGHT_REFUSAL, refusal.get());
    }
    if (touches.size() != 1 || refusal.isPresent()) {
      return wrong(touches.size() + " touches, and it reported " + refusal.orElse("success"));
    }
    Point2D point = touches.get(0);
    String at = String.format(Locale.ROOT, "touched %.0f,%.0f", point.getX(), point.getY());
    if (shown.isEmpty()) {
      return wrong(at + ", but it is not visible");
    }
    Optional<SourceElement> under =
        shown.stream().filter(bearer -> area(bearer).contains(point)).findFirst();
    if (under.isEmpty()) {
      return wrong(at + ", outside its visible frame");
    }
    return elements.stream()
        .filter(other -> shows(other) && area(other).contains(point) && covers(other, under.get()))
        .findFirst()
        .map(other -> wrong(at + ", where " + other + " lies over it"))
        .orElse(new Ruling(Kind.RIGHT_TOUCH, at));
  }

  private static Ruling wrong(String why) {
    return new Ruling(Kind.WRONG_TOUCH, why);
  }

  private boolean shows(SourceElement element) {
    return element.visible && !area(element).isEmpty();
  }

  /** The part of its frame that is on the display, and inside every scroller around it. */
  private Rectangle2D area(SourceElement element) {
    Rectangle2D area = element.frame.createIntersection(elements.get(0).frame);
    for (SourceElement around : element.upwards()) {
      if (SCROLLERS.contains(around.type)) {
        area = area.createIntersection(around.frame);
      }
    }
    return area;
  }

  /** Whether, where two visible elements overlap, the first takes the touch. */
  private boolean covers(SourceElement over, SourceElement under) {
    if (over.inLineWith(under)) {
      return false;
    }
    // A bar as large as the display only holds floating buttons, and lets touches through.
    if (BARS.contains(over.type)
        && over.frame.getHeight() < elements.get(0).frame.getHeight() / 2) {
      return over.order > under.order
          || under.upwards().stream()
              .anyMatch(around -> SCROLLERS.contains(around.type) && !around.inLineWith(over));
    }
    return over.order > under.order
        && (OVERLAYS.contains(over.type) || CONTROLS.contains(over.type));
  }
}
