package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Selector;
import dev.truetap.SelectorKey;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Finds the matches of one selector in the snapshots of one call. */
final class SelectorSearch {
  /** The most labels that the runner is asked about for one snapshot. */
  private static final int MOST_QUESTIONS = 2;

  private final Elements elements;
  private final Query query;
  private final ScreenPoller poller;
  private final HitTest hitTest;
  private final Function<ElementTree, RefPositions> refs;

  /** Refuses a ref that was never given out, before anything is sent. */
  SelectorSearch(Elements elements, Query query) {
    this.elements = elements;
    this.query = query;
    this.poller = new ScreenPoller(elements.call(), elements.requests());
    this.hitTest = new HitTest(elements.call(), elements.requests());
    this.refs = query.refs().isEmpty() ? tree -> RefPositions.NONE : elements.finder(query.refs());
  }

  SearchResult look() throws InterruptedException {
    return in(poller.read());
  }

  /** Looks until nothing is in the way, for as much of the deadline as reads can use. */
  SearchResult until(Function<SearchResult, Optional<SearchResult.Obstacle>> check)
      throws InterruptedException {
    Duration patience = elements.patience();
    Deadline limit = patience == null ? null : Deadline.after(elements.call().clock(), patience);
    while (true) {
      SearchResult result = look();
      Optional<SearchResult.Obstacle> obstacle = check.apply(result);
      if (obstacle.isEmpty()) {
        return result;
      }
      if ((limit != null && limit.expired()) || !poller.pauseForRead()) {
        throw obstacle.get().failure();
      }
    }
  }

  /** How long an action waits for its element. */
  Duration patience() {
    return Objects.requireNonNullElse(elements.patience(), elements.call().remaining());
  }

  /** Sleeps, unless that would leave too little time to read and then act. */
  boolean pause() throws InterruptedException {
    return poller.pause();
  }

  /** The one match that an action is meant for, which must be enabled. */
  Node choose(ElementTree tree) throws InterruptedException {
    SearchResult result = in(tree);
    if (!result.lost().isEmpty() && result.partial().isEmpty()) {
      throw ElementErrors.stale(result.lost().get(0));
    }
    if (result.matches().isEmpty()) {
      throw ElementErrors.absent(result);
    }
    int position = confirmed(result);
    if (!tree.layout().enabled(position)) {
      throw ElementErrors.disabled(tree.node(position));
    }
    return tree.node(position);
  }

  /** Of several matches, the one on a screen in front, if the runner reaches none of the others. */
  private int confirmed(SearchResult result) throws InterruptedException {
    ElementTree tree = result.tree();
    List<Integer> rivals = tree.unblocked(result.matches());
    List<Integer> front = tree.unlayered(rivals);
    if (rivals.size() == 1 || front.size() > 1 || !HitTest.works(tree)) {
      return result.position();
    }
    for (int other : rivals) {
      if (other != front.get(0) && !hitTest.provesCovered(tree, other)) {
        return result.position();
      }
    }
    return front.get(0);
  }

  private SearchResult in(ElementTree tree) throws InterruptedException {
    RefPositions seen = refs.apply(tree);
    Resolver resolver = new Resolver(tree, seen.positions(), new BitSet(), new TimeCheck());
    if (tree.truncated() && query.counts()) {
      return new SearchResult(query, resolver, List.of(), seen);
    }
    List<Integer> matches = resolver.matches(query);
    if (matches.isEmpty()) {
      resolver = new Resolver(tree, seen.positions(), ownLabels(tree), new TimeCheck());
      matches = resolver.ownLabels().isEmpty() ? matches : resolver.matches(query);
    }
    return new SearchResult(query, resolver, matches, seen);
  }

  /**
   * The elements whose label was taken for inherited, but may count as their own after all: an
   * empty field that shows it, an element that the selector names by id too, or one that the runner
   * finds by that label.
   */
  private BitSet ownLabels(ElementTree tree) throws InterruptedException {
    BitSet own = new BitSet();
    int questions = HitTest.works(tree) ? MOST_QUESTIONS : 0;
    for (int i = 0; i < tree.size(); i++) {
      Node node = tree.node(i);
      String label = node.inheritedLabel();
      if (label == null || node.type().equals("Window") || !query.seeksLabel(label)) {
        continue;
      }
      boolean byId = query.names(Selector.Field.ID) && node.identifier() != null;
      if (label.equals(node.placeholder()) || (byId && node.value() == null)) {
        own.set(i);
        continue;
      }
      RunnerSelector selector = RunnerSelector.of(SelectorKey.LABEL, label).orElse(null);
      // A field that has the focus bears what was typed into it.
      if (questions > 0 && selector != null && !node.focused() && isInnermost(tree, i)) {
        questions--;
        Node found = hitTest.ask(selector).node();
        for (int at = i; found != null && at != ElementTree.NONE; at = tree.parent(at)) {
          if (label.equals(tree.node(at).inheritedLabel())
              && tree.node(at).type().equals(found.type())
              && found.rect().contains(tree.node(at).rect().center())) {
            own.set(at);
            break;
          }
        }
      }
    }
    return own;
  }

  /** Whether nothing inside the element could have given it its label. */
  private static boolean isInnermost(ElementTree tree, int position) {
    String label = Texts.orEmpty(tree.node(position).inheritedLabel());
    return tree.descendants(position).stream()
        .map(tree::node)
        .noneMatch(node -> label.equals(node.label()) || label.equals(node.inheritedLabel()));
  }

  /**
   * Ends a search that outlasts the call, as large expressions can on a large screen. Each search
   * gets some time whatever the deadline, since the last one of a call gives its error.
   */
  private final class TimeCheck implements Runnable {
    private static final Duration LEAST = Duration.ofSeconds(1);
    private static final int COMPARISONS_PER_LOOK = 32;

    private final Deadline end =
        Deadline.after(elements.call().clock(), elements.call().remaining().plus(LEAST));
    private int comparisons;

    @Override
    public void run() {
      if (++comparisons % COMPARISONS_PER_LOOK == 0 && end.expired()) {
        throw Failure.of(
            Row.DEADLINE_BEFORE_SEND,
            "The deadline ran out while the screen was searched for "
                + query
                + ". Simplify its regular expressions.");
      }
    }
  }
}
