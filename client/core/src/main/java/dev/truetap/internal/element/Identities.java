package dev.truetap.internal.element;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Node;
import dev.truetap.Rect;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Tells each element from all others on its screen, without regard to its place. {@link Ties}
 * decides whether an equal identity on a later screen is the same element.
 *
 * <p>An element is its type, id, label and placeholder, together with the screen's title, the named
 * elements around it in the tree, and the text of its row or alert. So the Delete button of one row
 * is never that of the next. Elements that are alike in all this are told apart by their order, and
 * only while nothing on the screen has moved. What a field holds plays no part.
 */
final class Identities {
  /** A box up to this height is taken for a row, whatever its type. */
  private static final double TALLEST_ROW = 200;

  /** How many elements to either side are searched for text on the same line. */
  private static final int NEIGHBOURS = 3;

  private static final int LIKENESS_CHARS = 8;
  private static final int SHORT_CHARS = 8;

  private final ElementTree tree;
  private final String salt;
  private final MessageDigest sha256;
  private final String[] identities;
  private final BitSet twins = new BitSet();
  private final BitSet named = new BitSet();

  private final boolean inherited;

  Identities(ElementTree tree, String salt, String app) {
    this(tree, salt, app, false);
  }

  /** The identities in refs that were stored while inherited labels still counted as labels. */
  static Identities withInheritedLabels(ElementTree tree, String salt, String app) {
    return new Identities(tree, salt, app, true);
  }

