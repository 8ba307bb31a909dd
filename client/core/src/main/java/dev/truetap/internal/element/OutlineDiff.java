package dev.truetap.internal.element;

import dev.truetap.Snapshot;
import dev.truetap.internal.io.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes what is new, changed or gone between two outlines. */
public final class OutlineDiff {
  /**
   * What is remembered of one line of an outline.
   *
   * @param digest of its text
   */
  public record Shown(int ref, String type, String digest) {}

  /** One line of an outline, without its indentation. */
  public record Line(String text, Shown shown) {}

  private OutlineDiff() {}

  /** The difference from an earlier outline that was made with the same options. */
  public static String between(List<Line> before, Elements.View now) {
    return text(
        before.stream().map(Line::shown).toList(),
        now.lines(),
        now.lines().stream().map(line -> line.shown().ref()).collect(Collectors.toSet()),
        new ElementTree(now.snapshot()));
  }

  /**
   * The difference from any earlier outline.
   *
   * @param present the refs on the screen, with those that the options leave without a line
   */
  static String text(List<Shown> before, List<Line> now, Set<Integer> present, ElementTree tree) {
    List<String> out = new ArrayList<>();
    Snapshot snapshot = tree.snapshot();
    boolean whole = !snapshot.truncated() && snapshot.systemSurface() == null;
    Map<Integer, Integer> places = new HashMap<>();
    for (Shown old : before) {
      places.put(old.ref(), places.size());
      if (!present.contains(old.ref()) && whole) {
        out.add("- @e" + old.ref() + " " + Printable.of(String.valueOf(old.type())));
      }
    }
    int furthest = -1;
    for (Line line : now) {
      Integer place = places.get(line.shown().ref());
      if (place == null) {
        out.add("+ " + line.text());
      } else if (place < furthest) {
        out.add("~ " + line.text() + " moved");
      } else {
        furthest = place;
        if (!line.shown().digest().equals(before.get(place).digest())) {
          out.add("~ " + line.text());
        }
      }
    }
    return Outliner.text(tree, out, "(no change)");
  }
}
