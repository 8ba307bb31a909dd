package dev.truetap.internal.element;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Digests;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The refs of one simulator, and what its last outline showed. A number is given out once. */
final class Refs {
  static final int VERSION = 2;

  /** How many refs of earlier screens are kept. */
  private static final int KEPT = 2000;

  /** Of how many screens refs are kept. */
  private static final int KEPT_SCREENS = 100;

  /** Where an element was last seen. */
  record Sighting(Ties.Tie tie, Landmarks screen) {}

  /**
   * One ref.
   *
   * @param seen null if it was stored in version 1 and has not been seen since
   */
  record Ref(int number, String identity, @Nullable Sighting seen) {}

  /**
   * The stored form. It holds salted digests, and no text of the screen.
   *
   * @param refs the one longest unseen first
   */
  record Stored(
      int version,
      String salt,
      int next,
      List<StoredRef> refs,
      List<Landmarks> screens,
      List<OutlineDiff.Shown> shown) {}

  /**
   * The stored form of a ref.
   *
   * @param screen an index into {@link Stored#screens}
   */
  record StoredRef(int number, String identity, Ties.@Nullable Tie tie, int screen) {}

  /** Version 1, which had the number of each identity. */
  record StoredV1(String salt, int next, Map<String, Integer> refs, List<OutlineDiff.Shown> shown) {
    Stored migrated() {
      List<StoredRef> list = new ArrayList<>();
      refs.forEach((identity, number) -> list.add(new StoredRef(number, identity, null, 0)));
      return new Stored(VERSION, salt, next, list, List.of(), shown);
    }
  }

  private final String salt;

  /** By number, the one longest unseen first. */
  private final Map<Integer, Ref> refs = new LinkedHashMap<>();

  /** The numbers of each identity, the one longest unseen first. */
  private final Map<String, List<Integer>> twins = new HashMap<>();

  private int next;
  private int used;
  private List<OutlineDiff.Shown> shown;

  Refs(Stored stored) {
    salt = Objects.requireNonNull(stored.salt());
    next = stored.next();
    shown = List.copyOf(stored.shown());
    for (StoredRef ref : stored.refs()) {
      Ties.Tie tie = ref.tie();
      Sighting seen =
          tie == null
              ? null
              : new Sighting(tie, Objects.requireNonNull(stored.screens().get(ref.screen())));
      put(new Ref(ref.number(), Objects.requireNonNull(ref.identity()), seen));
    }
    if (next < 1 || refs.keySet().stream().anyMatch(number -> number >= next)) {
      throw new IllegalArgumentException("a number would be given out twice");
    }
  }

  static Refs empty() {
    return new Refs(new Stored(VERSION, Digests.random(16), 1, List.of(), List.of(), List.of()));
  }

  String salt() {
    return salt;
  }

  /** The element's number, which is new unless something ties it to an element that was seen. */
  int number(Ties screen, int position) {
    String identity = screen.identity(position);
    List<Integer> earlier = twins.getOrDefault(identity, List.of());
    int at = earlier.size() - 1;
    while (at >= 0 && !screen.holds(ref(earlier.get(at)), position)) {
      at--;
    }
    int number = at < 0 ? next++ : earlier.remove(at);
    put(new Ref(number, identity, new Sighting(screen.of(position), screen.landmarks())));
    used++;
    return number;
  }

  private void put(Ref ref) {
    refs.remove(ref.number());
    refs.put(ref.number(), ref);
    twins.computeIfAbsent(ref.identity(), key -> new ArrayList<>()).add(ref.number());
  }

  Ref ref(int number) {
    Ref ref = refs.get(number);
    if (ref == null) {
      throw Failure.of(
          Row.ELEMENT_STALE_REF,
          "No recent snapshot of this simulator has the ref @e" + number + ".");
    }
    return ref;
  }

  List<OutlineDiff.Shown> shown() {
    return shown;
  }

  void show(List<OutlineDiff.Shown> lines) {
    shown = lines;
  }

  Stored stored() {
    List<Ref> newestFirst = new ArrayList<>(refs.values());
    Collections.reverse(newestFirst);
    Map<Landmarks, Integer> screens = new LinkedHashMap<>();
    IdentityHashMap<Landmarks, Integer> alreadyLookedUp = new IdentityHashMap<>();
    List<StoredRef> kept = new ArrayList<>();
    for (Ref ref : newestFirst) {
      if (kept.size() >= Math.max(used, shown.size()) + KEPT || screens.size() > KEPT_SCREENS) {
        break;
      }
      Sighting seen = ref.seen();
      int screen =
          seen == null
              ? 0
              : alreadyLookedUp.computeIfAbsent(
                  seen.screen(), key -> screens.computeIfAbsent(key, same -> screens.size()));
      kept.add(
          new StoredRef(ref.number(), ref.identity(), seen == null ? null : seen.tie(), screen));
    }
    Collections.reverse(kept);
    return new Stored(VERSION, salt, next, kept, List.copyOf(screens.keySet()), shown);
  }
}
