package dev.truetap.internal.element;

import dev.truetap.Node;
import java.util.Optional;

/** Knows on one screen the elements that were seen on earlier ones, by the rule of refs. */
public final class Recognizer {
  private final ElementTree tree;
  private final Ties ties;

  /** What is kept of an element in order to know it again. It holds no text of the screen. */
  public static final class Mark {
    private final Refs.Ref ref;

    private Mark(Refs.Ref ref) {
      this.ref = ref;
    }

    /** Equal for an element and its later twin, and the same in every process. */
    public String identity() {
      return ref.identity();
    }
  }

  public Recognizer(ElementTree tree, String app) {
    this.tree = tree;
    this.ties = new Ties(tree, new Identities(tree, "", app));
  }

  public Mark mark(Node node) {
    int position = tree.position(node);
    Refs.Sighting seen = new Refs.Sighting(ties.of(position), ties.landmarks());
    return new Mark(new Refs.Ref(0, ties.identity(position), seen));
  }

  /** The element, unless it is gone, has changed or cannot be told from another. */
  public Optional<Node> find(Mark mark) {
    return ties.find(mark.ref).stream().mapToObj(tree::node).findFirst();
  }
}
