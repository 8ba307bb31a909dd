package dev.truetap.flow.internal.parse;

import dev.truetap.Direction;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.parse.Command.Meaning;
import dev.truetap.flow.internal.parse.Command.Written;
import dev.truetap.internal.element.Scrolling;
import dev.truetap.internal.operation.Spot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The commands that touch the screen or the keyboard. */
final class TouchCommands {
  /** The runner's limit for one sequence, which keeps a series of taps one mutation. */
  private static final int MAX_TAPS = 20;

  private static final int MAX_REPEAT = 1000;

  private static final int USUAL_SPEED = 40;

  /** The runner's limit for one gesture. */
  private static final int MAX_SWIPE_MILLIS = 10_000;

  /** Maestro presses these on Android or a television, and does nothing for them on iOS. */
  private static final Pattern FOREIGN_KEY =
      Pattern.compile(
          "(?i)volume (up|down)|escape|power|tab|tv input( hdmi [123])?|remote (menu|button [ab]"
              + "|dpad (up|down|left|right|center)|system navigation (up|down)"
              + "|media (play pause|stop|next|previous|rewind|fast forward))");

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
    Optional<FlowSelector> selector = Selectors.among(fields);
    Optional<Spot> point = fields.get("point").map(Selectors::spot);
    if (selector.isEmpty() && point.isEmpty()) {
      throw fields.missing("text, an id, another selector or a point");
    }
    if (fields.flag("retryTapIfNoChange", false)) {
      fields
          .require("retryTapIfNoChange")
          .error(
              "retryTapIfNoChange: true is refused: an unchanged screen does not prove that a tap was"
                  + " lost, so a second tap could act twice; if that is harmless, say so with retry");
    }
    if (fields.flag("waitUntilVisible", false)) {
      fields
          .require("waitUntilVisible")
          .warn(
              "waitUntilVisible has no effect: every tap waits for its element, and is made once");
    }
    Action.Aim aim =
        new Action.Aim(selector.orElse(null), point.orElse(Spot.CENTER), written.patience());
    int count =
        fields
            .get("repeat")
            .flatMap(v -> v.integer(-MAX_REPEAT, MAX_REPEAT))
            .filter(n -> n > 0)
            .orElse(1);
    Duration gap = fields.millis("delay", 100);
    Duration settle = fields.millis("waitToSettleTimeoutMs", 3000);
    Selectors.ignoreIdleKeys(fields);
    // A long series is sent in several parts, each aimed afresh, with the delay between them.
    long perPart =
        Math.min(MAX_TAPS, gap.toMillis() > 10_000 ? 1 : 1 + 15_000 / Math.max(1, gap.toMillis()));
    List<Action> parts = new ArrayList<>();
    for (long left = count; left > 0; left -= perPart) {
      parts.add(new Action.Tap(aim, usual, (int) Math.min(left, perPart), gap, settle));
      if (left > perPart) {
        parts.add(new Action.Pause(gap));
      }
    }
    String subject =
        selector.map(FlowSelector::toString).orElse("")
            + point.map(p -> " at " + shown(fields.require("point"), p)).orElse("");
    return new Meaning(
        subject.strip() + (count > 1 ? ", " + count + " times" : ""), List.copyOf(parts));
  }

  /** A point for a title, which holds no variable's value. */
  private static String shown(Value written, Spot spot) {
    return written.raw().contains("${") ? written.raw() : spot.toString();
  }

  private static Action scroll() {
    Action.Aim start = new Action.Aim(null, Spot.CENTER, Patience.LOOKUP);
    return new Action.Swipe(start, null, Direction.UP, Duration.ofMillis(333));
  }

  private static Meaning swipe(Written written) {
    Fields fields = written.fields();
    Duration duration =
        Duration.ofMillis(
            fields.get("duration").flatMap(v -> v.clamped(0, MAX_SWIPE_MILLIS)).orElse(400));
    Patience patience = written.patience();
    fields.millis("waitToSettleTimeoutMs", 0);
    Optional<Direction> direction = fields.get("direction").map(TouchCommands::direction);

    if (fields.get("start").isPresent() || fields.get("end").isPresent()) {
      if (direction.isPresent()) {
        fields.owner().error("swipe takes either start and end, or a direction; not both");
      }
      Spot start = Selectors.spot(fields.require("start"));
      Spot end = Selectors.spot(fields.require("end"));
      Action.Aim aim = new Action.Aim(null, start, patience);
      return Meaning.of(
          shown(fields.require("start"), start) + " to " + shown(fields.require("end"), end),
          new Action.Swipe(aim, end, Direction.UP, duration));
    }
    Direction way = direction.orElseThrow(() -> fields.missing("a direction, or start and end"));
    Optional<Value> element = fields.get("from");
    Optional<FlowSelector> from =
        element.map(value -> Selectors.nested(value, List.of("optional", "point")));
    Spot start =
        element
            .map(value -> Selectors.keyOf(value, "point").map(Selectors::spot).orElse(Spot.CENTER))
            .orElse(startOf(way));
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
    FlowSelector element = written.element("element").orElseThrow(() -> fields.missing("element"));
    return Meaning.of(
        element,
        new Action.Seek(
            element,
            Scrolling.opposite(
                fields.get("direction").map(TouchCommands::direction).orElse(Direction.DOWN)),
            fields.millis("timeout", 20_000),
            fields.get("speed").map(TouchCommands::speed).orElse(USUAL_SPEED),
            fields.get("visibilityPercentage").flatMap(v -> v.clamped(0, 100)).orElse(100),
            fields.flag("centerElement", false)));
  }

  /** Maestro makes a swipe's time of it, and takes 40 ms where that time would be negative. */
  private static int speed(Value value) {
    int speed = value.integer(Integer.MIN_VALUE, Integer.MAX_VALUE).orElse(USUAL_SPEED);
    if (speed < 0 || speed > 100) {
      value.warn("speed goes from 0 to 100, so this counts as " + (speed < 0 ? 0 : 96));
    }
    return speed > 100 ? 96 : Math.max(0, speed);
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
    int count =
        written.fields().get("charactersToErase").flatMap(v -> v.clamped(0, 10_000)).orElse(50);
    return Meaning.of(count, count == 0 ? new Action.Nothing() : new Action.Erase(count));
  }

  private static Meaning press(Written written) {
    Value value = written.fields().require("key");
    Optional<String> idle =
        value.fixed().filter(FOREIGN_KEY.asMatchPredicate().or("lock"::equalsIgnoreCase));
    if (idle.isPresent()) {
      value.warn(
          idle.get().equalsIgnoreCase("lock")
              ? "the runner cannot press Lock, so this step does nothing"
              : "this key does nothing on iOS, as in Maestro");
      return Meaning.of(value.raw(), new Action.Nothing());
    }
    String key = value.oneOf("Enter", "Backspace", "Home", "Back").orElse("Enter");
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
