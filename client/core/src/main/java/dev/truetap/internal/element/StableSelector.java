package dev.truetap.internal.element;

import com.google.re2j.Pattern;
import dev.truetap.Node;
import dev.truetap.Selector;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names an element in a way that holds in another run, which a ref does not.
 *
 * @param selector in Truetap's language; null if there is none
 * @param forFlow in Maestro's terms; null if there is none
 * @param secure whether the element is, or may be, a field for a password
 * @param positional whether only its place among its like tells it from them
 */
public record StableSelector(
    @Nullable String selector, @Nullable FlowSelector forFlow, boolean secure, boolean positional) {
  /** Only so many texts are tried, since each try is a pass over the tree. */
  private static final int MOST_TRIES = 12;

  /** An id or a text, which the element has exactly or, if partial, contains. */
  public record Term(boolean id, String text, boolean partial) {}

  /** The matches of a term, those below an anchor if there is one, and which of them if several. */
  public record FlowSelector(Term term, @Nullable Term below, @Nullable Integer index) {}

  /** What can be said of a selector without the screen. */
  public static StableSelector unseen(String selector) {
    Query query = SelectorParser.parse(selector);
    if (!query.refs().isEmpty()) {
      return new StableSelector(null, null, true, false);
    }
    // Without its type, a selector may have more matches. A flow then takes the first.
    List<TextTerm> terms =
        query.texts.stream().filter(term -> term.field() != Selector.Field.TYPE).toList();
    boolean plain =
        terms.size() == 1
            && query.relations.isEmpty()
            && query.states.isEmpty()
            && query.nth == null;
    FlowSelector forFlow =
        plain
            ? terms.get(0).asFlowTerm().map(term -> new FlowSelector(term, null, null)).orElse(null)
            : null;
    return new StableSelector(query.source(), forFlow, true, query.nth != null);
  }

  /** Whether the selector is one id, which means the same in both languages. */
  public static boolean isOneId(String selector) {
    Query query = SelectorParser.parse(selector);
    return query.texts.size() == 1
        && query.names(Selector.Field.ID)
        && unseen(selector).forFlow() != null;
  }

  /** For the one match of a selector, which is kept as it was written unless it has a ref. */
  static StableSelector of(Query query, ElementTree tree, int position) {
    boolean secure =
        Stream.concat(Stream.of(position), tree.descendants(position).stream())
            .anyMatch(i -> ElementTypes.isSecure(tree.node(i)));
    Search search = new Search(tree, position);
    FlowSelector forFlow = search.find(true).orElse(null);
    if (query.refs().isEmpty()) {
      return new StableSelector(query.source(), forFlow, secure, query.nth != null);
    }
    Optional<FlowSelector> own = search.find(false);
    return new StableSelector(
        own.map(found -> Search.source(found, false)).orElse(null),
        forFlow,
        secure,
        own.filter(found -> found.index() != null && found.below() == null).isPresent());
  }

  /**
   * Tries the element's own id and text, then a text inside it, then its place below a text that
   * nothing else has, and last its place alone. For a flow, letter case tells nothing apart.
   */
  private record Search(ElementTree tree, int position) {
    Optional<FlowSelector> find(boolean flow) {
      List<Term> own = terms(position);
      for (int inner : Stream.concat(Stream.of(position), texts().stream()).toList()) {
        for (Term term : terms(inner)) {
          FlowSelector plain = new FlowSelector(term, null, null);
          if (matches(plain, flow).equals(List.of(inner))) {
            return Optional.of(plain);
          }
        }
      }
      int named = own.isEmpty() && !texts().isEmpty() ? texts().get(0) : position;
      Term anchor = anchor(flow).orElse(null);
      for (Term term : terms(named)) {
        int index = matches(new FlowSelector(term, anchor, null), flow).indexOf(named);
        if (index >= 0) {
          return Optional.of(new FlowSelector(term, anchor, index));
        }
      }
      return Optional.empty();
    }

    /** The texts inside it on which a touch reaches it. */
    private List<Integer> texts() {
      int[] controls =
          tree.nearestAncestors(i -> i == position || ElementTypes.isControl(tree.node(i)));
      return ElementTypes.isControl(tree.node(position))
              && !ElementTypes.isField(tree.node(position))
          ? tree.descendants(position).stream()
              .filter(i -> ElementTypes.isText(tree.node(i)) && controls[i] == position)
              .limit(MOST_TRIES)
              .toList()
          : List.of();
    }

    /** The nearest text wholly above it that nothing else has. */
    private Optional<Term> anchor(boolean flow) {
      double top = tree.node(position).rect().y();
      return IntStream.range(0, tree.size())
          .filter(i -> ElementTypes.isText(tree.node(i)) && tree.layout().visible(i))
          .filter(i -> Layout.bottom(tree.node(i).rect()) <= top)
          .boxed()
          .sorted(Comparator.comparingDouble(i -> -Layout.bottom(tree.node(i).rect())))
          .limit(MOST_TRIES)
          .flatMap(i -> terms(i).stream())
          .filter(term -> matches(new FlowSelector(term, null, null), flow).size() == 1)
          .findFirst();
    }

    /** A value is never used: it may have been typed. */
    private List<Term> terms(int of) {
      Node node = tree.node(of);
      return Stream.of(
              new Term(true, Texts.orEmpty(node.identifier()), false),
              new Term(false, Texts.orEmpty(node.label()), false),
              new Term(false, Texts.orEmpty(node.placeholder()), false))
          .filter(term -> !term.text().isEmpty() && term.text().length() <= 200)
          .toList();
    }

    /** A flow counts what is on the screen, from the top and then from the left. */
    private List<Integer> matches(FlowSelector selector, boolean flow) {
      List<Integer> found =
          new Resolver(tree, Map.of(), new BitSet())
              .matches(SelectorParser.parse(source(selector, flow)));
      return flow
          ? found.stream()
              .filter(tree.layout()::visible)
              .sorted(
                  Comparator.<Integer>comparingDouble(i -> tree.node(i).rect().y())
                      .thenComparingDouble(i -> tree.node(i).rect().x()))
              .toList()
          : found;
    }

    static String source(FlowSelector selector, boolean anyCase) {
      Term below = selector.below();
      return source(selector.term(), anyCase)
          + (below == null ? "" : " below(" + source(below, anyCase) + ")")
          + (selector.index() == null ? "" : " nth=" + selector.index());
    }

    private static String source(Term term, boolean anyCase) {
      String field = term.id() ? "id" : "text";
      return anyCase
          ? field + "~=" + Texts.quote("(?i)^" + Pattern.quote(term.text()) + "$")
          : field + "=" + Texts.word(term.text(), Integer.MAX_VALUE);
    }
  }
}
