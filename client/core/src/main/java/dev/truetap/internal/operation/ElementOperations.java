package dev.truetap.internal.operation;

import dev.truetap.Direction;
import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Secret;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.ElementActions;
import dev.truetap.internal.element.ElementChecks;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.element.Elements;
import dev.truetap.internal.element.Query;
import dev.truetap.internal.element.RawChoice;
import dev.truetap.internal.element.SelectorParser;
import dev.truetap.internal.element.StableSelector;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operations on elements, most of them as {@link dev.truetap.Locator} describes them. */
public final class ElementOperations {
  private ElementOperations() {}

  public record TapElement(String selector) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return onElement(context, "tap", selector, List.of(), actions -> actions.tap());
    }
  }

  public record DoubleTapElement(String selector) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return touch(
          context, "doubleTap", selector, at -> context.requests().doubleTap(at.x(), at.y()));
    }
  }

  public record LongPressElement(String selector, Duration hold) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return touch(
          context, "longPress", selector, at -> context.requests().longPress(at.x(), at.y(), hold));
    }
  }

  public record Fill(String selector, Secret text) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return touch(
          context,
          "fill",
          selector,
          at -> context.requests().type(Typing.of(text).replacing().at(at.x(), at.y())));
    }
  }

  public record SwipeElement(String selector, Direction finger) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return onElement(
          context,
          "swipe",
          selector,
          List.of(Checks.present("The direction", finger)),
          actions -> actions.swipe(finger));
    }
  }

  public record ScrollIntoView(String selector, List<Direction> directions)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return onElement(
          context,
          "scrollIntoView",
          selector,
          directions,
          actions -> actions.scrollIntoView(directions));
    }
  }

  /**
   * A gesture on an element that another selector language chooses, such as Maestro's. The chooser
   * is asked at each look, until its element can be touched or the patience is over. Only a {@link
   * SeenElement} can be written as JSON.
   *
   * @param spot where in the element, or null for the best point of it
   */
  public record TouchChosen(
      Aiming.Chooser chooser, @Nullable Spot spot, Gesture gesture, Duration patience)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(
          "touch",
          List.of(),
          call -> {
            Requests requests = context.requests();
            // A swipe, or a tap at a spot of its own, is meant for a switch's row and not for the
            // switch.
            boolean toSwitch = spot == null && gesture instanceof Gesture.Taps;
            new Aiming(call, requests)
                .perform(
                    gesture instanceof Gesture.Text ? ElementActions.fieldOf(chooser) : chooser,
                    patience,
                    toSwitch,
                    aim ->
                        gesture.in(
                            requests,
                            Gesture.screenFor(gesture, aim.tree(), call, requests),
                            aim.area(),
                            spot == null ? aim.point() : spot.inElement(aim)));
          });
    }
  }

  /**
   * The same for a chooser that is given the raw snapshot, such as Appium's. An element that is out
   * of view in its list is scrolled to first, as XCTest does.
   */
  public record TouchInRawTree(
      Aiming.Chooser chooser, @Nullable Spot spot, Gesture gesture, Duration patience)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(
          "touch",
          List.of(),
          call -> {
            RawChoice choice = new RawChoice(call, context.requests(), chooser);
            choice.inView(new TouchChosen(choice, spot, gesture, patience).plan(context).steps());
          });
    }
  }

  /** {@link SetSlider} for a chooser that is given the raw snapshot. */
  public record SetSliderInRawTree(Aiming.Chooser chooser, double position)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      checkPosition(position);
      return Plan.of(
          "setSlider",
          List.of(position),
          call -> {
            RawChoice choice = new RawChoice(call, context.requests(), chooser);
            choice.inView(same -> choice.controls().setSlider(position));
          });
    }
  }

  /** {@link ChooseInWheel} for a chooser that is given the raw snapshot. */
  public record ChooseInRawWheel(Aiming.Chooser chooser, Secret value)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(
          "choose",
          List.of(value.reveal()),
          call -> {
            RawChoice choice = new RawChoice(call, context.requests(), chooser);
            choice.inView(same -> choice.controls().choose(value.reveal()));
          });
    }
  }

  /** Scrolls until an element that is chosen from the raw snapshot can be touched. */
  public record ScrollToInRawTree(Aiming.Chooser chooser) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(
          "scrollIntoView",
          List.of(),
          call -> new RawChoice(call, context.requests(), chooser).scrollIntoView());
    }
  }

  /** How much of an element of this snapshot is clear of bars and the keyboard, from 0 to 1. */
  public record MeasureClearShare(Snapshot snapshot, Node node) implements Operation.Read<Double> {
    @Override
    public Double read(Call call, OperationContext context) throws InterruptedException {
      return new Aiming(call, context.requests()).clearFraction(new ElementTree(snapshot), node);
    }
  }

  public record SetSwitch(String selector, boolean on) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return onElement(
          context, "setSwitch", selector, List.of(on), actions -> actions.controls().setSwitch(on));
    }
  }

  public record SetSlider(String selector, double position) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      checkPosition(position);
      return onElement(
          context,
          "setSlider",
          selector,
          List.of(position),
          actions -> actions.controls().setSlider(position));
    }
  }

  public record ChooseInWheel(String selector, String value) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return onElement(
          context,
          "choose",
          selector,
          List.of(Checks.notEmpty("The value", value)),
          actions -> actions.controls().choose(value));
    }
  }

  public record ReadElement(String selector) implements Operation.Read<Node> {
    @Override
    public Node read(Call call, OperationContext context) throws InterruptedException {
      return context.elements(call).checks(selector).present();
    }
  }

  public record IsVisible(String selector) implements Operation.Read<Boolean> {
    @Override
    public Boolean read(Call call, OperationContext context) throws InterruptedException {
      return context.elements(call).checks(selector).visible();
    }
  }

  /** Waits until any match shows, or until none does. */
  public record AwaitShown(String selector, boolean visible) implements Operation.Read<Boolean> {
    @Override
    public Boolean read(Call call, OperationContext context) throws InterruptedException {
      context.elements(call).checks(selector).await(visible);
      return true;
    }
  }

  public record WaitFor(String selector) implements Operation.Read<Node> {
    @Override
    public Node read(Call call, OperationContext context) throws InterruptedException {
      return context.elements(call).checks(selector).ready();
    }
  }

  public record FindAll(String selector) implements Operation.Read<List<Node>> {
    @Override
    public List<Node> read(Call call, OperationContext context) throws InterruptedException {
      return context.elements(call).checks(selector).all();
    }
  }

  /** An assertion. What is expected of a field may be a password, so the text is a secret. */
  public record Expect(
      String selector, ElementChecks.Kind toBe, @Nullable Secret text, @Nullable Integer count)
      implements Operation.Read<Boolean> {
    @Override
    public Boolean read(Call call, OperationContext context) throws InterruptedException {
      context
          .elements(call)
          .checks(selector)
          .expect(toBe, text == null ? null : text.reveal(), count);
      return true;
    }
  }

  /** Every match now, each with a ref. */
  public record ListMatches(String selector) implements Operation.Read<Elements.Matches> {
    @Override
    public Elements.Matches read(Call call, OperationContext context) throws InterruptedException {
      return context.elements(call).list(selector);
    }
  }

  /** Names the element of a selector in a way that holds in another run. */
  public record StabilizeSelector(String selector) implements Operation.Read<StableSelector> {
    @Override
    public StableSelector read(Call call, OperationContext context) throws InterruptedException {
      return context.elements(call).stabilize(selector);
    }
  }

  /** The whole screen as text, with refs. */
  public record ReadOutline(boolean observeOnly, boolean interactive, boolean diff)
      implements Operation.Read<Elements.View> {
    @Override
    public Elements.View read(Call call, OperationContext context) throws InterruptedException {
      return context.elements(call).view(observeOnly, interactive, diff);
    }
  }

  /** Any snapshot as text, without refs. */
  public record ReadPlainOutline(SnapshotOptions options) implements Operation.Read<Elements.View> {
    @Override
    public Elements.View read(Call call, OperationContext context) throws InterruptedException {
      return context.elements(call).withoutRefs(options);
    }
  }

  private static void checkPosition(double position) {
    if (!(position >= 0 && position <= 1)) {
      throw Failure.badInput("The position must be from 0 to 1, but is " + position + ".");
    }
  }

  private interface Action {
    void run(ElementActions actions) throws InterruptedException;
  }

  /** One request at the element's point. Building it once beforehand checks its other arguments. */
  private static Plan touch(
      OperationContext context, String name, String selector, Function<Point, Request> request) {
    Request sample = request.apply(new Point(0, 0));
    return onElement(
        context,
        name,
        selector,
        List.of(sample.identity()),
        actions -> actions.touch(sample.command().equals("type"), request));
  }

  private static Plan onElement(
      OperationContext context, String name, String selector, List<?> arguments, Action action) {
    Query query = SelectorParser.parse(selector);
    return Plan.of(
        name,
        List.of(context.app(), query.source(), arguments),
        call -> action.run(context.elements(call).actions(query)));
  }
}
