package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.Difference;
import dev.truetap.tape.internal.compare.RequestTries;
import dev.truetap.tape.internal.compare.TapeComparison;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeEntry;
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
record Patch(List<TapeEntry> entries, Set<TapeEntry> patchedIn, Set<TapeEntry> leaveAfter) {

  static Patch none(Tape tape) {
    return new Patch(tape.entries(), Set.of(), Set.of());
  }

  /** The bad tape, with the good run's answer in place of its own at one candidate. */
  static Patch of(TapeComparison runs, Difference candidate) {
    Set<TapeEntry> removed = entriesOf(candidate.bad()).stream().collect(Collectors.toSet());
    List<TapeEntry> added = entriesOf(candidate.good());
    RequestTries replaced = candidate.bad().get(candidate.bad().size() - 1);
    List<TapeEntry> entries = new ArrayList<>();
    for (TapeEntry entry : runs.bad().entries()) {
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

  private static boolean performed(RequestTries mutation) {
    return mutation.effect() == Effect.PERFORMED;
  }

  private static List<TapeEntry> entriesOf(List<RequestTries> turns) {
    return turns.stream().flatMap(turn -> turn.entries().stream()).toList();
  }
}
