package dev.truetap.internal.element;

import dev.truetap.Direction;
import dev.truetap.Dispatched;
import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Selector;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The actions on the match of a selector: each waits with reads, and then mutates once. */
public record ElementActions(Call call, Requests requests, SelectorSearch search, Query query) {
  /** The share of an element that a swipe crosses. */
  private static final double SWIPE = 0.8;

  /** By the runner's own selector if there is one, since that follows an element which moves. */
  public void tap() throws InterruptedException {
    Aiming aiming = new Aiming(call, requests);
    Aiming.Aim aim = aiming.aim(search::choose, search.patience());
    Optional<RunnerSelector> selector = runnerSelector(aim);
    if (selector.isPresent()) {
      try {
        call.finish(requests.tap(selector.get().key(), selector.get().value()));
        return;
      } catch (Failure refusal) {
        // The runner also counts elements that snapshots leave out. It has proven that it did not
        // tap. After a truncated snapshot, though, the other match may be a real rival.
        boolean ambiguous =
            refusal.dispatched() == Dispatched.NO && refusal.code().equals("AMBIGUOUS_MATCH");
        if (!ambiguous || aim.tree().truncated()) {
          throw refusal;
        }
      }
    } else if (aiming.send(tapAt(aim), true)) {
      return;
    }
    aiming.perform(search::choose, search.patience(), true, again -> List.of(tapAt(again)));
  }

  private Request tapAt(Aiming.Aim aim) {
    return requests.tap(aim.point().x(), aim.point().y());
  }

  private Optional<RunnerSelector> runnerSelector(Aiming.Aim aim) {
    ElementTree tree = aim.tree();
    int position = tree.position(aim.node());
    // Found by selector, a field that is slow to take the focus would be tapped a second time.
    return !ElementTypes.isField(aim.node())
            && HitTest.works(tree)
            && new TouchTarget(tree, position).middleIsFree()
        ? RunnerSelector.unique(tree, position, query.names(Selector.Field.ID))
        : Optional.empty();
  }

  /** Sends one request at the element's point, or for typing, at that of its field. */
  public void touch(boolean types, Function<Point, Request> request) throws InterruptedException {
    new Aiming(call, requests)
        .perform(
            types ? fieldOf(search::choose) : search::choose,
            search.patience(),
            true,
            aim -> List.of(request.apply(aim.point())));
  }

  public void swipe(Direction finger) throws InterruptedException {
    new Aiming(call, requests)
        .perform(
            search::choose,
            search.patience(),
            false,
            aim -> List.of(Scrolling.drag(requests, aim.area(), finger, SWIPE)));
  }

  public ControlActions controls() {
    return new ControlActions(call, requests, search::choose);
  }

  public void scrollIntoView(List<Direction> directions) throws InterruptedException {
    new Scrolling(call, requests, search::look, search::pause, directions).run();
  }

  /** Chooses the field itself, or the only one in a row or box. The runner would tap anything. */
  public static Aiming.Chooser fieldOf(Aiming.Chooser chooser) {
    return new Aiming.Chooser() {
      @Override
      public Node choose(ElementTree tree) throws InterruptedException {
        return field(tree, chooser.choose(tree));
      }

      @Override
      public ElementTree treeToAimIn(ElementTree read) throws InterruptedException {
        return chooser.treeToAimIn(read);
      }
    };
  }

  private static Node field(ElementTree tree, Node chosen) {
    if (ElementTypes.isField(chosen)) {
      return chosen;
    }
    List<Node> fields =
        tree.descendants(tree.position(chosen)).stream()
            .map(tree::node)
            .filter(ElementTypes::isField)
            .toList();
    if (fields.size() != 1) {
      throw ElementErrors.notAField(chosen);
    }
    if (!fields.get(0).enabled()) {
      throw ElementErrors.disabled(fields.get(0));
    }
    return fields.get(0);
  }
}
