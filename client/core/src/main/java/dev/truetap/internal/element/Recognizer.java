package dev.truetap.internal.element;

import dev.truetap.Node;
import java.util.Optional;

/** Knows on one screen the elements that were seen on earlier ones, by the rule of refs. */
public final class Recognizer {
  private final ElementTree tree;
  private final Identities identities;

  /** What is kept of an element in order to know it again. It holds no text of the screen. */
  public static final class Mark {
    private final String identity;

    private Mark(String identity) {
      this.identity = identity;
    }

    /** Equal for an element and its later twin, and the same in every process. */
    public String identity() {
      return identity;
    }
  }

  public Recognizer(ElementTree tree, String app) {
    this.tree = tree;
    this.identities = new Identities(tree, "", app);
  }

  public Mark mark(Node node) {
    return new Mark(identities.of(tree.position(node)));
  }

  /** The element, unless it is gone, has changed or cannot be told from another. */
  public Optional<Node> find(Mark mark) {
    return identities.find(mark.identity).stream().mapToObj(tree::node).findFirst();
  }
}
