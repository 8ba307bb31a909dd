package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for touching an element, inside one call. A selector language only chooses a node.
 * Whether it can be touched, where, and what happens after a restart is decided here.
 */
public final class Aiming {
  /** The errors that another look at the screen may mend. */
  private static final List<Row> PASSING =
      List.of(
          Row.ELEMENT_NOT_FOUND,
          Row.ELEMENT_DISABLED,
          Row.ELEMENT_OFFSCREEN,
          Row.ELEMENT_COVERED,
          Row.ELEMENT_SNAPSHOT_TRUNCATED,
          Row.ELEMENT_APP_HIDDEN);

  /** How long a field gets to take the focus after the tap on it. */
  private static final Duration FOCUS = Duration.ofSeconds(3);

  private final Call call;
  private final ScreenPoller poller;
  private final HitTest hitTest;

  /** The runner that took the last snapshot. */
  private String runner = "";

  /** Picks an element of a tree, or throws an {@code element} error such as "not found". */
  public interface Chooser {
    Node choose(ElementTree tree) throws InterruptedException;

    /** The tree to choose from and to aim in, given the one that was just read. */
    default ElementTree treeToAimIn(ElementTree read) throws InterruptedException {
      return read;
    }
  }

  /**
   * Where to touch.
   *
   * @param node what takes the touch: the chosen element, or the switch of a chosen switch row
   * @param area the part of it that is clear of bars and the keyboard
   */
  public record Aim(ElementTree tree, Node node, Rect area, Point point) {}

  /** Builds the requests of a gesture from what was just seen. */
  public interface Builder<T> {
    List<Request> apply(T seen) throws InterruptedException;
  }

  private interface Reading<T> {
    T get() throws InterruptedException;
  }

  public Aiming(Call call, Requests requests) {
    this.call = call;
    this.poller = new ScreenPoller(call, requests);
    this.hitTest = new HitTest(call, requests);
  }

  /** Where to touch an element of a tree that was just read. Throws if it cannot be touched. */
  public Aim aim(ElementTree tree, Node chosen) throws InterruptedException {
    return aimAt(tree, TouchTarget.switchOf(tree, tree.position(chosen)));
  }

  /**
   * Reads until the chosen element can be touched. One that had to be waited for may be sliding in,
   * so it must also be seen in the same place twice.
   */
  public Aim aim(Chooser chooser, Duration patience) throws InterruptedException {
    return await(chooser, patience, true);
  }

  /**
   * Aims, and sends the requests. A restart takes long enough to spoil a point, so it aims anew.
   *
   * @param toSwitch whether a touch on a switch's row goes to the switch
   */
  public void perform(Chooser chooser, Duration patience, boolean toSwitch, Builder<Aim> build)
      throws InterruptedException {
    sendAll(
        () -> {
          Aim aim = await(chooser, patience, toSwitch);
          List<Request> requests = build.apply(aim);
          if (!requests.stream().allMatch(request -> request.command().equals("tap"))) {
            aim.tree().requireNoPrompt();
          }
          return requests;
        });
  }

  /** Sends a request at the field that has the focus. */
  public void atFocusedField(Function<Point, Request> request) throws InterruptedException {
    perform(
        tree -> tree.focusedField().orElseThrow(() -> ElementErrors.noFocus(tree)),
        FOCUS,
        true,
        aim -> List.of(request.apply(aim.point())));
  }

  /** Sends requests that are built from the screen as it is, and from a new one after a restart. */
  public void onScreen(Builder<ElementTree> requests) throws InterruptedException {
    sendAll(() -> requests.apply(read()));
  }

  /** As {@link ElementTree#clearFraction}, but asks the runner for a frame that may be cut. */
  public double clearFraction(ElementTree tree, Node node) throws InterruptedException {
    int position = tree.position(node);
    Optional<Rect> clear = tree.layout().clear(position);
    boolean atEdge =
        tree.layout().mayBeCut(position)
            || Layout.bottom(node.rect()) >= Layout.bottom(tree.layout().screen());
    if (clear.isPresent() && atEdge && HitTest.works(tree)) {
      for (RunnerSelector selector : RunnerSelector.naming(node)) {
        HitTest.Answer answer = hitTest.ask(selector);
        Node whole = answer.node();
        if (whole != null && answer.isAt(node.rect()) && whole.type().equals(node.type())) {
          return ElementTree.share(clear.get(), whole.rect());
        }
      }
    }
    return tree.clearFraction(node);
  }

  /** Sends a request that was aimed by the last snapshot, unless the runner has restarted since. */
  boolean send(Request request, boolean last) throws InterruptedException {
    return runner.equals(call.runnerId()) && call.sendUnlessRestarted(request, last);
  }

  /** Sends each request once. After a restart, those that are left are aimed anew. */
  private void sendAll(Reading<List<Request>> aimed) throws InterruptedException {
    List<Request> requests = aimed.get();
    for (int sent = 0; sent < requests.size(); ) {
      if (send(requests.get(sent), sent == requests.size() - 1)) {
        sent++;
      } else {
        requests = aimed.get();
      }
    }
  }

  private ElementTree read() throws InterruptedException {
    ElementTree tree = poller.read();
    runner = call.runnerId();
    return tree;
  }

  private Aim await(Chooser chooser, Duration patience, boolean toSwitch)
      throws InterruptedException {
    Deadline deadline = Deadline.after(call.clock(), patience);
    @Nullable Rect before = null;
    for (boolean first = true; ; first = false) {
      ElementTree tree = read();
      Rect now = null;
      Failure obstacle;
      boolean moving = false;
      try {
        tree = chooser.treeToAimIn(tree);
        Node node = chooser.choose(tree);
        now = node.rect();
        Aim aim = toSwitch ? aim(tree, node) : aimAt(tree, tree.position(node));
        if (first || now.equals(before)) {
          return aim;
        }
        obstacle = ElementErrors.moving(node);
        // An element that came just as patience ended still gets its second look.
        moving = before == null;
      } catch (Failure failure) {
        if (!mayPass(failure)) {
          throw failure;
        }
        obstacle = failure;
      }
      if ((deadline.expired() && !moving) || !poller.pause()) {
        throw obstacle;
      }
      before = now;
    }
  }

  /** Whether another look at the screen may mend this error. */
  public static boolean mayPass(Failure failure) {
    return PASSING.stream().anyMatch(failure::is);
  }

  private Aim aimAt(ElementTree tree, int position) throws InterruptedException {
    Node node = tree.node(position);
    call.observer().onElement(node);
    Optional<Failure> obstacle = tree.obstacle(node);
    if (obstacle.isPresent()) {
      throw obstacle.get();
    }
    TouchTarget target = new TouchTarget(tree, position);
    if (!tree.isSystemPrompt()) {
      hitTest.require(tree, target);
    }
    return new Aim(tree, node, target.area(), target.point());
  }
}
