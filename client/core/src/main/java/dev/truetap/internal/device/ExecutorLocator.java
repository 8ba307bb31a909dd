package dev.truetap.internal.device;

import dev.truetap.Direction;
import dev.truetap.Expectation;
import dev.truetap.Locator;
import dev.truetap.Node;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.element.ElementChecks;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.ElementOperations;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps each method of a locator to its operation. */
record ExecutorLocator(ExecutorDevice device, String selector) implements Locator {
  @Override
  public Receipt tap() {
    return device.run(new ElementOperations.TapElement(selector));
  }

  @Override
  public Receipt doubleTap() {
    return device.run(new ElementOperations.DoubleTapElement(selector));
  }

  @Override
  public Receipt longPress(Duration hold) {
    return device.run(new ElementOperations.LongPressElement(selector, hold));
  }

  @Override
  public Receipt fill(String text) {
    return fill(Secret.of(text));
  }

  @Override
  public Receipt fill(Secret text) {
    return device.run(new ElementOperations.Fill(selector, text));
  }

  @Override
  public Receipt clear() {
    return fill("");
  }

  @Override
  public Receipt swipe(Direction finger) {
    return device.run(new ElementOperations.SwipeElement(selector, finger));
  }

  @Override
  public Receipt scrollIntoView() {
    return device.run(
        new ElementOperations.ScrollIntoView(selector, List.of(Direction.DOWN, Direction.UP)));
  }

  @Override
  public Receipt scrollIntoView(Direction direction) {
    return device.run(
        new ElementOperations.ScrollIntoView(
            selector, List.of(device.checked(() -> Checks.present("The direction", direction)))));
  }

  @Override
  public Node waitFor() {
    return device.run(new ElementOperations.WaitFor(selector));
  }

  @Override
  public List<Node> all() {
    return device.run(new ElementOperations.FindAll(selector));
  }

  @Override
  public Expectation expect() {
    return new Assertions(device, selector);
  }

  @Override
  public String toString() {
    return Printable.of(selector, 200);
  }

  private record Assertions(ExecutorDevice device, String selector) implements Expectation {
    @Override
    public void toBeVisible() {
      expect(ElementChecks.Kind.VISIBLE, null, null);
    }

    @Override
    public void toBeHidden() {
      expect(ElementChecks.Kind.HIDDEN, null, null);
    }

    @Override
    public void toBeEnabled() {
      expect(ElementChecks.Kind.ENABLED, null, null);
    }

    @Override
    public void toBeDisabled() {
      expect(ElementChecks.Kind.DISABLED, null, null);
    }

    @Override
    public void toHaveText(String text) {
      expect(ElementChecks.Kind.TEXT, Secret.of(text), null);
    }

    @Override
    public void toContainText(String part) {
      expect(ElementChecks.Kind.PART_OF_TEXT, Secret.of(part), null);
    }

    @Override
    public void toHaveValue(String value) {
      expect(ElementChecks.Kind.VALUE, Secret.of(value), null);
    }

    @Override
    public void toHaveCount(int count) {
      expect(ElementChecks.Kind.COUNT, null, count);
    }

    private void expect(ElementChecks.Kind kind, @Nullable Secret text, @Nullable Integer count) {
      device.run(new ElementOperations.Expect(selector, kind, text, count));
    }
  }
}
