package dev.truetap.webdriver.internal.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.Secret;
import dev.truetap.Touch;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.internal.operation.InOrder;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.Spot;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.http.WebDriverException;
import dev.truetap.webdriver.internal.source.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns W3C actions into taps, holds, strokes and typing. The whole chain is checked before any of
 * it is sent, and is then one call.
 */
public final class ActionChains {
  static final int MAX_ACTIONS = 1000;
  static final Duration LONGEST_CHAIN = Duration.ofMinutes(5);

  /** The longest gesture that the runner takes. */
  static final Duration LONGEST_STROKE = Duration.ofSeconds(10);

  /** UIKit's defaults: how long a long press is, and how far a finger may stray in a tap. */
  private static final Duration LONG_PRESS = Duration.ofMillis(500);

  private static final double STRAY = 10;
  private static final Duration DOUBLE_TAP_GAP = Duration.ofMillis(300);

  /** Where the finger is: so far from the middle of an element, or from the screen's corner. */
  private record Place(@Nullable String element, double x, double y) {}

  private final DriverCommand command;
  private final List<InOrder.Step> steps = new ArrayList<>();
  private final List<Gesture.Stroke.Leg> legs = new ArrayList<>();
  private final StringBuilder keys = new StringBuilder();
  private Duration pause = Duration.ZERO;
  private Place finger = new Place(null, 0, 0);
  private @Nullable Place down;

  /** Where the last step was, if it was a single tap. */
  private @Nullable Place tapped;

  private @Nullable Page page;
  private @Nullable String pointer;

  private ActionChains(DriverCommand command) {
    this.command = command;
  }

  public static void addTo(CommandRoutes routes) {
    routes.change(
        "POST", "/actions", command -> command.interact(new ActionChains(command).read()));
    // Every chain lifts its finger, so there is nothing to release.
    routes.read("DELETE", "/actions", command -> null);
  }

  /** The sources act side by side, one action each in a tick, which lasts as its longest pause. */
  private List<InOrder.Step> read() {
    List<JsonFields> sources = command.body().objects("actions");
    List<List<JsonFields>> actions =
        sources.stream().map(source -> source.objects("actions")).toList();
    if (!command.body().has("actions")
        || actions.stream().mapToInt(List::size).sum() > MAX_ACTIONS) {
      throw command
          .body()
          .bad("actions", "a list of sources with at most " + MAX_ACTIONS + " actions");
    }
    int ticks = actions.stream().mapToInt(List::size).max().orElse(0);
    Duration total = Duration.ZERO;
    for (int tick = 0; tick < ticks; tick++) {
      Duration longest = Duration.ZERO;
      Duration moving = Duration.ZERO;
      for (int i = 0; i < sources.size(); i++) {
        if (tick < actions.get(i).size()) {
          JsonFields action = actions.get(i).get(tick);
          Duration time = action.has("duration") ? action.millis("duration") : Duration.ZERO;
          if (action.text("type").equals("pause")) {
            longest = time.compareTo(longest) > 0 ? time : longest;
          } else {
            act(sources.get(i), action, time);
            moving = time;
          }
        }
      }
      if (longest.compareTo(moving) > 0) {
        stay(longest.minus(moving));
      }
      total = total.plus(longest);
    }
    if (total.compareTo(LONGEST_CHAIN) > 0) {
      throw Failure.badInput(
          "A chain may pause for " + LONGEST_CHAIN.toMinutes() + " minutes in all.");
    }
    if (down != null) {
      throw unsupported("A finger cannot stay down after its chain: end it with pointerUp.");
    }
    flushKeys();
    return steps;
  }

  private void act(JsonFields source, JsonFields action, Duration time) {
    String type = action.text("type");
    if (type.startsWith("pointer")) {
      if (pointer != null && !pointer.equals(source.place())) {
        throw unsupported("A chain may move one finger. For two, use mobile: pinch.");
      }
      pointer = source.place();
      flushKeys();
    }
    switch (type) {
      case "pointerMove" -> move(action, time);
      case "pointerDown" -> down = down != null ? down : finger;
      case "pointerUp" -> lift();
      case "keyDown" -> keys.append(action.text("value"));
      case "keyUp" -> {}
      case "scroll", "pointerCancel" -> throw unsupported("iOS has no " + type + " action.");
      default -> throw action.bad("type", "an action of W3C WebDriver, such as pointerDown");
    }
  }

