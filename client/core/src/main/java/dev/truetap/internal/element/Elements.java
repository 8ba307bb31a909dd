package dev.truetap.internal.element;

import dev.truetap.Locator;
import dev.truetap.Node;
import dev.truetap.Outline;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.device.Calls;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Requests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The elements of one view of a device. This is the way in for the rest of Truetap.
 *
 * @param home Truetap's home folder, where refs are kept
 */
public record Elements(Calls calls, Path home) {
  public Locator find(@Nullable String selector) {
    return new WaitingLocator(this, parse(selector));
  }

  /** The calls of this view, going on after {@code unknown} if the element shows or is hidden. */
  public Calls withPostcondition(@Nullable String selector, boolean visible) {
    Query query = parse(selector);
    return calls.withPostcondition(
        call -> {
          new SelectorSearch(call, this, query)
              .until(visible ? RetryingExpectation::noneVisible : RetryingExpectation::notHidden);
          return true;
        });
  }

  /**
   * An outline.
   *
   * @param listed the elements that have a line in the whole of it
   */
  public record View(String text, List<Node> listed, Snapshot snapshot) {}

  public Outline outline(Outline.Option... options) {
    List<Outline.Option> given = Arrays.asList(Checks.present("The options", options));
    View view =
        view(
            false, given.contains(Outline.Option.INTERACTIVE), given.contains(Outline.Option.DIFF));
    return new Outline(view.text(), view.snapshot());
  }

  /** The whole screen, with refs. */
  public View view(boolean observeOnly, boolean interactive, boolean diff) {
    SnapshotOptions options =
        observeOnly ? SnapshotOptions.ALL.withObserveOnly() : SnapshotOptions.ALL;
    return calls.read(
        call -> {
          Outliner outliner = new Outliner(snapshot(call, options), interactive, false);
          return refFile().update(call, refs -> outliner.withRefs(refs, app(), diff));
        });
  }

  /** Any snapshot. Only the usual one has all that tells elements apart, so this has no refs. */
  public View withoutRefs(SnapshotOptions options) {
    return calls.read(
        call -> new Outliner(snapshot(call, options), false, options.raw()).withoutRefs());
  }

  private ElementTree snapshot(Call call, SnapshotOptions options) throws InterruptedException {
    return new ElementTree(Replies.snapshot(call.send(requests().snapshot(options)), options));
  }

  /** One match, with its ref and its line of the outline. */
  public record Match(String ref, String line, Node node) {}

  /** The matches of a selector in one snapshot. */
  public record Matches(List<Match> matches, boolean truncated) {
    public String text() {
      return Outliner.noted(matches.stream().map(Match::line).toList(), truncated, "(no match)");
    }
  }

  /** Every match now, each with a ref. The baseline of the next diff stays as it is. */
  public Matches list(String selector) {
    Query query = parse(selector);
    return calls.read(
        call -> {
          SearchResult look = new SelectorSearch(call, this, query).look();
          Optional<SearchResult.Obstacle> doubt = look.incomplete();
          if (look.matches().isEmpty() && doubt.isPresent()) {
            throw doubt.get().failure();
          }
          List<Match> matches =
              refFile().update(call, refs -> describe(look.tree(), look.matches(), refs));
          return new Matches(matches, look.tree().truncated());
        });
  }

  Requests requests() {
    return calls.requests();
  }

  /** Finds these refs' elements in any later tree. */
  Function<ElementTree, RefPositions> finder(List<Integer> numbers) {
    Refs refs = refFile().read();
    Map<Integer, String> wanted = new LinkedHashMap<>();
    numbers.forEach(number -> wanted.put(number, refs.identity(number)));
    return tree -> RefPositions.of(wanted, tree, refs.salt(), app());
  }

  private List<Match> describe(ElementTree tree, List<Integer> positions, Refs refs) {
    Identities identities = new Identities(tree, refs.salt(), app());
    List<Match> matches = new ArrayList<>();
    for (int position : positions) {
      String ref = "@e" + refs.number(identities.of(position));
      matches.add(new Match(ref, ref + " " + Lines.full(tree, position), tree.node(position)));
    }
    return matches;
  }

  private Query parse(@Nullable String selector) {
    return calls.checked(() -> SelectorParser.parse(selector));
  }

  private String app() {
    return Checks.bundleId(calls.app());
  }

  private RefFile refFile() {
    return RefFile.of(home, calls.engine().session().identity());
  }
}
