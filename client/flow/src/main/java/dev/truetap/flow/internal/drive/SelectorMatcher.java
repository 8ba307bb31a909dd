package dev.truetap.flow.internal.drive;

import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.element.ElementTypes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies Maestro's rules for selectors to one cleaned tree. Several matches are no error: the
 * first wins.
 */
final class SelectorMatcher {
  /** Far beyond any honest pattern, even on a loaded machine. */
  static final Duration LIMIT = Duration.ofSeconds(5);

  /** As in Maestro, an element counts once this much of it is on the screen. */
  private static final double LEAST_VISIBLE = 0.1;

  private static final long STACK_BYTES = 32L << 20;
  private static final ExecutorService MATCHERS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(null, work, "truetap-selector", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });

  private final ElementTree tree;
  private final Clipboard clipboard;
  private final Map<Integer, Node> byIndex = new HashMap<>();

  /** The elements that are on the screen, and those that hold them, in tree order. */
  private final List<Node> candidates;

  SelectorMatcher(ElementTree tree, Clipboard clipboard) {
    this.tree = tree;
    this.clipboard = clipboard;
    List<Node> nodes = tree.snapshot().nodes();
    nodes.forEach(node -> byIndex.put(node.index(), node));
    List<Node> visible =
        nodes.stream().filter(node -> tree.visibleFraction(node) >= LEAST_VISIBLE).toList();
    Set<Integer> kept = ancestorsOf(visible);
    visible.forEach(node -> kept.add(node.index()));
    this.candidates = nodes.stream().filter(node -> kept.contains(node.index())).toList();
  }

  /**
   * The element that the selector picks.
   *
   * @throws Failure if its patterns take longer than {@code limit}
   */
  Optional<Node> find(FlowSelector selector, Duration limit) {
    Future<Optional<Node>> matching = MATCHERS.submit(() -> first(all(selector)));
    try {
      return matching.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw tooCostly(selector);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : tooCostly(selector);
    } catch (InterruptedException e) {
      throw Failure.from(e);
    } finally {
      matching.cancel(true);
    }
  }

  /** A match that is hidden, as under a bar, gives way to a later one of the app that is not. */
  private Optional<Node> first(List<Node> matches) {
    return matches.stream()
        .findFirst()
        .filter(node -> tree.obstacle(node).isEmpty())
        .or(
            () ->
                matches.stream()
                    .filter(node -> !tree.inKeyboard(node) && tree.obstacle(node).isEmpty())
                    .findFirst())
        .or(() -> matches.stream().findFirst());
  }

  private static Failure tooCostly(FlowSelector selector) {
    return Failure.badInput(
        "A pattern in " + selector + " backtracks too much on this screen's text. Simplify it.");
  }

  private List<Node> all(FlowSelector selector) {
    List<Node> matches =
        candidates.stream().filter(node -> hasStateAndSize(selector, node)).toList();
    if (selector.id() != null) {
      TextPattern id = new TextPattern(selector.id().value(clipboard));
      matches = matches.stream().filter(node -> id.matchesId(node.identifier())).toList();
    }
    if (selector.text() != null) {
      matches =
          withText(
              matches, new TextPattern(selector.text().value(clipboard)), selector.id() != null);
    }
    List<FlowSelector.Related> places = new ArrayList<>();
    for (FlowSelector.Related related : selector.related()) {
      switch (related.relation()) {
        case CHILD_OF, CONTAINS_CHILD, CONTAINS_DESCENDANT -> matches = inTree(matches, related);
        default -> places.add(related);
      }
    }
    // A descendant that matches displaces its ancestor.
    Set<Integer> displaced = ancestorsOf(matches);
    matches = matches.stream().filter(node -> !displaced.contains(node.index())).toList();
    for (FlowSelector.Related related : places) {
      // Text or an id leaves the order alone; a place alone means the nearest there.
      matches = placed(matches, related, selector.text() == null && selector.id() == null);
    }
    matches = tree.distinct(tree.frontmost(matches));
    return selector.index() == null ? matches : indexed(matches, selector.index());
  }

  private static boolean hasStateAndSize(FlowSelector selector, Node node) {
    FlowSelector.Size size = selector.size();
    return near(size.width(), node.rect().width(), size.tolerance())
        && near(size.height(), node.rect().height(), size.tolerance())
        && selector.traits().stream().allMatch(trait -> has(node, trait))
        && selector.states().entrySet().stream()
            .allMatch(state -> is(node, state.getKey()) == state.getValue());
  }

  private static boolean has(Node node, FlowSelector.Trait trait) {
    int length =
        node.type().equals("Application")
            ? 0
            : Stream.of(node.value(), node.label())
                .flatMap(Stream::ofNullable)
                .mapToInt(String::length)
                .max()
                .orElse(0);
    return switch (trait) {
      case TEXT -> length > 0;
      case LONG_TEXT -> length > 200;
      case SQUARE -> Math.abs(1 - node.rect().width() / node.rect().height()) < 0.03;
    };
  }

  private static boolean near(@Nullable Integer wanted, double actual, int tolerance) {
    return wanted == null || Math.abs((int) actual - wanted) <= tolerance;
  }

  private static boolean is(Node node, FlowSelector.State state) {
    return switch (state) {
      case ENABLED -> node.enabled();
      case FOCUSED -> node.focused();
      case SELECTED -> node.selected();
      case CHECKED -> ElementTypes.isChecked(node);
    };
  }

  /**
   * Matches by value come first, then by placeholder, then by label.
   *
   * @param byId whether an id has chosen these nodes. Then an inherited label counts too, since
   *     React Native gives a view the label of the text in it, which looks the same.
   */
  private static List<Node> withText(List<Node> nodes, TextPattern text, boolean byId) {
    Set<Node> matches = new LinkedHashSet<>();
    nodes.stream().filter(node -> text.matchesText(node.value())).forEach(matches::add);
    nodes.stream().filter(node -> text.matchesText(node.placeholder())).forEach(matches::add);
    // The root's label is the app's name, which is on no screen: a tap on it would land anywhere.
    nodes.stream()
        .filter(node -> !node.type().equals("Application") && text.matchesText(node.label()))
        .forEach(matches::add);
    if (byId) {
      nodes.stream().filter(node -> text.matchesText(node.inheritedLabel())).forEach(matches::add);
    }
    return List.copyOf(matches);
  }

  private List<Node> inTree(List<Node> nodes, FlowSelector.Related related) {
    List<Node> others = all(related.other());
    Set<Integer> allowed =
        switch (related.relation()) {
          case CHILD_OF -> others.isEmpty() ? Set.of() : descendantsOf(others.get(0));
          case CONTAINS_CHILD -> others.stream().map(Node::parentIndex).collect(Collectors.toSet());
          default -> ancestorsOf(others);
        };
    return nodes.stream().filter(node -> allowed.contains(node.index())).toList();
  }

  /** The indexes of all that enclose any of these. */
  private Set<Integer> ancestorsOf(List<Node> nodes) {
    Set<Integer> ancestors = new HashSet<>();
    for (Node node : nodes) {
      Node parent = byIndex.get(node.parentIndex());
      while (parent != null && ancestors.add(parent.index())) {
        parent = byIndex.get(parent.parentIndex());
      }
    }
    return ancestors;
  }

  /** The indexes of all that this element encloses. */
  private Set<Integer> descendantsOf(Node ancestor) {
    Set<Integer> inside = new HashSet<>();
    for (Node node : candidates) {
      if (node.parentIndex() == ancestor.index() || inside.contains(node.parentIndex())) {
        inside.add(node.index());
      }
    }
    return inside;
  }

  private List<Node> placed(List<Node> nodes, FlowSelector.Related related, boolean nearestFirst) {
    List<Node> anchors = all(related.other());
    Map<Node, Double> distances = new LinkedHashMap<>();
    for (Node node : nodes) {
      anchors.stream()
          .filter(anchor -> stands(node.rect(), related.relation(), anchor.rect()))
          .mapToDouble(anchor -> distance(node.rect().center(), anchor.rect().center()))
          .min()
          .ifPresent(distance -> distances.put(node, distance));
    }
    Stream<Node> placed = distances.keySet().stream();
    return (nearestFirst
            ? placed.sorted(Comparator.comparingDouble(n -> distances.getOrDefault(n, 0.0)))
            : placed)
        .toList();
  }

  /** Only the top left corners count. */
  private static boolean stands(Rect node, FlowSelector.Relation relation, Rect anchor) {
    return switch (relation) {
      case BELOW -> node.y() > anchor.y();
      case ABOVE -> node.y() < anchor.y();
      case LEFT_OF -> node.x() < anchor.x();
      default -> node.x() > anchor.x();
    };
  }

  private static double distance(Point a, Point b) {
    return Math.hypot(a.x() - b.x(), a.y() - b.y());
  }

  private static List<Node> indexed(List<Node> nodes, int index) {
    int from = index < 0 ? nodes.size() + index : index;
    return from < 0
        ? List.of()
        : nodes.stream()
            .sorted(
                Comparator.<Node>comparingDouble(n -> n.rect().y())
                    .thenComparingDouble(n -> n.rect().x()))
            .skip(from)
            .limit(1)
            .toList();
  }
}
