package dev.truetap.internal.device;

import dev.truetap.Direction;
import dev.truetap.Expectation;
import dev.truetap.Locator;
import dev.truetap.Node;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.Selector;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.element.ElementChecks;
import dev.truetap.internal.element.ElementTypes;
import dev.truetap.internal.element.SelectorParser;
import dev.truetap.internal.element.Texts;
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
  public Locator find(String child) {
    return narrow(device.find(child), "within(" + selector + ")");
  }

  @Override
  public Locator find(Selector child) {
    return narrow(device.find(child), "within(" + selector + ")");
  }

  @Override
  public Locator has(String inner) {
    return narrow(this, "has(" + source(device.find(inner)) + ")");
  }

  @Override
  public Locator has(Selector inner) {
    return narrow(this, "has(" + source(device.find(inner)) + ")");
  }

  @Override
  public Locator hasText(String part) {
    return narrow(this, "hasText=" + Texts.quote(Checks.notEmpty("The text", part)));
  }

  @Override
  public Locator leftOf(Locator anchor) {
    return narrow(this, "leftOf(" + source(anchor) + ")");
  }

  @Override
  public Locator rightOf(Locator anchor) {
    return narrow(this, "rightOf(" + source(anchor) + ")");
  }

  @Override
  public Locator nth(int index) {
    return narrow(this, "nth=" + index);
  }

  @Override
  public String text() {
    return ElementTypes.text(device.run(new ElementOperations.ReadElement(selector)));
  }

  @Override
  public String value() {
    return ElementTypes.value(device.run(new ElementOperations.ReadElement(selector)));
  }

  @Override
  public boolean isVisible() {
    return device.run(new ElementOperations.IsVisible(selector));
  }

  @Override
  public int count() {
    return all().size();
  }

  @Override
  public Receipt check() {
    return device.run(new ElementOperations.SetSwitch(selector, true));
  }

  @Override
  public Receipt uncheck() {
    return device.run(new ElementOperations.SetSwitch(selector, false));
  }

  @Override
  public Receipt setSlider(double position) {
    return device.run(new ElementOperations.SetSlider(selector, position));
  }

  @Override
  public Receipt choose(String value) {
    return device.run(new ElementOperations.ChooseInWheel(selector, value));
  }

  @Override
  public Expectation expect() {
    return new Assertions(device, selector);
  }

  @Override
  public String toString() {
    return Printable.of(selector, 200);
  }

  /** An {@code nth} applies after all other terms, so one that is there already is set apart. */
  private Locator narrow(Locator base, String term) {
    String source = source(base);
    boolean picks = SelectorParser.parse(source).picks();
    return device.find(
        (picks && !term.startsWith("within(") ? "is(" + source + ")" : source) + " " + term);
  }

  private static String source(Locator locator) {
    return ((ExecutorLocator) Checks.present("The locator", locator)).selector;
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
    public void toBeChecked() {
      expect(ElementChecks.Kind.CHECKED, null, null);
    }

    @Override
    public void toBeUnchecked() {
      expect(ElementChecks.Kind.UNCHECKED, null, null);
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
