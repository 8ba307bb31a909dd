package dev.truetap.internal.operation;

import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.element.Aiming;
import java.math.BigDecimal;

/** A place on the screen or in an element: in points, or in percent of its size. */
public record Spot(double x, double y, boolean percent) {
  public static final Spot CENTER = new Spot(50, 50, true);

  /** The spot of a point, or the nearest one that lies on the screen. */
  public static Spot of(Point point, Rect screen) {
    return new Spot(
        Math.max(0, Math.min(point.x() - screen.x(), screen.width() - 1)),
        Math.max(0, Math.min(point.y() - screen.y(), screen.height() - 1)),
        false);
  }

  /** This spot in a frame. 100% is the last point inside it, not the first outside. */
  public Point in(Rect frame) {
    return new Point(frame.x() + offset(x, frame.width()), frame.y() + offset(y, frame.height()));
  }

  /** The runner reports success for a touch anywhere, so a point off the screen is refused. */
  Point onScreen(Rect screen) {
    if (!screen.contains(in(screen))) {
      throw Failure.badInput("The point " + this + " is outside the screen.");
    }
    return in(screen);
  }

  Point inElement(Aiming.Aim aim) {
    Point point = in(aim.node().rect());
    if (!aim.tree().isClear(aim.node(), point)) {
      throw Failure.of(
          Row.ELEMENT_COVERED,
          "The point " + this + " of the element is covered or out of view; scroll to it first.");
    }
    return point;
  }

  private double offset(double value, double extent) {
    return percent ? Math.min(extent * value / 100, Math.max(0, extent - 0.5)) : value;
  }

  @Override
  public String toString() {
    return plain(x) + "," + plain(y);
  }

  private String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() + (percent ? "%" : "");
  }
}
