package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.Comparison;
import dev.truetap.tape.internal.compare.Difference;
import dev.truetap.tape.internal.compare.Turn;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.Entry;
import dev.truetap.tape.internal.format.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A tape as one try plays it. The files are never changed.
 *
 * @param patchedIn the good run's entries among them
 * @param leaveAfter the entry, if any, after which the rest no longer applies
 */
record Patch(List<Entry> entries, Set<Entry> patchedIn, Set<Entry> leaveAfter) {

  static Patch none(Tape tape) {
    return new Patch(tape.entries(), Set.of(), Set.of());
  }

  /** The bad tape, with the good run's answer in place of its own at one candidate. */
  static Patch of(Comparison runs, Difference candidate) {
    Set<Entry> removed = entriesOf(candidate.bad()).stream().collect(Collectors.toSet());
    List<Entry> added = entriesOf(candidate.good());
    Turn replaced = candidate.bad().get(candidate.bad().size() - 1);
    List<Entry> entries = new ArrayList<>();
    for (Entry entry : runs.bad().entries()) {
      if (entry.equals(replaced.last())) {
        entries.addAll(added);
      } else if (!removed.contains(entry)) {
        entries.add(entry);
      }
    }
    // If the last shared mutation happened in one run only, what the bad run saw next follows from
    // that, and would contradict the patch.
    boolean outdatesTheRest =
        runs.lastSharedMutation().filter(replaced::equals).isPresent()
            && performed(replaced) != performed(candidate.good().get(0));
    return new Patch(
        entries,
        Set.copyOf(added),
        outdatesTheRest ? Set.of(candidate.good().get(0).last()) : Set.of());
  }

  private static boolean performed(Turn mutation) {
    return mutation.effect() == Effect.PERFORMED;
  }

  private static List<Entry> entriesOf(List<Turn> turns) {
    return turns.stream().flatMap(turn -> turn.entries().stream()).toList();
  }
}
