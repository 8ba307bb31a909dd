package dev.truetap.internal.element;

import dev.truetap.Direction;
import dev.truetap.Dispatched;
import dev.truetap.Expectation;
import dev.truetap.Locator;
import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.Selector;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.wire.Request;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The actions on an element: each waits with reads, and then mutates once. */
record WaitingLocator(Elements elements, Query query) implements Locator {
  /** The share of an element that a swipe crosses. */
  private static final double SWIPE = 0.8;

  @Override
  public Receipt tap() {
    return elements.calls().mutate(() -> plan("tap", List.of(), this::tap));
  }

  /** By the runner's own selector if there is one, since that follows an element which moves. */
  private void tap(Call call) throws InterruptedException {
    SelectorSearch search = new SelectorSearch(call, elements, query);
    Aiming aiming = new Aiming(call, elements.requests());
    Aiming.Aim aim = aiming.aim(search::choose, call.remaining());
    Optional<RunnerSelector> selector = runnerSelector(aim);
    if (selector.isPresent()) {
      try {
        call.finish(elements.requests().tap(selector.get().key(), selector.get().value()));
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
    aiming.touch(search::choose, call.remaining(), again -> List.of(tapAt(again)));
  }

  private Request tapAt(Aiming.Aim aim) {
    return elements.requests().tap(aim.point().x(), aim.point().y());
  }

  private Optional<RunnerSelector> runnerSelector(Aiming.Aim aim) {
    ElementTree tree = aim.tree();
    int position = tree.position(aim.node());
    return HitTest.works(tree) && new TouchTarget(tree, position).middleIsFree()
        ? RunnerSelector.unique(tree, position, query.names(Selector.Field.ID))
        : Optional.empty();
  }

  @Override
  public Receipt doubleTap() {
    return touch("doubleTap", false, point -> elements.requests().doubleTap(point.x(), point.y()));
  }

  @Override
  public Receipt longPress(Duration hold) {
    return touch(
        "longPress", false, point -> elements.requests().longPress(point.x(), point.y(), hold));
  }

  @Override
  public Receipt fill(String text) {
    return fill(Secret.of(text));
  }

  @Override
  public Receipt fill(Secret text) {
    return touch(
        "fill",
        true,
        point -> elements.requests().type(Typing.of(text).replacing().at(point.x(), point.y())));
  }

  @Override
  public Receipt clear() {
    return fill("");
  }

  @Override
  public Receipt swipe(Direction finger) {
    return elements
        .calls()
        .mutate(
            () ->
                plan(
                    "swipe",
                    List.of(Checks.present("The direction", finger)),
                    call -> swipe(call, finger)));
  }

  private void swipe(Call call, Direction finger) throws InterruptedException {
    new Aiming(call, elements.requests())
        .swipe(
            new SelectorSearch(call, elements, query)::choose,
            call.remaining(),
            aim -> List.of(Scrolling.drag(elements.requests(), aim.area(), finger, SWIPE)));
  }

  @Override
  public Receipt scrollIntoView() {
    return elements.calls().mutate(() -> scrolling(List.of(Direction.DOWN, Direction.UP)));
  }

  @Override
  public Receipt scrollIntoView(Direction direction) {
    return elements
        .calls()
        .mutate(() -> scrolling(List.of(Checks.present("The direction", direction))));
  }

  private Plan scrolling(List<Direction> directions) {
    return plan(
        "scrollIntoView",
        directions,
        call -> new Scrolling(call, elements, query, directions).run());
  }

  @Override
  public Node waitFor() {
    return elements
        .calls()
        .read(
            call -> new SelectorSearch(call, elements, query).until(SearchResult::unready).node());
  }

  @Override
  public List<Node> all() {
    return elements
        .calls()
        .read(
            call -> {
              SearchResult look = new SelectorSearch(call, elements, query).look();
              Optional<SearchResult.Obstacle> doubt = look.incomplete();
              if (doubt.isPresent()) {
                throw doubt.get().failure();
              }
              return look.matches().stream().map(look.tree()::node).toList();
            });
  }

  @Override
  public Expectation expect() {
    return new RetryingExpectation(elements, query);
  }

  @Override
  public String toString() {
    return query.toString();
  }

  /** A request at the element's point. One built beforehand checks the other arguments. */
  private Receipt touch(String name, boolean types, Function<Point, Request> request) {
    Plan.Steps steps =
        call -> {
          SelectorSearch search = new SelectorSearch(call, elements, query);
          new Aiming(call, elements.requests())
              .touch(
                  tree -> types ? field(tree, search.choose(tree)) : search.choose(tree),
                  call.remaining(),
                  aim -> List.of(request.apply(aim.point())));
        };
    return elements
        .calls()
        .mutate(() -> plan(name, List.of(request.apply(new Point(0, 0)).identity()), steps));
  }

  /**
   * The field itself, or the only one in a row or box. The runner would tap whatever it is given.
   */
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

  private Plan plan(String name, List<?> arguments, Plan.Steps steps) {
    String app = Checks.bundleId(elements.calls().app());
    return Plan.of(name, List.of(app, query.source(), arguments), steps);
  }
}
