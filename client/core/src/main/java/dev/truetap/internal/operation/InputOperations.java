package dev.truetap.internal.operation;

import dev.truetap.Control;
import dev.truetap.Direction;
import dev.truetap.Orientation;
import dev.truetap.Rect;
import dev.truetap.Secret;
import dev.truetap.SelectorKey;
import dev.truetap.Touch;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import dev.truetap.internal.wire.Series;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Touches at points, typing and buttons, as {@link dev.truetap.Device} describes them. */
public final class InputOperations {
  private InputOperations() {}

  public record Tap(double x, double y) implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.tap(x, y);
    }
  }

  public record TapByRunner(SelectorKey key, String value) implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.tap(key, value);
    }
  }

  public record DoubleTap(double x, double y) implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.doubleTap(x, y);
    }
  }

  public record LongPress(double x, double y, Duration hold) implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.longPress(x, y, hold);
    }
  }

  public record Drag(double fromX, double fromY, double toX, double toY)
      implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.drag(fromX, fromY, toX, toY);
    }
  }

  public record Swipe(double fromX, double fromY, double toX, double toY, Duration duration)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      Gesture line = new Gesture.Swipe(spot(toX, toY), Direction.UP, duration);
      return Plan.of(
          "swipe",
          List.of(fromX, fromY, toX, toY, gestureMillis(duration)),
          new TouchScreen(spot(fromX, fromY), line, false).plan(context).steps());
    }
  }

  public record Pinch(double x, double y, double scale, Duration duration)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      if (!(scale >= 0.1 && scale <= 10)) {
        throw Failure.badInput("The scale must be from 0.1 to 10, but is " + scale + ".");
      }
      return Plan.of(
          "pinch",
          List.of(x, y, scale, gestureMillis(duration)),
          new TouchScreen(spot(x, y), new Gesture.Pinch(scale, duration), false)
              .plan(context)
              .steps());
    }
  }

  private static Spot spot(double x, double y) {
    return new Spot(Checks.coordinate("x", x), Checks.coordinate("y", y), false);
  }

  /** These are the runner's limits for a planned gesture. */
  private static long gestureMillis(Duration duration) {
    Duration given = Checks.present("The duration", duration);
    if (given.compareTo(Duration.ofMillis(16)) < 0 || given.compareTo(Duration.ofSeconds(10)) > 0) {
      throw Failure.badInput("The duration must be from 16 ms to 10 s.");
    }
    return given.toMillis();
  }

  public record TouchSeries(List<Touch> touches) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(Series.chunks(touches, context.requests().app()));
    }
  }

  /**
   * A gesture from a spot of the screen as it is when the gesture is sent.
   *
   * @param aimed whether the spot was chosen by an earlier look, which a restart of the runner
   *     spoils. The call then fails as {@code element.stale-ref}.
   */
  public record TouchScreen(Spot start, Gesture gesture, boolean aimed)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(
          "touch",
          List.of(),
          call -> {
            String runner = call.runnerId();
            new Aiming(call, context.requests())
                .onScreen(
                    tree -> {
                      if (aimed && !runner.equals(call.runnerId())) {
                        throw Failure.of(
                            Row.ELEMENT_STALE_REF,
                            "The runner has restarted since the look that this gesture was aimed by.");
                      }
                      Rect screen = Gesture.screenFor(gesture, tree, call, context.requests());
                      return gesture.at(context.requests(), screen, start.onScreen(screen));
                    });
          });
    }
  }

  public record Type(Typing typing) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return KeyboardPlans.type(context.requests(), typing);
    }
  }

  /** Scrolls by a share of the screen, or by the runner's default distance. */
  public record Scroll(Direction direction, @Nullable Double amount)
      implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return amount == null ? requests.scroll(direction) : requests.scroll(direction, amount);
    }
  }

  public record ScrollBy(Direction direction, double points) implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.scrollBy(direction, points);
    }
  }

  public record AnswerAlert(boolean accept) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return AlertPlans.answer(context.requests(), accept);
    }
  }

  public record Press(Control control) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return control == Control.KEYBOARD_RETURN
          ? KeyboardPlans.pressReturn(context.requests())
          : Plan.of(List.of(context.requests().press(control)));
    }
  }

  public record HideKeyboard(boolean onlyIfShowing) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return KeyboardPlans.hide(context.requests(), onlyIfShowing);
    }
  }

  public record Rotate(Orientation orientation) implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.rotate(orientation);
    }
  }

  public record CopyToPasteboard(Secret text) implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.pasteboardWrite(text.reveal());
    }
  }

  public record Raw(String command, Secret fieldsJson) implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.raw(command, fieldsJson.reveal());
    }
  }
}
