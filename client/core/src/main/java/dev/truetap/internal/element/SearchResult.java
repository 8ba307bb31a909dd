package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.internal.contract.Failure;
import java.util.List;
import java.util.Optional;

/** What a selector found in one snapshot. */
record SearchResult(Query query, Resolver resolver, List<Integer> matches, RefPositions refs) {
  /** Why a call cannot go on yet. The error is built only if waiting does not help. */
  interface Obstacle {
    Failure failure();
  }

  ElementTree tree() {
    return resolver.tree();
  }

  Layout layout() {
    return tree().layout();
  }

  /** The selector's refs whose elements are not there. */
  List<Integer> lost() {
    return refs.lost();
  }

  /** Why the snapshot is not the whole app: the system hides that, or the runner left some out. */
  Optional<Obstacle> partial() {
    Optional<Failure> hidden = tree().hiddenApp();
    if (hidden.isPresent()) {
      return Optional.of(hidden::get);
    }
    return tree().truncated()
        ? Optional.of(() -> ElementErrors.truncated(query))
        : Optional.empty();
  }

  /**
   * Why the matches may not be all, so that they prove nothing absent. Matches on a system prompt
   * are all that the prompt has.
   */
  Optional<Obstacle> incomplete() {
    boolean ofSystem = tree().hiddenApp().isPresent() && !tree().truncated();
    return partial()
        .filter(doubt -> !ofSystem || matches.stream().noneMatch(layout()::visible))
        .or(() -> refs.doubtful().stream().findFirst().map(ref -> () -> ElementErrors.stale(ref)));
  }

  /** The one match, or the one in an alert. Several are an error that no waiting mends. */
  int position() {
    List<Integer> rivals = tree().unblocked(matches);
    if (rivals.size() > 1) {
      throw ElementErrors.ambiguous(query, tree(), rivals);
    }
    return rivals.get(0);
  }

  Node node() {
    return tree().node(position());
  }

  /** What keeps the element from being there, enabled and on the screen. */
  Optional<Obstacle> unready() {
    if (matches.isEmpty()) {
      return Optional.of(() -> ElementErrors.absent(this));
    }
    if (!layout().enabled(position())) {
      return Optional.of(() -> ElementErrors.disabled(node()));
    }
    return layout().exposed(position()).isEmpty()
        ? Optional.of(() -> ElementErrors.offscreen(tree(), node()))
        : Optional.empty();
  }
}
