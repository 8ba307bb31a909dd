package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Requests;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Aims at an element that is chosen from the raw snapshot, which alone has every wrapper and the
 * rows that are out of view. The raw snapshot is read last, so the choice is as fresh as the aim.
 */
public final class RawChoice implements Aiming.Chooser {
  /** How far the edges of one frame can differ between two snapshots through rounding. */
  private static final double SLACK = 1;

  private final Call call;
  private final Requests requests;
  private final Aiming.Chooser chooser;
  private boolean mayScroll = true;
  private @Nullable Node chosen;
  private @Nullable Rect outOfViewAt;

  /** The element has stayed out of view in its list, so waiting will not bring it. */
  private static final class OutOfViewException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  public RawChoice(Call call, Requests requests, Aiming.Chooser chooser) {
    this.call = call;
    this.requests = requests;
    this.chooser = chooser;
  }

  /** Runs steps that aim by this choice, after scrolling if the element is out of view. */
  public void inView(Plan.Steps aiming) throws InterruptedException {
    try {
      aiming.run(call);
    } catch (OutOfViewException e) {
      mayScroll = false;
      scrollIntoView();
      aiming.run(call);
    }
  }

  /** The actions on the element as a control, which the usual snapshot never leaves out. */
  @SuppressWarnings("ReferenceEquality") // The question is which of two trees it is.
  public ControlActions controls() {
    return new ControlActions(
        call,
        requests,
        usual -> {
          if (treeToAimIn(usual) != usual) {
            throw Failure.of(Row.ELEMENT_NOT_FOUND, "The control has not come to rest.");
          }
          return choose(usual);
        });
  }

  public void scrollIntoView() throws InterruptedException {
    new Scrolling(call, requests, this::look, () -> false, List.of()).run();
  }

  /** The usual snapshot, for which the aiming is made, unless that leaves the element out. */
  @Override
  public ElementTree treeToAimIn(ElementTree usual) throws InterruptedException {
    SearchResult look = look();
    Node node = look.node();
    Layout layout = look.layout();
    int position = look.position();
    boolean inList = layout.scroller(position) != ElementTree.NONE;
    if (inList && layout.clear(position).isEmpty() && layout.modalOver(position).isEmpty()) {
      if (mayScroll && node.rect().equals(outOfViewAt)) {
        throw new OutOfViewException();
      }
      outOfViewAt = node.rect();
    }
    Optional<Failure> obstacle = look.tree().obstacle(node);
    if (obstacle.isPresent()) {
      throw obstacle.get();
    }
    Optional<Node> counterpart = counterpart(usual, node, layout.shown(position));
    chosen = counterpart.orElse(node);
    return counterpart.isPresent() ? usual : look.tree();
  }

  @Override
  public Node choose(ElementTree tree) {
    return Objects.requireNonNull(chosen);
  }

  /** The element or, while its row is out of view, that row: its parts can keep old frames. */
  private SearchResult look() throws InterruptedException {
    SnapshotOptions raw = SnapshotOptions.ALL.withRaw();
    ElementTree tree = new ElementTree(Replies.snapshot(call.send(requests.snapshot(raw)), raw));
    int target = tree.position(chooser.choose(tree));
    for (int i = tree.parent(target); i != ElementTree.NONE; i = tree.parent(i)) {
      if (tree.node(i).type().equals("Cell") && tree.layout().exposed(i).isEmpty()) {
        target = i;
      }
    }
    return new SearchResult(
        new Query(),
        new Resolver(tree, Map.of(), new BitSet()),
        List.of(target),
        RefPositions.NONE);
  }

  /** The same element in the usual snapshot, whose frames are cut to the screen and to lists. */
  private static Optional<Node> counterpart(ElementTree usual, Node node, Rect shown) {
    return usual.snapshot().nodes().stream()
        .filter(
            other ->
                other.type().equals(node.type())
                    && Objects.equals(other.identifier(), node.identifier())
                    && Objects.equals(sentLabel(other), node.label())
                    && (same(other.rect(), node.rect()) || same(other.rect(), shown)))
        .findFirst();
  }

  private static @Nullable String sentLabel(Node cleaned) {
    return cleaned.label() != null ? cleaned.label() : cleaned.inheritedLabel();
  }

  private static boolean same(Rect one, Rect other) {
    return Math.abs(one.x() - other.x()) <= SLACK
        && Math.abs(one.y() - other.y()) <= SLACK
        && Math.abs(one.width() - other.width()) <= SLACK
        && Math.abs(one.height() - other.height()) <= SLACK;
  }
}
