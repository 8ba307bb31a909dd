package dev.truetap.conformance.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.truetap.conformance.Grid;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One ratio, of two values from the same run.
 *
 * @param bound what the ratio must keep to; null for a figure that only gives context
 */
record Figure(
    String what, double value, String beside, double baseline, String unit, @Nullable Bound bound) {
  /** A target for a ratio. */
  record Bound(boolean upper, double ratio) {
    @Override
    public String toString() {
      return (upper ? "<= " : ">= ") + rounded(ratio) + "x";
    }
  }

  static Figure ofMillis(String what, double value, String beside, double baseline) {
    return new Figure(what, value, beside, baseline, "ms", null);
  }

  Figure atMost(double ratio) {
    return new Figure(what, value, beside, baseline, unit, new Bound(true, ratio));
  }

  Figure atLeast(double ratio) {
    return new Figure(what, value, beside, baseline, unit, new Bound(false, ratio));
  }

  @JsonProperty
  double ratio() {
    return value / baseline;
  }

  @JsonProperty
  boolean missed() {
    return bound != null && !(bound.upper() ? ratio() <= bound.ratio() : ratio() >= bound.ratio());
  }

  static Grid table(List<Figure> figures) {
    Grid grid = new Grid("What", "Beside", "Ratio", "Target", "Values");
    for (Figure figure : figures) {
      grid.row(
          figure.what,
          figure.beside,
          String.format(Locale.ROOT, "%.2fx", figure.ratio()),
          figure.bound == null ? "" : figure.bound + (figure.missed() ? " MISSED" : " met"),
          rounded(figure.value) + " / " + rounded(figure.baseline) + " " + figure.unit);
    }
    return grid;
  }

  private static String rounded(double number) {
    return BigDecimal.valueOf(number).round(new MathContext(3)).toPlainString();
  }
}
