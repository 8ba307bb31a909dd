package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The errors of elements that are not as a call needs them. */
final class ElementErrors {
  private static final int LISTED = 10;

  private ElementErrors() {}

  /** Nothing matches, which only a snapshot of the whole app can prove. */
  static Failure absent(SearchResult look) {
    Optional<SearchResult.Obstacle> doubt = look.partial();
    if (doubt.isPresent()) {
      return doubt.get().failure();
    }
    boolean more =
        look.tree().snapshot().nodes().stream()
            .anyMatch(node -> node.hiddenContentAbove() || node.hiddenContentBelow());
    return look.query().ref != null && !look.lost().isEmpty()
        ? stale(look.query().ref)
        : Failure.of(
            Row.ELEMENT_NOT_FOUND,
            nothingMatches(look) + (more ? " Scroll if it is further along in a list." : ""));
  }

  static String nothingMatches(SearchResult look) {
    String start = "No element matches `" + look.query() + "`.";
    if (!look.lost().isEmpty()) {
      return start + " The element of @e" + look.lost().get(0) + " is gone or has changed.";
    }
    for (Query.Related related : look.query().relations) {
      if (look.resolver().matches(related.other()).isEmpty()) {
        return start + " None matches `" + related.other() + "`." + nearest(related.other(), look);
      }
    }
    return start + nearest(look.query(), look);
  }

  static Failure ambiguous(Query query, ElementTree tree, List<Integer> matches) {
    return Failure.of(
        Row.ELEMENT_AMBIGUOUS,
        matches.size()
            + " elements match `"
            + query
            + "`: "
            + list(tree, matches)
            + ". Add a term such as id=, type=, within(...) or nth=0.");
  }

  static Failure stale(int ref) {
    return Failure.of(
        Row.ELEMENT_STALE_REF,
        "The element of @e" + ref + " is gone, has changed, or cannot be told from another.");
  }

  static Failure truncated(Query query) {
    return Failure.of(
        Row.ELEMENT_SNAPSHOT_TRUNCATED,
        "The runner's snapshot is truncated, so it cannot tell what matches `" + query + "`.");
  }

  static Failure appHidden(ElementTree tree) {
    String what =
        "A system view (" + Texts.word(Texts.orEmpty(tree.snapshot().systemSurface()), 40) + ")";
    if (tree.isSystemPrompt() && tree.size() > 0) {
      String buttons =
          tree.snapshot().nodes().stream()
              .filter(ElementTypes::isControl)
              .limit(LISTED)
              .map(Lines::brief)
              .collect(Collectors.joining("; "));
      what =
          "The system prompt "
              + Texts.quote(Texts.orEmpty(tree.node(0).label()), 120)
              + " ("
              + buttons
              + ")";
    }
    return Failure.of(
        Row.ELEMENT_APP_HIDDEN, what + " hides the app, so nothing of the app can be seen.");
  }

  static Failure noFocus(ElementTree tree) {
    return tree.hiddenApp()
        .orElseGet(() -> Failure.of(Row.ELEMENT_NOT_FOUND, "No field has the focus."));
  }

  static Failure notAField(Node node) {
    return Failure.of(Row.ELEMENT_NOT_A_FIELD, Lines.brief(node) + " is not a text field.");
  }

  static Failure disabled(Node node) {
    return Failure.of(Row.ELEMENT_DISABLED, Lines.brief(node) + " is disabled.");
  }

  static Failure offscreen(ElementTree tree, Node node) {
    String where =
        tree.layout()
            .barOver(tree.position(node))
            .map(bar -> ", under the " + Lines.brief(bar) + ".")
            .orElse(".");
    return Failure.of(Row.ELEMENT_OFFSCREEN, Lines.placed(node) + " is out of view" + where);
  }

  static Failure moving(Node node) {
    return Failure.of(
        Row.ELEMENT_MOVING, Lines.brief(node) + " had not come to rest when time ran out.");
  }

  static Failure covered(Node node, String cover) {
    return Failure.of(Row.ELEMENT_COVERED, Lines.brief(node) + " is under " + cover + ".");
  }

  static String list(ElementTree tree, List<Integer> positions) {
    String listed =
        positions.stream()
            .limit(LISTED)
            .map(position -> Lines.placed(tree.node(position)))
            .collect(Collectors.joining("; "));
    int more = positions.size() - LISTED;
    return more > 0 ? listed + "; and " + more + " more" : listed;
  }

  private static String nearest(Query query, SearchResult look) {
    return Nearest.sentence(query, look.tree());
  }
}
