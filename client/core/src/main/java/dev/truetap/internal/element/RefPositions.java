package dev.truetap.internal.element;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What has become of the elements of a selector's refs.
 *
 * @param positions where each one is that is still there
 * @param lost the refs of the others
 * @param doubtful the lost refs with a look-alike on the screen, which may be that element changed
 */
record RefPositions(Map<Integer, Integer> positions, List<Integer> lost, List<Integer> doubtful) {
  static final RefPositions NONE = new RefPositions(Map.of(), List.of(), List.of());

  static RefPositions of(List<Refs.Ref> wanted, ElementTree tree, String salt, String app) {
    RefPositions found = new RefPositions(new HashMap<>(), new ArrayList<>(), new ArrayList<>());
    Identities screen = new Identities(tree, salt, app);
    Ties ties = new Ties(tree, screen);
    for (Refs.Ref ref : wanted) {
      OptionalInt position = ties.find(ref);
      if (position.isEmpty() && ref.seen() == null) {
        position = Identities.withInheritedLabels(tree, salt, app).find(ref.identity());
      }
      if (position.isPresent()) {
        found.positions.put(ref.number(), position.getAsInt());
        continue;
      }
      found.lost.add(ref.number());
      if (IntStream.range(0, tree.size())
          .anyMatch(i -> Identities.alike(screen.of(i), ref.identity()))) {
        found.doubtful.add(ref.number());
      }
    }
    return found;
  }
}
