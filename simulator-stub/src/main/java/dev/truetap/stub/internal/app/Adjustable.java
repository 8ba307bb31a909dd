package dev.truetap.stub.internal.app;

import dev.truetap.stub.internal.app.AppSpec.Adjustment;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;

/** A slider, a picker wheel or a zooming element: how fingers change the variable that it shows. */
record Adjustable(RunningApp app, Node node, Adjustment adjustment) {
  /** The width of a slider's thumb, which stays within the slider's frame. */
  static final double THUMB = 28;

  /** How far from the thumb's centre a finger still takes hold of it. */
  private static final double THUMB_REACH = 22;

  static final double WHEEL_ROW = 32;

  boolean isSlider() {
    return node.type.equals("Slider");
  }

  boolean isWheel() {
    return !adjustment.values().isEmpty();
  }

  /** A slider's position, from 0 to 100. */
  long percent() {
    return Math.max(0, Math.min(100, app.variables.number(node.key).longValue()));
  }

  double thumbX() {
    return node.rect.x() + THUMB / 2 + track() * (double) percent() / 100;
  }

  private double track() {
    return Math.max(1, node.rect.width() - THUMB);
  }

  /** The text of a wheel's row this far below the chosen one; empty past either end. */
  String row(int offset) {
    int index = chosen() + offset;
    return index < 0 || index >= adjustment.values().size() ? "" : adjustment.values().get(index);
  }

  private int chosen() {
    return Math.max(0, adjustment.values().indexOf(app.variables.get(node.key)));
  }

  /** A wheel turns to the row that is tapped. As in UIKit, a slider ignores a tap on its track. */
  void tap(double y) {
    if (isWheel()) {
      turn(y - node.rect.midY());
    }
  }

  /** Returns false if a drag from here is not this element's to take. */
  boolean drag(double x, double dx, double dy) {
    if (isWheel()) {
      turn(-dy);
      return true;
    }
    if (!isSlider() || Math.abs(x - thumbX()) > THUMB_REACH) {
      return false;
    }
    long moved = Math.round((double) percent() + 100 * dx / track());
    change(Long.toString(Math.max(0, Math.min(100, moved))));
    return true;
  }

  void pinch(double scale) {
    double wanted = app.variables.number(node.key).doubleValue() * scale;
    double zoom = Math.max(adjustment.minZoom(), Math.min(adjustment.maxZoom(), wanted));
    change(
        BigDecimal.valueOf(zoom)
            .setScale(2, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString());
  }

  private void turn(double points) {
    List<String> values = adjustment.values();
    long index = chosen() + Math.round(points / WHEEL_ROW);
    change(values.get((int) Math.max(0, Math.min(values.size() - 1, index))));
  }

  private void change(String value) {
    if (node.enabled && !value.equals(app.variables.get(node.key))) {
      app.set(node.key, value);
      app.perform(adjustment.onChange(), Map.of());
    }
  }
}
