package dev.truetap;

import java.util.Optional;

/**
 * An area of the screen, in points from the top left.
 *
 * @since 0.1.0
 */
public record Rect(double x, double y, double width, double height) {
  /** The middle of the area. */
  public Point center() {
    return new Point(x + width / 2, y + height / 2);
  }

  /** Whether the point lies inside. The right and bottom edges are outside. */
  public boolean contains(Point point) {
    return point.x() >= x && point.x() < x + width && point.y() >= y && point.y() < y + height;
  }

  /** The area that both cover, if any. */
  public Optional<Rect> intersection(Rect other) {
    double left = Math.max(x, other.x);
    double top = Math.max(y, other.y);
    double right = Math.min(x + width, other.x + other.width);
    double bottom = Math.min(y + height, other.y + other.height);
    return right > left && bottom > top
        ? Optional.of(new Rect(left, top, right - left, bottom - top))
        : Optional.empty();
  }
}
