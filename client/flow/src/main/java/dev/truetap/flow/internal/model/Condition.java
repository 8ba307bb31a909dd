package dev.truetap.flow.internal.model;

import dev.truetap.flow.internal.expr.Text;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Holds if all its members do. {@code never} is a condition for another platform. */
public record Condition(
    boolean never,
    @Nullable Text truth,
    @Nullable FlowSelector visible,
    @Nullable FlowSelector notVisible) {
  public static final Condition ALWAYS = new Condition(false, null, null, null);
  public static final Condition NEVER = new Condition(true, null, null, null);

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" and ");
    if (never) {
      text.add("on another platform");
    }
    if (truth != null) {
      text.add(truth.toString());
    }
    if (visible != null) {
      text.add(visible + " is visible");
    }
    if (notVisible != null) {
      text.add(notVisible + " is not visible");
    }
    return text.toString();
  }
}