  private Identities(ElementTree tree, String salt, String app, boolean inherited) {
    this.inherited = inherited;
    this.tree = tree;
    this.salt = salt;
    try {
      this.sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
    this.identities = new String[tree.size()];
    String[] contents = contents();
    String[] contexts = new String[tree.size()];
    String screen = digest(app, title());
    for (int i = 0; i < identities.length; i++) {
      Node node = tree.node(i);
      String around = tree.parent(i) == ElementTree.NONE ? screen : contexts[tree.parent(i)];
      identities[i] =
          digest(
              around,
              node.type(),
              id(i),
              name(node),
              Texts.orEmpty(node.placeholder()),
              isRow(node) ? contents[i] : "",
              ElementTypes.isText(node) ? "" : caption(i));
      // Wrappers come and go with the layout.
      boolean bare =
          ElementTypes.isWrapper(node) && name(node).isEmpty() && node.identifier() == null;
      named.set(i, !(id(i) + name(node) + (isRow(node) ? contents[i] : "")).isEmpty());
      contexts[i] = bare && !isRow(node) ? around : identities[i];
    }
    separateTwins();
    for (int i = 0; i < identities.length; i++) {
      Node node = tree.node(i);
      String id = id(i);
      identities[i] =
          digest(node.type(), id, id.isEmpty() ? name(node) : "").substring(0, LIKENESS_CHARS)
              + identities[i];
    }
  }

  String of(int position) {
    return identities[position];
  }

  /** Enough of an identity to know a neighbour by. */
  String shortOf(int position) {
    return identities[position].substring(LIKENESS_CHARS, LIKENESS_CHARS + SHORT_CHARS);
  }

  boolean hasTwin(int position) {
    return twins.get(position);
  }

  /** Whether the element has some text or id, and is the only one of its kind on the screen. */
  boolean isDistinctive(int position) {
    return named.get(position) && !hasTwin(position);
  }

  OptionalInt find(String identity) {
    return IntStream.range(0, identities.length).filter(i -> of(i).equals(identity)).findFirst();
  }

  /** Whether two identities have the same type and id, or without an id, the same label. */
  static boolean alike(String one, String other) {
    return one.regionMatches(0, other, 0, LIKENESS_CHARS);
  }

  /** A salted digest, so that no text of the screen is stored. */
  String digest(String... parts) {
    sha256.update(salt.getBytes(UTF_8));
    for (String part : parts) {
      // As chars, since an encoder would turn all lone surrogates into one character.
      ByteBuffer bytes = ByteBuffer.allocate(4 + 2 * part.length()).putInt(part.length());
      bytes.asCharBuffer().put(part);
      sha256.update(bytes.array());
    }
    return HexFormat.of().formatHex(sha256.digest(), 0, 10);
  }

  String shortDigest(String... parts) {
    return digest(parts).substring(0, SHORT_CHARS);
  }

  private String id(int position) {
    return inherited ? Texts.orEmpty(tree.node(position).identifier()) : tree.tellingId(position);
  }

  String name(Node node) {
    String label = Texts.orEmpty(node.label());
    if (inherited) {
      label += Texts.orEmpty(node.inheritedLabel());
    } else if (label.equals(node.placeholder())) {
      // While the field is empty, such a label cannot be told from an inherited one.
      label = "";
    }
    boolean reads = ElementTypes.isText(node) || node.type().equals("Cell");
    return label.isEmpty() && reads ? Texts.orEmpty(node.value()) : label;
  }

  static boolean isRow(Node node) {
    boolean box =
        !ElementTypes.isField(node) && !ElementTypes.isBar(node) && !ElementTypes.scrolls(node);
    return node.type().equals("Cell")
        || ElementTypes.isModal(node)
        || (box && node.rect().height() <= TALLEST_ROW);
  }

  /** For each element, a digest of the labels inside it, but for those inside fields. */
  private String[] contents() {
    String[] contents = new String[tree.size()];
    Arrays.fill(contents, "");
    for (int i = contents.length - 1; i >= 0; i--) {
      Node node = tree.node(i);
      int parent = tree.parent(i);
      String inner = ElementTypes.isField(node) ? "" : contents[i];
      if (parent != ElementTree.NONE && !(name(node).isEmpty() && inner.isEmpty())) {
        contents[parent] = digest(contents[parent], name(node), inner);
      }
    }
    return contents;
  }

  /**
   * The text that marks an element's row or card in a flat list: that beside it, or else before.
   */
  private String caption(int position) {
    String line = line(position);
    Node node = tree.node(position);
    boolean inCard =
        node.type().equals("Button") && tree.layout().scroller(position) != ElementTree.NONE;
    if (!line.isEmpty() || !inCard) {
      return line;
    }
    StringBuilder before = new StringBuilder();
    for (int i = Math.max(0, position - NEIGHBOURS); i < position; i++) {
      if (ElementTypes.isText(tree.node(i)) && tree.parent(i) == tree.parent(position)) {
        before.append(name(tree.node(i))).append('\n');
      }
    }
    return before.toString();
  }

  private String line(int position) {
    Rect rect = tree.node(position).rect();
    StringBuilder line = new StringBuilder();
    int last = Math.min(tree.size() - 1, position + NEIGHBOURS);
    for (int i = Math.max(0, position - NEIGHBOURS); i <= last; i++) {
      Node other = tree.node(i);
      double middle = other.rect().center().y();
      if (ElementTypes.isText(other)
          && tree.parent(i) == tree.parent(position)
          && rect.height() <= TALLEST_ROW
          && middle >= rect.y()
          && middle < rect.y() + rect.height()) {
        line.append(name(other)).append('\n');
      }
    }
    return line.toString();
  }

  private String title() {
    StringBuilder title = new StringBuilder();
    for (int i = 0; i < tree.size(); i++) {
      Node node = tree.node(i);
      int parent = tree.parent(i);
      if (node.type().equals("NavigationBar")) {
        title.append(id(i)).append('\n');
      } else if (ElementTypes.isText(node)
          && parent != ElementTree.NONE
          && tree.node(parent).type().equals("NavigationBar")) {
        title.append(name(node)).append('\n');
      }
    }
    return title.toString();
  }

  private void separateTwins() {
    Map<String, Integer> counts = new HashMap<>();
    StringBuilder all = new StringBuilder();
    for (int i = 0; i < identities.length; i++) {
      counts.merge(identities[i], 1, Integer::sum);
      Node node = tree.node(i);
      // The keyboard comes up between two fields, and moves nothing.
      if (!ElementTypes.isWrapper(node) && !tree.layout().inKeyboard(i)) {
        all.append(identities[i]).append(node.rect().x()).append(',').append(node.rect().y());
      }
    }
    String layout = digest(all.toString());
    Map<String, Integer> seen = new HashMap<>();
    for (int i = 0; i < identities.length; i++) {
      if (counts.getOrDefault(identities[i], 0) > 1) {
        twins.set(i);
        int ordinal = seen.merge(identities[i], 1, Integer::sum);
        identities[i] = digest(identities[i], layout, Integer.toString(ordinal));
      }
    }
  }
}
