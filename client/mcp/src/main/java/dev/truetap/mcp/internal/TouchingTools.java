package dev.truetap.mcp.internal;

import dev.truetap.Device;
import dev.truetap.Direction;
import dev.truetap.Locator;
import dev.truetap.Point;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tools that touch and type. */
final class TouchingTools {
  private static final Parameter X = point("x");
  private static final Parameter Y = point("y");
  private static final Parameter TO_X = point("toX");
  private static final Parameter TO_Y = point("toY");
  private static final Parameter DOUBLE = Parameter.of("double", Parameter.Kind.BOOLEAN, "");
  private static final Parameter HOLD =
      Parameter.of("holdMs", Parameter.Kind.INTEGER, "For a long press. 800 is usual.");
  private static final Parameter TEXT = Parameter.of("text", Parameter.Kind.STRING, "");
  private static final Parameter SECRET =
      Parameter.of("secret", Parameter.Kind.STRING, "In place of text: a server variable's name.");
  private static final Parameter REVEAL =
      Parameter.choice("direction", Direction.values(), "down shows what lies below.");
  private static final Parameter FINGER =
      Parameter.choice("direction", Direction.values(), "The finger's.");

  static final List<Tool> ALL =
      List.of(
          Tool.acting(
              "tap",
              "Tap an element, once it is there, enabled and on the screen. It never scrolls, and"
                  + " several matches are an error. Or tap x, y (in points), which checks nothing.",
              List.of(Parameter.SELECTOR, X, Y, DOUBLE, HOLD),
              TouchingTools::tap),
          Tool.acting(
              "fill",
              "Replace the text of a field. Empty text clears it. The keyboard stays up.",
              List.of(Parameter.SELECTOR.needed(), TEXT, SECRET),
              arguments -> {
                Secret text = text(arguments);
                return onElement(arguments, element -> element.fill(text));
              }),
          Tool.acting(
              "type",
              "Add text to the field that has the focus.",
              List.of(TEXT, SECRET),
              arguments -> {
                Secret text = text(arguments);
                return device -> device.type(text);
              }),
          Tool.acting(
              "scroll",
              "With a selector, scroll until that element can be tapped. With only a direction,"
                  + " scroll once.",
              List.of(Parameter.SELECTOR, REVEAL),
              TouchingTools::scroll),
          Tool.acting(
              "swipe",
              "Move a finger across an element: give selector and direction. Or move it from the"
                  + " point x, y to the point toX, toY.",
              List.of(Parameter.SELECTOR, FINGER, X, Y, TO_X, TO_Y),
              TouchingTools::swipe));

  private TouchingTools() {}

  private static Parameter point(String name) {
    return Parameter.of(name, Parameter.Kind.NUMBER, "");
  }

  private static Function<Device, Receipt> onElement(
      ToolArguments arguments, Function<Locator, Receipt> action) {
    String selector = arguments.neededText(Parameter.SELECTOR);
    return device -> action.apply(device.find(selector));
  }

  private static Secret text(ToolArguments arguments) {
    arguments.exclude(TEXT, SECRET);
    return arguments
        .text(SECRET)
        .map(arguments.secrets()::get)
        .orElseGet(() -> Secret.of(arguments.neededText(TEXT)));
  }

  private static Function<Device, Receipt> tap(ToolArguments arguments) {
    Optional<Duration> hold = arguments.millis(HOLD);
    boolean twice = arguments.flag(DOUBLE);
    if (twice) {
      arguments.exclude(DOUBLE, HOLD);
    }
    if (arguments.has(X) || arguments.has(Y)) {
      arguments.exclude(Parameter.SELECTOR, arguments.has(X) ? X : Y);
      double x = arguments.neededNumber(X);
      double y = arguments.neededNumber(Y);
      if (hold.isPresent()) {
        return device -> device.longPress(x, y, hold.get());
      }
      return device -> twice ? device.doubleTap(x, y) : device.tap(x, y);
    }
    if (hold.isPresent()) {
      return onElement(arguments, element -> element.longPress(hold.get()));
    }
    return onElement(arguments, twice ? Locator::doubleTap : Locator::tap);
  }

  private static Function<Device, Receipt> scroll(ToolArguments arguments) {
    if (!arguments.has(Parameter.SELECTOR)) {
      Direction direction = arguments.neededChoice(REVEAL, Direction.class);
      return device -> device.scroll(direction);
    }
    Optional<Direction> only = arguments.choice(REVEAL, Direction.class);
    return onElement(
        arguments, element -> only.map(element::scrollIntoView).orElseGet(element::scrollIntoView));
  }

  private static Function<Device, Receipt> swipe(ToolArguments arguments) {
    Optional<Parameter> point = Stream.of(X, Y, TO_X, TO_Y).filter(arguments::has).findFirst();
    if (point.isEmpty()) {
      Direction finger = arguments.neededChoice(FINGER, Direction.class);
      return onElement(arguments, element -> element.swipe(finger));
    }
    arguments.exclude(Parameter.SELECTOR, point.get());
    arguments.exclude(FINGER, point.get());
    Point from = new Point(arguments.neededNumber(X), arguments.neededNumber(Y));
    Point to = new Point(arguments.neededNumber(TO_X), arguments.neededNumber(TO_Y));
    return device -> device.drag(from.x(), from.y(), to.x(), to.y());
  }
}
