package dev.truetap.flow.internal.parse;

import dev.truetap.Direction;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.model.Selector;
import dev.truetap.flow.internal.parse.Command.Meaning;
import dev.truetap.flow.internal.parse.Command.Written;
import dev.truetap.internal.element.Scrolling;
import dev.truetap.internal.operation.Spot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The commands that touch the screen or the keyboard. */
final class TouchCommands {
  /** The runner's limit for one sequence, which keeps a series of taps one mutation. */
  private static final int MAX_TAPS = 20;

  /** The runner's limit for one gesture. */
  private static final int MAX_SWIPE_MILLIS = 10_000;

  static final List<Command> ALL =
      List.of(
          new Command("tapOn", "text", w -> tap(w, Action.Touch.TAP)),
          new Command("doubleTapOn", "text", w -> tap(w, Action.Touch.DOUBLE_TAP)),
          new Command("longPressOn", "text", w -> tap(w, Action.Touch.LONG_PRESS)),
          new Command("swipe", null, TouchCommands::swipe),
          new Command("scroll", null, w -> Meaning.of("", scroll())),
          new Command("scrollUntilVisible", null, TouchCommands::seek),
          new Command("inputText", "text", TouchCommands::input),
          new Command("pasteText", null, TouchCommands::paste),
          new Command("eraseText", "charactersToErase", TouchCommands::erase),
          new Command("pressKey", "key", TouchCommands::press),
          new Command("hideKeyboard", null, w -> Meaning.of("", new Action.HideKeyboard())),
          new Command("back", null, w -> Meaning.of("", new Action.Nothing())));

  private TouchCommands() {}

  private static Meaning tap(Written written, Action.Touch usual) {
    Fields fields = written.fields();
    Optional<Selector> selector = Selectors.among(fields);
    Optional<Spot> point = fields.get("point").map(Selectors::spot);
    if (selector.isEmpty() && point.isEmpty()) {
      throw fields.missing("text, an id, another selector or a point");
    }
    for (String key : List.of("retryTapIfNoChange", "waitUntilVisible")) {
      if (fields.flag(key, false)) {
        fields
            .require(key)
            .error(
                key
                    + ": true is refused: an unchanged screen does not prove that a tap was lost,"
                    + " so a second tap could act twice; if that is harmless, say so with retry");
      }
    }
    Action.Aim aim =
        new Action.Aim(selector.orElse(null), point.orElse(Spot.CENTER), written.patience());
    int count = fields.integer("repeat", 1, MAX_TAPS, 1);
    Duration gap = fields.millis("delay", 100);
    if (gap.toMillis() > 10_000 || gap.toMillis() * (count - 1) > 15_000) {
      fields.require("delay").error("delay is too long for one series of taps; use repeat");
    }
    Action tap =
        new Action.Tap(aim, usual, count, gap, fields.millis("waitToSettleTimeoutMs", 3000));
    String subject =
        selector.map(Selector::toString).orElse("") + point.map(p -> " at " + p).orElse("");
    return Meaning.of(subject.strip() + (count > 1 ? ", " + count + " times" : ""), tap);
  }

  private static Action scroll() {
    Action.Aim start = new Action.Aim(null, Spot.CENTER, Patience.LOOKUP);
    return new Action.Swipe(start, null, Direction.UP, Duration.ofMillis(333));
  }

  private static Meaning swipe(Written written) {
    Fields fields = written.fields();
    Duration duration = Duration.ofMillis(fields.integer("duration", 0, MAX_SWIPE_MILLIS, 400));
    Patience patience = written.patience();
    fields.millis("waitToSettleTimeoutMs", 0);
    Optional<Direction> direction = fields.get("direction").map(TouchCommands::direction);
    Optional<Selector> from = fields.get("from").map(Selectors::nested);
    if (fields.get("start").isPresent() || fields.get("end").isPresent()) {
      if (direction.isPresent() || from.isPresent()) {
        fields.owner().error("swipe takes either start and end, or a direction; not both");
      }
      Spot start = Selectors.spot(fields.require("start"));
      Spot end = Selectors.spot(fields.require("end"));
      Action.Aim aim = new Action.Aim(null, start, patience);
      return Meaning.of(start + " to " + end, new Action.Swipe(aim, end, Direction.UP, duration));
    }
    Direction way = direction.orElseThrow(() -> fields.missing("a direction, or start and end"));
    Spot start = from.isPresent() ? Spot.CENTER : startOf(way);
    return Meaning.of(
        way + from.map(selector -> " from " + selector).orElse(""),
        new Action.Swipe(new Action.Aim(from.orElse(null), start, patience), null, way, duration));
  }

  private static Spot startOf(Direction direction) {
    return switch (direction) {
      case UP -> new Spot(50, 90, true);
      case DOWN -> new Spot(50, 20, true);
      case LEFT -> new Spot(90, 50, true);
      case RIGHT -> new Spot(10, 50, true);
    };
  }

  private static Direction direction(Value value) {
    return Direction.valueOf(value.oneOf("UP", "DOWN", "LEFT", "RIGHT").orElse("DOWN"));
  }

  private static Meaning seek(Written written) {
    Fields fields = written.fields();
    fields.millis("waitToSettleTimeoutMs", 0);
    Selector element = Selectors.nested(fields.require("element"));
    return Meaning.of(
        element,
        new Action.Seek(
            element,
            Scrolling.opposite(
                fields.get("direction").map(TouchCommands::direction).orElse(Direction.DOWN)),
            fields.millis("timeout", 20_000),
            fields.integer("speed", 0, 100, 40),
            fields.integer("visibilityPercentage", 0, 100, 100),
            fields.flag("centerElement", false)));
  }

  private static Meaning input(Written written) {
    Text text = written.fields().require("text").text();
    boolean onlyAName = text.toString().matches("\\$\\{[\\w.]+}");
    return Meaning.of(onlyAName ? text : "", new Action.Type(text));
  }

  private static Meaning paste(Written written) {
    Text copied = written.fields().owner().scope().text("${maestro.copiedText}");
    return Meaning.of("", new Action.Type(copied));
  }

  private static Meaning erase(Written written) {
    int count = written.fields().integer("charactersToErase", 0, 10_000, 50);
    return Meaning.of(count, count == 0 ? new Action.Nothing() : new Action.Erase(count));
  }

  private static Meaning press(Written written) {
    String key =
        written.fields().require("key").oneOf("Enter", "Backspace", "Home", "Back").orElse("Back");
    return Meaning.of(
        key,
        switch (key) {
          case "Enter" -> new Action.PressReturn();
          case "Backspace" -> new Action.Erase(1);
          case "Home" -> new Action.PressHome();
          default -> new Action.Nothing();
        });
  }
}
