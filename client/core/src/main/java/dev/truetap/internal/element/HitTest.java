package dev.truetap.internal.element;

import static dev.truetap.internal.element.ElementTree.NONE;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks the runner what a finger can reach. Its {@code querySelector} looks up an id or a true
 * label, and answers with the one match that passes XCTest's hit test.
 */
record HitTest(Call call, Requests requests) {
  /** The most questions that one look at the screen may cost. */
  private static final int MOST_QUESTIONS = 3;

  /** How many elements to either side may stand in for one that the runner cannot name. */
  private static final int NEIGHBOURS = 12;

  /** How many of the elements with some text a finger can reach. */
  enum Reached {
    NONE,
    ONE,
    SEVERAL,
    /** A tape that was recorded without the question is being replayed. */
    NOT_ASKED
  }

  /** The runner's answer, with the element if it is one. Its frame is not cut to any list. */
  record Answer(Reached reached, @Nullable Node node) {
    /** Whether the one element is this one, or a part of it, or the control that it is part of. */
    boolean isAt(Rect rect) {
      return node != null
          && (node.rect().contains(rect.center()) || rect.contains(node.rect().center()));
    }
  }

  /** The queries are what failed when snapshots are degraded, and they never see the system. */
  static boolean works(ElementTree tree) {
    return !tree.snapshot().degraded() && tree.snapshot().systemSurface() == null;
  }

  Answer ask(RunnerSelector selector) throws InterruptedException {
    try {
      Optional<Envelope.Ok> reply =
          call.sendOptional(requests.query(selector.key(), selector.value()));
      Node node = reply.flatMap(Replies::match).orElse(null);
      Reached none = reply.isEmpty() ? Reached.NOT_ASKED : Reached.NONE;
      return new Answer(node == null ? none : Reached.ONE, node);
    } catch (Failure refusal) {
      if (refusal.code().equals("AMBIGUOUS_MATCH")) {
        return new Answer(Reached.SEVERAL, null);
      }
      throw refusal;
    }
  }

  /** Throws unless a touch at the target's point reaches it, as far as anything can tell. */
  void require(ElementTree tree, TouchTarget target) throws InterruptedException {
    if (!target.inDoubt()) {
      return;
    }
    int position = target.position();
    int control = target.coverAt(target.point());
    int layer = TouchTarget.layerOver(tree, position, true);
    List<Integer> witnesses = new ArrayList<>(List.of(position));
    tree.descendants(position).stream().limit(NEIGHBOURS).forEach(witnesses::add);
    if (layer != NONE && control == NONE) {
      witnesses.addAll(neighboursUnder(tree, position, layer));
    }
    boolean reached = reaches(tree, witnesses).orElse(control == NONE && layer == NONE);
    // XCTest tries several points, so it passes an element of which a control leaves a rim free.
    boolean rimOnly =
        control != NONE
            && tree.layout()
                    .shown(control)
                    .intersection(target.area())
                    .map(Layout::size)
                    .orElse(0.0)
                < 0.99 * Layout.size(target.area());
    if (!reached || rimOnly) {
      throw ElementErrors.covered(
          tree.node(position), control == NONE ? "another view" : Lines.brief(tree.node(control)));
    }
  }

  /** Whether the runner says that no finger reaches an element, as on a screen behind another. */
  boolean provesCovered(ElementTree tree, int position) throws InterruptedException {
    List<Integer> witnesses = new ArrayList<>(List.of(position));
    witnesses.addAll(neighboursUnder(tree, position, TouchTarget.layerOver(tree, position, true)));
    return !reaches(tree, witnesses).orElse(true);
  }

  /** The verdict on the first of these elements about which the runner can give one. */
  private Optional<Boolean> reaches(ElementTree tree, List<Integer> witnesses)
      throws InterruptedException {
    List<RunnerSelector> asked = new ArrayList<>();
    for (int witness : works(tree) ? witnesses : List.<Integer>of()) {
      for (RunnerSelector selector : RunnerSelector.naming(tree.node(witness))) {
        if (asked.size() == MOST_QUESTIONS
            || asked.contains(selector)
            || tree.layout().clear(witness).isEmpty()) {
          continue;
        }
        asked.add(selector);
        Answer answer = ask(selector);
        if (answer.reached() != Reached.SEVERAL) {
          return Optional.of(
              answer.reached() == Reached.NOT_ASKED || answer.isAt(tree.node(witness).rect()));
        }
        // A row and its text both pass. That is proof if nothing elsewhere has the same text.
        int row = tree.controlAround(witness);
        if (selector.bearers(tree).allMatch(i -> tree.holds(row, i) || tree.holds(i, row))) {
          return Optional.of(true);
        }
      }
    }
    return Optional.empty();
  }

  /** Nearby elements that the same layer covers, and that a text of their own names. */
  private static List<Integer> neighboursUnder(ElementTree tree, int position, int layer) {
    List<Integer> found = new ArrayList<>();
    for (int i = Math.max(1, position - NEIGHBOURS);
        i < Math.min(layer, position + NEIGHBOURS);
        i++) {
      if (tree.isLeaf(i)
          && RunnerSelector.naming(tree.node(i)).stream()
              .anyMatch(selector -> selector.bearers(tree).count() == 1)
          && TouchTarget.layerOver(tree, i, true) == layer) {
        found.add(i);
      }
    }
    return found;
  }
}
