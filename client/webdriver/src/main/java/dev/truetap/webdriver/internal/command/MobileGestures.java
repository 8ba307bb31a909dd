package dev.truetap.webdriver.internal.command;

import dev.truetap.Direction;
import dev.truetap.Point;
import dev.truetap.Touch;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.element.Scrolling;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Spot;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.locator.ElementLocator;
import dev.truetap.webdriver.internal.session.ElementIds;
import dev.truetap.webdriver.internal.source.Page;
import dev.truetap.webdriver.internal.source.PageElement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code mobile:} commands that move a finger, on an element or on the screen. */
final class MobileGestures {
  /** The share of an element that a swipe or a scroll crosses. */
  private static final double SHARE = 0.6;

  private static final Duration SWIPE_TIME = Duration.ofMillis(100);

  /** Slow enough to leave a list little momentum. */
  private static final Duration DRAG_TIME = Duration.ofMillis(600);

  private MobileGestures() {}

  static Gesture taps(Touch.Kind kind, Duration hold) {
    return new Gesture.Taps(kind, 1, hold, Duration.ZERO);
  }

  /** A reference, which clients give as text or as the object that a find returned. */
  static String elementId(JsonFields fields, String name) {
    if (!fields.json().path(name).isObject()) {
      return fields.text(name);
    }
    JsonFields reference = fields.object(name);
    return reference.text(reference.has("ELEMENT") ? "ELEMENT" : ElementIds.W3C_FIELD);
  }

  private static Optional<String> element(JsonFields arguments) {
    return Stream.of("elementId", "element")
        .filter(arguments::has)
        .findFirst()
        .map(name -> elementId(arguments, name));
  }

  /**
   * The gesture at {@code x} and {@code y}, which count from the element's corner if one is named.
   */
  static void touch(DriverCommand command, JsonFields arguments, Gesture gesture) {
    boolean placed = arguments.has("x") || arguments.has("y");
    Spot spot = placed ? new Spot(arguments.number("x"), arguments.number("y"), false) : null;
    from(command, arguments, spot, gesture);
  }

  private static void from(
      DriverCommand command, JsonFields arguments, @Nullable Spot spot, Gesture gesture) {
    command.interact(
        element(arguments)
            .map(id -> command.touch(id, spot, gesture))
            .orElseGet(
                () ->
                    new InputOperations.TouchScreen(
                        spot == null ? Spot.CENTER : spot, gesture, false)));
  }

  static void swipe(DriverCommand command, JsonFields arguments) {
    across(command, arguments, arguments.choice("direction", Direction.class), SWIPE_TIME);
  }

  /** Scrolls one step in a direction, or to the element that a name or a predicate finds. */
  static void scroll(DriverCommand command, JsonFields arguments) {
    if (arguments.has("name") || arguments.has("predicateString")) {
      ElementLocator locator =
          arguments.has("name")
              ? FindCommands.locator("name", arguments.text("name"))
              : FindCommands.locator("-ios predicate string", arguments.text("predicateString"));
      Page page = command.page();
      PageElement scope =
          element(arguments).map(id -> command.element(id, page)).orElse(page.root());
      List<PageElement> found = locator.find(scope).stream().limit(1).toList();
      if (found.isEmpty()) {
        throw Failure.of(
            Row.ELEMENT_NOT_FOUND,
            "Nothing to scroll to is in the page source. Scroll by direction.");
      }
      Map<String, String> reference =
          command.session().elements().references(found, command.app()).get(0);
      scrollTo(command, Objects.requireNonNull(reference.get(ElementIds.W3C_FIELD)));
    } else if (arguments.flag("toVisible", false)) {
      scrollToElement(command, arguments);
    } else {
      Direction towards = arguments.choice("direction", Direction.class);
      across(command, arguments, Scrolling.opposite(towards), DRAG_TIME);
    }
  }

  static void scrollToElement(DriverCommand command, JsonFields arguments) {
    scrollTo(command, element(arguments).orElseThrow(() -> arguments.bad("elementId", "given")));
  }

  private static void scrollTo(DriverCommand command, String id) {
    command.interact(new ElementOperations.ScrollToInRawTree(command.chooser(id)));
  }

  /** Holds for the {@code duration}, and then drags. */
  static void drag(DriverCommand command, JsonFields arguments) {
    Spot start = new Spot(arguments.number("fromX"), arguments.number("fromY"), false);
    Duration hold = arguments.seconds("duration");
    if (hold.plus(DRAG_TIME).compareTo(ActionChains.LONGEST_STROKE) > 0) {
      throw arguments.bad("duration", "at most 9 seconds");
    }
    List<Gesture.Stroke.Leg> legs =
        List.of(
            new Gesture.Stroke.Leg(0, 0, hold),
            new Gesture.Stroke.Leg(
                arguments.number("toX") - start.x(),
                arguments.number("toY") - start.y(),
                DRAG_TIME));
    from(command, arguments, start, new Gesture.Stroke(legs));
  }

  /** Two fingers about the middle of the element or the screen. */
  static void pinch(DriverCommand command, JsonFields arguments) {
    double scale = arguments.number("scale");
    Page page = command.page();
    PageElement target =
        element(arguments).map(id -> command.element(id, page)).orElse(page.root());
    Optional<Failure> obstacle = page.tree().obstacle(target.node());
    if (obstacle.isPresent()) {
      throw obstacle.get();
    }
    Point middle = target.node().rect().center();
    command.perform(new InputOperations.Pinch(middle.x(), middle.y(), scale, DRAG_TIME));
  }

  private static void across(
      DriverCommand command, JsonFields arguments, Direction finger, Duration time) {
    Gesture gesture = new Gesture.Across(finger, SHARE, time);
    from(command, arguments, null, gesture);
  }
}