  private void stay(Duration time) {
    if (down != null) {
      legs.add(new Gesture.Stroke.Leg(0, 0, time));
    } else if (keys.isEmpty()) {
      pause = pause.plus(time);
    }
  }

  private void move(JsonFields action, Duration time) {
    JsonNode origin = action.json().path("origin");
    double x = action.number("x", 0);
    double y = action.number("y", 0);
    Place to;
    if (origin.isObject()) {
      to = new Place(MobileGestures.elementId(action, "origin"), x, y);
    } else if (origin.asText().equals("pointer")) {
      to = new Place(finger.element(), finger.x() + x, finger.y() + y);
    } else if (!action.has("origin") || origin.asText().equals("viewport")) {
      to = new Place(null, x, y);
    } else {
      throw action.bad("origin", "viewport, pointer or an element");
    }
    if (down != null) {
      boolean sameOrigin = Objects.equals(finger.element(), to.element());
      Point from = sameOrigin ? new Point(finger.x(), finger.y()) : onScreen(finger);
      Point end = sameOrigin ? new Point(to.x(), to.y()) : onScreen(to);
      legs.add(new Gesture.Stroke.Leg(end.x() - from.x(), end.y() - from.y(), time));
    }
    finger = to;
  }

  private void lift() {
    Place start = down;
    if (start == null) {
      return;
    }
    Duration held =
        legs.stream().map(Gesture.Stroke.Leg::duration).reduce(Duration.ZERO, Duration::plus);
    if (held.compareTo(LONGEST_STROKE) > 0) {
      throw Failure.badInput("A finger may stay down for " + LONGEST_STROKE.toSeconds() + " s.");
    }
    if (legs.stream().mapToDouble(leg -> Math.hypot(leg.dx(), leg.dy())).sum() > STRAY) {
      add(at(start, new Gesture.Stroke(List.copyOf(legs))));
    } else if (held.compareTo(LONG_PRESS) >= 0) {
      add(at(start, MobileGestures.taps(Touch.Kind.LONG_PRESS, held)));
    } else if (start.equals(tapped) && pause.compareTo(DOUBLE_TAP_GAP) <= 0) {
      // Two separate commands would be too far apart for iOS to see a double tap.
      pause = steps.remove(steps.size() - 1).pause();
      add(at(start, MobileGestures.taps(Touch.Kind.DOUBLE_TAP, Duration.ZERO)));
    } else {
      add(at(start, Gesture.tap()));
      tapped = start;
    }
    legs.clear();
    down = null;
  }

  private void flushKeys() {
    Secret text = ElementRoutes.typed(keys.toString());
    if (!text.reveal().isEmpty()) {
      add(new InputOperations.Type(Typing.of(text)));
    }
    keys.setLength(0);
  }

  private void add(Operation.Mutation mutation) {
    steps.add(new InOrder.Step(pause, mutation));
    pause = Duration.ZERO;
    tapped = null;
  }

  private Operation.Mutation at(Place place, Gesture gesture) {
    String element = place.element();
    if (element == null) {
      Optional<Rect> screen = page().tree().screen();
      if (screen.isPresent() && !screen.get().contains(new Point(place.x(), place.y()))) {
        throw ErrorName.MOVE_TARGET_OUT_OF_BOUNDS.refusal(
            "The finger would come down outside the screen, at "
                + place.x()
                + ","
                + place.y()
                + ".");
      }
      return new InputOperations.TouchScreen(new Spot(place.x(), place.y(), false), gesture, false);
    }
    if (place.x() == 0 && place.y() == 0 && gesture instanceof Gesture.Taps) {
      return command.touch(element, null, gesture);
    }
    Rect frame = command.element(element, page()).node().rect();
    return command.touch(
        element,
        new Spot(frame.width() / 2 + place.x(), frame.height() / 2 + place.y(), false),
        gesture);
  }

  private Point onScreen(Place place) {
    String element = place.element();
    Point origin =
        element == null ? new Point(0, 0) : command.element(element, page()).node().rect().center();
    return new Point(origin.x() + place.x(), origin.y() + place.y());
  }

  private Page page() {
    if (page == null) {
      page = command.page();
    }
    return page;
  }

  private static WebDriverException unsupported(String what) {
    return ErrorName.UNSUPPORTED_OPERATION.refusal(what);
  }
}
