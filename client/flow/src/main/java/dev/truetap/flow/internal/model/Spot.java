package dev.truetap.flow.internal.model;

import dev.truetap.Point;
import dev.truetap.Rect;
import java.math.BigDecimal;

/** A place on the screen or in an element: in points, or in percent of its size. */
public record Spot(double x, double y, boolean percent) {
  public static final Spot CENTER = new Spot(50, 50, true);

  /** This spot in a frame. 100% is the last point inside it, not the first outside. */
  public Point in(Rect frame) {
    return new Point(frame.x() + offset(x, frame.width()), frame.y() + offset(y, frame.height()));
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
