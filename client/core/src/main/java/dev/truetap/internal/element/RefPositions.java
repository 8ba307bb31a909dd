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

  static RefPositions of(Map<Integer, String> wanted, ElementTree tree, String salt, String app) {
    RefPositions found = new RefPositions(new HashMap<>(), new ArrayList<>(), new ArrayList<>());
    Identities screen = new Identities(tree, salt, app);
    wanted.forEach(
        (ref, identity) -> {
          OptionalInt position = screen.find(identity);
          if (position.isEmpty()) {
            position = Identities.withInheritedLabels(tree, salt, app).find(identity);
          }
          if (position.isPresent()) {
            found.positions.put(ref, position.getAsInt());
            return;
          }
          found.lost.add(ref);
          if (IntStream.range(0, tree.size())
              .anyMatch(i -> Identities.alike(screen.of(i), identity))) {
            found.doubtful.add(ref);
          }
        });
    return found;
  }
}
