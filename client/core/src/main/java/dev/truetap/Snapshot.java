package dev.truetap;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The app's elements at one moment, as a flat list in tree order, windows back to front.
 *
 * @param truncated whether the runner left elements out; if so, nothing is proven absent
 * @param keyboard the area that the keyboard covers, or null
 * @param systemSurface null, or what the system shows over the app: {@link #PROMPT}, {@code
 *     web-auth} or {@code payment}. The nodes are then that view's, and say nothing of the app.
 * @param degraded whether the runner had to read the screen through one of its fallbacks
 * @since 0.1.0
 */
public record Snapshot(
    List<Node> nodes,
    boolean truncated,
    @Nullable Rect keyboard,
    @Nullable String systemSurface,
    boolean degraded) {
  /** The {@code systemSurface} of a system prompt, such as a request for a permission. */
  public static final String PROMPT = "prompt";

  public Snapshot {
    nodes = List.copyOf(nodes);
  }

  /** An ordinary snapshot of the app. */
  public Snapshot(List<Node> nodes, boolean truncated, @Nullable Rect keyboard) {
    this(nodes, truncated, keyboard, null, false);
  }
}
