package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Rect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;

/**
 * Decides whether an element on this screen is the one that was seen earlier, or only its twin.
 *
 * <p>Equal {@link Identities} are not enough: a list can hold the same name forty rows apart, and
 * two screens with one title can each have a Continue button. So something must also tie the
 * element to what was seen: an id that nothing else has, its neighbours in a list, or the {@link
 * Landmarks} of its screen. Without that, it is a new element and gets a new ref.
 */
final class Ties {
  /** How many rows to either side are an element's neighbours. */
  private static final int NEIGHBOURS = 4;

  /** So many neighbours in common are proof, however many others have scrolled away. */
  private static final int ENOUGH = 3;

  /**
   * What surrounded an element when it was seen.
   *
   * @param named whether it, or its row, had an id that nothing else on the screen had
   * @param place a digest of where it was
   * @param before the rows before it in its list, the nearest first
   */
  record Tie(boolean named, String place, List<String> before, List<String> after) {
    Tie {
      before = List.copyOf(before);
      after = List.copyOf(after);
    }

    int neighbours() {
      return before.size() + after.size();
    }
  }

  private record Comparison(boolean unrelated, boolean shared, boolean fixed, boolean scrolling) {}

  private final ElementTree tree;
  private final Identities identities;
  private final Landmarks landmarks;
  private final Map<String, Integer> idCounts = new HashMap<>();
  private final IdentityHashMap<Landmarks, Comparison> comparisons = new IdentityHashMap<>();

  /** For each element in a list, the outermost row around it, or else itself. */
  private final int[] rows;

  /** For each list, those of its rows that can be told from all others. */
  private final Map<Integer, List<Integer>> marks = new HashMap<>();

  /** For each row, how many marks of its list come before it. */
  private final int[] marksBefore;

  private final int[] tabBars;
  private final String fieldValues;

  Ties(ElementTree tree, Identities identities) {
    this.tree = tree;
    this.identities = identities;
    landmarks = Landmarks.of(tree, identities);
    tabBars = tree.nearestAncestors(i -> tree.node(i).type().equals("TabBar"));
    rows = new int[tree.size()];
    marksBefore = new int[tree.size()];
    List<String> values = new ArrayList<>();
    for (int i = 0; i < rows.length; i++) {
      Node node = tree.node(i);
      idCounts.merge(tree.tellingId(i), 1, Integer::sum);
      if (ElementTypes.isField(node) && !ElementTypes.isSecure(node)) {
        values.add(ElementTypes.value(node));
      }
      int list = tree.layout().scroller(i);
      int parent = tree.parent(i);
      boolean inRow =
          list != ElementTree.NONE && parent != list && Identities.isRow(tree.node(rows[parent]));
      rows[i] = inRow ? rows[parent] : i;
      if (list != ElementTree.NONE && !inRow) {
        List<Integer> ofList = marks.computeIfAbsent(list, key -> new ArrayList<>());
        marksBefore[i] = ofList.size();
        if (identities.isDistinctive(i)) {
          ofList.add(i);
        }
      }
    }
    fieldValues = identities.digest(values.toArray(String[]::new));
  }

  Landmarks landmarks() {
    return landmarks;
  }

  String identity(int position) {
    return identities.of(position);
  }

  Tie of(int position) {
    Rect rect = tree.node(position).rect();
    boolean listed = tree.layout().scroller(position) != ElementTree.NONE;
    return new Tie(
        hasOwnId(position) || (listed && hasOwnId(rows[position])),
        // What a search field holds decides which row is in a place.
        identities.shortDigest(rect.x() + "," + rect.y(), listed ? fieldValues : ""),
        neighbours(position, -1),
        neighbours(position, 1));
  }

  /** Where the element of a ref is now. */
  OptionalInt find(Refs.Ref ref) {
    OptionalInt position = identities.find(ref.identity());
    return position.isPresent() && holds(ref, position.getAsInt()) ? position : OptionalInt.empty();
  }

  /** Whether an element that has the ref's identity is the ref's own. */
  boolean holds(Refs.Ref ref, int position) {
    Refs.Sighting seen = ref.seen();
    // The identity of one of several twins on a screen has the place of everything in it.
    if (seen == null || identities.hasTwin(position) || tabBars[position] != ElementTree.NONE) {
      return true;
    }
    Tie then = seen.tie();
    Tie now = of(position);
    Node node = tree.node(position);
    Comparison screen = comparisons.computeIfAbsent(seen.screen(), this::compare);
    int list = tree.layout().scroller(position);
    if (then.named() && now.named()) {
      return !screen.unrelated() || !node.type().equals("Button");
    }
    boolean samePlace = then.place().equals(now.place());
    if (then.neighbours() > 0 && now.neighbours() > 0) {
      // A table's rows change one by one. Any other list may be the whole page of a form.
      return agree(then, now) && (isTable(list) || (screen.fixed() && screen.scrolling()));
    }
    if (then.neighbours() + now.neighbours() > 0 && !samePlace) {
      return false;
    }
    // A list, and a heading above it, stay what they are however far the rows move.
    boolean apartFromRows = list == ElementTree.NONE && !ElementTypes.isControl(node);
    return screen.fixed()
        && (screen.scrolling() || apartFromRows)
        && (screen.shared() || samePlace);
  }

  private Comparison compare(Landmarks earlier) {
    return new Comparison(
        earlier.unrelatedTo(landmarks),
        earlier.sharesAnyWith(landmarks),
        earlier.keepsFixedIn(landmarks),
        earlier.keepsScrollingIn(landmarks));
  }

  /** Sides matter: a row that lies between two twins is after the one and before the other. */
  private static boolean agree(Tie then, Tie now) {
    long same =
        then.before().stream().filter(now.before()::contains).count()
            + then.after().stream().filter(now.after()::contains).count();
    int comparable =
        Math.min(then.before().size(), now.before().size())
            + Math.min(then.after().size(), now.after().size());
    return 2 * same > comparable
        && (same >= ENOUGH || 2 * same > Math.min(then.neighbours(), now.neighbours()));
  }

  private List<String> neighbours(int position, int step) {
    int row = rows[position];
    int list = tree.layout().scroller(position);
    List<Integer> candidates = marks.getOrDefault(list, List.of());
    Predicate<Integer> own = other -> other == row || onOneLine(list, row, other);
    List<String> found = new ArrayList<>();
    int first = step < 0 ? marksBefore[row] - 1 : marksBefore[row];
    for (int i = first;
        i >= 0 && i < candidates.size() && Math.abs(i - first) < 4 * NEIGHBOURS;
        i += step) {
      if (found.size() < NEIGHBOURS && !own.test(candidates.get(i))) {
        found.add(identities.shortOf(candidates.get(i)));
      }
    }
    return found;
  }

  /** In a list without cells, the parts of one row are siblings, and its twin has the same ones. */
  private boolean onOneLine(int list, int row, int other) {
    Rect rect = tree.node(row).rect();
    double middle = tree.node(other).rect().center().y();
    return tree.isLeaf(other)
        && tree.node(list).rect().height() > 2 * rect.height()
        && middle >= rect.y()
        && middle < rect.y() + rect.height();
  }

  private boolean hasOwnId(int position) {
    String id = tree.tellingId(position);
    return !id.isEmpty() && idCounts.getOrDefault(id, 0) == 1;
  }

  private boolean isTable(int list) {
    String type = tree.node(list).type();
    return type.equals("Table") || type.equals("CollectionView");
  }
}
