package dev.truetap.stub.internal.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.json.Json;

/** A rectangle in points. It holds its top and left edges, and not the other two. */
public record Rect(double x, double y, double width, double height) {
  public double midX() {
    return x + width / 2;
  }

  public double midY() {
    return y + height / 2;
  }

  double right() {
    return x + width;
  }

  double bottom() {
    return y + height;
  }

  boolean isEmpty() {
    return width <= 0 || height <= 0;
  }

  boolean contains(double pointX, double pointY) {
    return pointX >= x && pointX < right() && pointY >= y && pointY < bottom();
  }

  Rect moved(double dx, double dy) {
    return new Rect(x + dx, y + dy, width, height);
  }

  Rect union(Rect other) {
    double left = Math.min(x, other.x);
    double top = Math.min(y, other.y);
    return new Rect(
        left,
        top,
        Math.max(right(), other.right()) - left,
        Math.max(bottom(), other.bottom()) - top);
  }

  /** Empty if they do not meet. One that lies inside the other comes back with no rounding. */
  Rect intersection(Rect other) {
    if (x >= other.x && y >= other.y && right() <= other.right() && bottom() <= other.bottom()) {
      return this;
    }
    double left = Math.max(x, other.x);
    double top = Math.max(y, other.y);
    return new Rect(
        left,
        top,
        Math.min(right(), other.right()) - left,
        Math.min(bottom(), other.bottom()) - top);
  }

  public ObjectNode toJson() {
    return Json.object().put("x", x).put("y", y).put("width", width).put("height", height);
  }
}
