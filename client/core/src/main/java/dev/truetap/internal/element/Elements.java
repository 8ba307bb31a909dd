package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Requests;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The elements of the screen, within one call. This is the way in for operations.
 *
 * @param home Truetap's home folder, where refs are kept
 * @param simulator whose refs they are
 * @param patience how long to wait for an element, or null for as long as the call allows
 */
public record Elements(
    Call call, Requests requests, Path home, String simulator, @Nullable Duration patience) {
  public ElementActions actions(Query query) {
    return new ElementActions(call, requests, new SelectorSearch(this, query), query);
  }

  public ElementChecks checks(String selector) {
    return new ElementChecks(new SelectorSearch(this, SelectorParser.parse(selector)));
  }

  /**
   * An outline.
   *
   * @param listed the elements that have a line in the whole of it
   * @param lines those lines, for a later diff; empty if the outline has no refs
   */
  public record View(
      String text, List<Node> listed, Snapshot snapshot, List<OutlineDiff.Line> lines) {}

  /** The whole screen, with refs. */
  public View view(boolean observeOnly, boolean interactive, boolean diff)
      throws InterruptedException {
    SnapshotOptions options =
        observeOnly ? SnapshotOptions.ALL.withObserveOnly() : SnapshotOptions.ALL;

    Outliner outliner = new Outliner(snapshot(options), interactive, false);
    return refFile().update(call, refs -> outliner.withRefs(refs, app(), diff));
  }

  /** Any snapshot. Only the usual one has all that tells elements apart, so this has no refs. */
  public View withoutRefs(SnapshotOptions options) throws InterruptedException {
    return new Outliner(snapshot(options), false, options.raw()).withoutRefs();
  }

  private ElementTree snapshot(SnapshotOptions options) throws InterruptedException {
    return new ElementTree(
        call.saw(Replies.snapshot(call.send(requests().snapshot(options)), options)));
  }

  /** Looks once, and names the one match for another run. Without one, it says what it can. */
  public StableSelector stabilize(String selector) throws InterruptedException {
    Query query = SelectorParser.parse(selector);
    SearchResult look = new SelectorSearch(this, query).look();
    List<Integer> matches = look.tree().unlayered(look.tree().unblocked(look.matches()));
    return matches.size() == 1
        ? StableSelector.of(query, look.tree(), matches.get(0))
        : StableSelector.unseen(selector);
  }

  /** One match, with its ref and its line of the outline. */
  public record Match(String ref, String line, Node node) {}

  /** The matches of a selector in one snapshot. */
  public record Matches(List<Match> matches, boolean truncated) {
    public String text() {
      return Outliner.noted(matches.stream().map(Match::line).toList(), truncated, "(no match)");
    }

    /** The same, and under a line that cuts a long label or value short, the whole of it. */
    public String uncutText() {
      return Outliner.noted(
          matches.stream().map(match -> match.line() + Lines.uncut(match.node())).toList(),
          truncated,
          "(no match)");
    }
  }

  /** Every match now, each with a ref. The baseline of the next diff stays as it is. */
  public Matches list(String selector) throws InterruptedException {

    SearchResult look = new SelectorSearch(this, SelectorParser.parse(selector)).look();
    Optional<SearchResult.Obstacle> doubt = look.incomplete();
    if (look.matches().isEmpty() && doubt.isPresent()) {
      throw doubt.get().failure();
    }
    List<Match> matches =
        refFile().update(call, refs -> describe(look.tree(), look.matches(), refs));
    return new Matches(matches, look.tree().truncated());
  }

  /** Finds these refs' elements in any later tree. */
  Function<ElementTree, RefPositions> finder(List<Integer> numbers) {
    Refs refs = refFile().read();
    List<Refs.Ref> wanted = numbers.stream().map(refs::ref).toList();
    return tree -> RefPositions.of(wanted, tree, refs.salt(), app());
  }

  private List<Match> describe(ElementTree tree, List<Integer> positions, Refs refs) {
    Ties ties = new Ties(tree, new Identities(tree, refs.salt(), app()));
    List<Match> matches = new ArrayList<>();
    for (int position : positions) {
      String ref = "@e" + refs.number(ties, position);
      matches.add(new Match(ref, ref + " " + Lines.full(tree, position), tree.node(position)));
    }
    return matches;
  }

  private String app() {
    return Checks.bundleId(requests.app());
  }

  private RefFile refFile() {
    return RefFile.of(home, simulator);
  }
}
