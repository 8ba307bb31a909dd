package dev.truetap.stub.internal.app;

import dev.truetap.stub.internal.app.Acquisition.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the nodes of a regular snapshot down to the screen and to the lists that hold them. It knows
 * nothing of what covers what.
 */
final class VisibilityFold {
  /**
   * What a node hands down to its children.
   *
   * @param gone whether they are left out wherever they lie
   * @param list the nearest list above them, whose frame clips them
   * @param keeper their nearest ancestor that is kept
   */
  private record Branch(boolean gone, @Nullable Entry list, @Nullable Entry keeper) {}

  private static final Branch TOP = new Branch(false, null, null);

  /** The entries that remain, with their parents, depths and frames changed to suit. */
  final List<Entry> kept = new ArrayList<>();

  int clipped;
  int dropped;

  private final Rect viewport;

  VisibilityFold(Acquisition tree) {
    this.viewport = tree.viewport;
    Map<Entry, Branch> branches = new HashMap<>();
    for (Entry entry : tree.entries) {
      Branch above = entry.parent == null ? TOP : branches.getOrDefault(entry.parent, TOP);
      branches.put(entry, fold(entry, above));
    }
  }

  private Branch fold(Entry entry, Branch above) {
    Rect frame = entry.rect;
    Entry list = above.list();
    Rect part = frame.intersection(list == null ? viewport : list.rect);
    boolean outside = !frame.isEmpty() && part.isEmpty();
    if (outside && !above.gone() && list != null) {
      list.hiddenAbove |= frame.bottom() <= list.rect.y();
      list.hiddenBelow |= frame.y() >= list.rect.bottom();
    }
    boolean owner = entry.node.scrolls() || entry.type.equals("Cell");
    boolean gone = above.gone() || (outside && owner);
    boolean hairline = !entry.hasText() && (frame.width() <= 1 || frame.height() <= 1);
    boolean carrier = entry.parent == null || entry.type.equals("Window");
    if (!carrier && (above.gone() || outside || hairline)) {
      dropped += outside ? 1 : 0;
      return new Branch(gone, list, above.keeper());
    }
    clipped += frame.isEmpty() || part.equals(frame) ? 0 : 1;
    entry.hittable &= entry.parent != null && !part.isEmpty();
    entry.rect = part.isEmpty() ? new Rect(frame.x(), frame.y(), 0, 0) : part;
    entry.parent = above.keeper();
    entry.depth = entry.parent == null ? 0 : entry.parent.depth + 1;
    kept.add(entry);
    return new Branch(gone, entry.node.scrolls() && !part.isEmpty() ? entry : list, entry);
  }
}
