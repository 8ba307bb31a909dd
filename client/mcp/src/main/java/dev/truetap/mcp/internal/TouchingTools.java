package dev.truetap.mcp.internal;

import dev.truetap.Device;
import dev.truetap.Direction;
import dev.truetap.Locator;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tools that touch and type. */
final class TouchingTools {
  private static final Parameter X = point("x");
  private static final Parameter Y = point("y");
  private static final Parameter TO_X = point("toX");
  private static final Parameter TO_Y = point("toY");
  private static final Parameter DOUBLE =
      Parameter.of("double", Parameter.Kind.BOOLEAN, "Tap twice.");
  private static final Parameter HOLD =
      Parameter.of(
          "holdMs", Parameter.Kind.INTEGER, "Hold this long, for a long press. 800 is usual.");
  private static final Parameter TEXT =
      Parameter.of("text", Parameter.Kind.STRING, "Typed as it is. No result or error quotes it.")
          .needed();
  private static final Parameter REVEAL =
      Parameter.choice("direction", Direction.values(), "down shows what lies below.");
  private static final Parameter FINGER =
      Parameter.choice("direction", Direction.values(), "Which way the finger moves.");

  static final List<Tool> ALL =
      List.of(
          Tool.acting(
              "tap",
              "Tap an element, once it is there, enabled and on the screen. It never scrolls, and"
                  + " several matches are an error. Or tap the point x, y, which checks nothing.",
              Tool.sending("tap", "sequence", "longPress"),
              List.of(Tools.SELECTOR, X, Y, DOUBLE, HOLD),
              TouchingTools::tap),
          Tool.acting(
              "fill",
              "Replace the text of a field. Empty text clears it. The keyboard stays up.",
              Tool.sending("type"),
              List.of(Tools.SELECTOR.needed(), TEXT),
              (device, arguments) -> element(device, arguments).fill(secret(arguments))),
          Tool.acting(
              "type",
              "Add text to the field that has the focus.",
              Tool.sending("type"),
              List.of(TEXT),
              (device, arguments) -> device.type(secret(arguments))),
          Tool.acting(
              "scroll",
              "With a selector, scroll until that element can be tapped. With only a direction,"
                  + " scroll once.",
              Tool.sending("scroll", "drag"),
              List.of(Tools.SELECTOR, REVEAL),
              TouchingTools::scroll),
          Tool.acting(
              "swipe",
              "Move a finger across an element: give selector and direction. Or move it from the"
                  + " point x, y to the point toX, toY.",
              Tool.sending("drag"),
              List.of(Tools.SELECTOR, FINGER, X, Y, TO_X, TO_Y),
              TouchingTools::swipe));

  private TouchingTools() {}

  private static Parameter point(String name) {
    return Parameter.of(name, Parameter.Kind.NUMBER, "In points, from the top left.");
  }

  private static Locator element(Device device, ToolArguments arguments) {
    return device.find(arguments.neededText(Tools.SELECTOR));
  }

  private static Secret secret(ToolArguments arguments) {
    return Secret.of(arguments.neededText(TEXT));
  }

  private static Receipt tap(Device device, ToolArguments arguments) {
    Optional<Duration> hold = arguments.millis(HOLD);
    boolean twice = arguments.flag(DOUBLE);
    if (twice) {
      arguments.exclude(DOUBLE, HOLD);
    }
    if (arguments.has(X) || arguments.has(Y)) {
      arguments.exclude(Tools.SELECTOR, arguments.has(X) ? X : Y);
      double x = arguments.neededNumber(X);
      double y = arguments.neededNumber(Y);
      if (hold.isPresent()) {
        return device.longPress(x, y, hold.get());
      }
      return twice ? device.doubleTap(x, y) : device.tap(x, y);
    }
    Locator element = element(device, arguments);
    if (hold.isPresent()) {
      return element.longPress(hold.get());
    }
    return twice ? element.doubleTap() : element.tap();
  }

  private static Receipt scroll(Device device, ToolArguments arguments) {
    if (!arguments.has(Tools.SELECTOR)) {
      return device.scroll(arguments.neededChoice(REVEAL, Direction.class));
    }
    Locator element = element(device, arguments);
    return arguments
        .choice(REVEAL, Direction.class)
        .map(element::scrollIntoView)
        .orElseGet(element::scrollIntoView);
  }

  private static Receipt swipe(Device device, ToolArguments arguments) {
    Optional<Parameter> point = Stream.of(X, Y, TO_X, TO_Y).filter(arguments::has).findFirst();
    if (point.isEmpty()) {
      return element(device, arguments).swipe(arguments.neededChoice(FINGER, Direction.class));
    }
    arguments.exclude(Tools.SELECTOR, point.get());
    arguments.exclude(FINGER, point.get());
    return device.drag(
        arguments.neededNumber(X),
        arguments.neededNumber(Y),
        arguments.neededNumber(TO_X),
        arguments.neededNumber(TO_Y));
  }
}
