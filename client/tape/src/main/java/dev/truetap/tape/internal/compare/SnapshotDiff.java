package dev.truetap.tape.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Printable;
import dev.truetap.tape.internal.format.RunnerJson;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares two snapshots as trees. Nodes are paired among their siblings, so one new node is one
 * change, although it renumbers every node after it.
 */
final class SnapshotDiff {
  private static final Set<String> POSITION_IN_LIST = Set.of("index", "parentIndex", "depth");

  /** Nodes deeper than this hang from the root, so that a hostile tree cannot exhaust the stack. */
  private static final int DEEPEST = 300;

  private final List<Difference.Change> changes = new ArrayList<>();
  private final List<Difference.Change> moves = new ArrayList<>();

  private record Branch(JsonNode node, int depth, List<Branch> children) {
    String type() {
      return Printable.of(node.path("type").asText("Node"), 40);
    }

    /** For example {@code Button#pay} or {@code StaticText "Total"}. */
    String name() {
      String id = node.path("identifier").asText("");
      if (!id.isEmpty()) {
        return type() + "#" + Printable.of(id, 80);
      }
      return node.has("label") ? type() + " " + RunnerJson.show(node.path("label")) : type();
    }

    /** What a node keeps when its label changes. */
    String identity() {
      return type() + "\n" + node.path("identifier");
    }

    String text() {
      return Stream.of("label", "value")
          .filter(node::has)
          .map(field -> field + "=" + RunnerJson.show(node.path(field)))
          .reduce((first, second) -> first + " " + second)
          .orElse("present");
    }
  }

  private SnapshotDiff() {}

  /** Changes of content come first, then nodes that only moved. */
  static List<Difference.Change> compare(JsonNode good, JsonNode bad) {
    SnapshotDiff trees = new SnapshotDiff();
    trees.siblings("", roots(good), roots(bad));
    return Stream.concat(trees.changes.stream(), trees.moves.stream()).toList();
  }

  private static List<Branch> roots(JsonNode nodes) {
    Branch root = new Branch(nodes, 0, new ArrayList<>());
    Map<JsonNode, Branch> byIndex = new HashMap<>();
    for (JsonNode node : nodes) {
      Branch parent = byIndex.getOrDefault(node.path("parentIndex"), root);
      Branch branch = new Branch(node, parent.depth() + 1, new ArrayList<>());
      parent.children().add(branch);
      if (node.has("index") && branch.depth() < DEEPEST) {
        byIndex.put(node.path("index"), branch);
      }
    }
    return root.children();
  }

  private void siblings(String parent, List<Branch> good, List<Branch> bad) {
    Alignment.walk(
        good,
        bad,
        Branch::name,
        (first, second) -> pair(parent, first, second),
        (gone, come) -> leftovers(parent, gone, come));
  }

  /**
   * Pairs the remaining nodes by type and identifier: those are the same node with another label.
   */
  private void leftovers(String parent, List<Branch> good, List<Branch> bad) {
    Map<String, Deque<Integer>> twins = new HashMap<>();
    for (int i = 0; i < bad.size(); i++) {
      twins.computeIfAbsent(bad.get(i).identity(), key -> new ArrayDeque<>()).add(i);
    }
    BitSet taken = new BitSet();
    for (Branch branch : good) {
      Deque<Integer> free = twins.get(branch.identity());
      if (free == null || free.isEmpty()) {
        alone(parent, branch, true);
      } else {
        int twin = free.remove();
        taken.set(twin);
        pair(parent, branch, bad.get(twin));
      }
    }
    for (int i = taken.nextClearBit(0); i < bad.size(); i = taken.nextClearBit(i + 1)) {
      alone(parent, bad.get(i), false);
    }
  }

  private void pair(String parent, Branch good, Branch bad) {
    for (String field : ReplyDiff.fields(good.node(), bad.node())) {
      JsonNode first = good.node().path(field);
      JsonNode second = bad.node().path(field);
      if (!POSITION_IN_LIST.contains(field) && !first.equals(second)) {
        String where = parent + good.name() + " " + Printable.of(field, 60);
        (field.equals("rect") ? moves : changes)
            .add(
                new Difference.Change(
                    where, ReplyDiff.show(field, first), ReplyDiff.show(field, second)));
      }
    }
    siblings(inside(parent, good), good.children(), bad.children());
  }

  private void alone(String parent, Branch branch, boolean inGood) {
    String text = branch.text();
    changes.add(
        new Difference.Change(parent + branch.name(), inGood ? text : null, inGood ? null : text));
    branch.children().forEach(child -> alone(inside(parent, branch), child, inGood));
  }

  /** Places a node by its nearest ancestor that has a name, below the application itself. */
  private static String inside(String parent, Branch branch) {
    boolean named = !branch.name().equals(branch.type()) && branch.depth() > 1;
    return named ? branch.name() + " > " : parent;
  }
}
