package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.TapeComparison;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.serve.Miss;
import dev.truetap.tape.internal.serve.Replayer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** Watches one try, and says which of the two recorded runs it followed. */
final class RunObserver implements Replayer.Listener {
  private final TapeComparison runs;
  private final Patch patch;
  private final RequestHistory history = new RequestHistory();
  private final Map<Miss.Handling, Miss> firstMisses = new EnumMap<>(Miss.Handling.class);
  private boolean patchServed;

  RunObserver(TapeComparison runs, Patch patch) {
    this.runs = runs;
    this.patch = patch;
    this.patchServed = patch.patchedIn().isEmpty();
  }

  RequestHistory history() {
    return history;
  }

  @Override
  public synchronized void answered(
      TapeRequest request, Optional<TapeEntry> entry, boolean refused) {
    history.add(request, refused);
    patchServed |= entry.filter(patch.patchedIn()::contains).isPresent();
  }

  @Override
  public synchronized void missed(Miss miss) {
    firstMisses.putIfAbsent(miss.handling(), miss);
    // A mutation that nothing answered still shows where the program was going.
    if (miss.handling() == Miss.Handling.FAILED) {
      history.add(miss.actual(), false);
    }
  }

  /**
   * Judges the try.
   *
   * @throws TapeException if the program never got to run, which is no evidence of anything
   */
  synchronized ProgramRun judge(Ending ending) {
    if (history.isEmpty() && ending.meansNotStarted()) {
      throw new TapeException(
          "The program could not run: it ended with "
              + ending.describe()
              + " before its first request, as a shell does for a command that is missing or not executable. See --show-output.");
    }
    if (ending.timedOut() && !endsLike(runs.bad().ending(), ending)) {
      return new ProgramRun(ProgramRun.Followed.UNCLEAR, ending, "the program timed out");
    }
    if (!patchServed) {
      return new ProgramRun(
          ProgramRun.Followed.UNCLEAR, ending, "the program never asked for the patched reply");
    }
    Miss overruled = firstMisses.get(Miss.Handling.OVERRULED);
    if (overruled != null) {
      return new ProgramRun(ProgramRun.Followed.UNCLEAR, ending, overruled.describe());
    }
    ProgramRun.Followed followed = followed(ending);
    Miss failed = firstMisses.get(Miss.Handling.FAILED);
    // A miss could explain why the run failed, but not why it passed.
    if (failed != null && followed != ProgramRun.Followed.GOOD) {
      return new ProgramRun(
          ProgramRun.Followed.UNCLEAR, ending, "the program left the tapes: " + failed.describe());
    }
    return new ProgramRun(followed, ending, followed.describe());
  }

  /** Mutations decide. Where both recorded runs made the same ones, the exit status, then reads. */
  private ProgramRun.Followed followed(Ending ending) {
    RequestHistory good = RequestHistory.of(runs.goodSegments());
    RequestHistory bad = RequestHistory.of(runs.badSegments());
    if (!good.mutatesLike(bad) || !history.mutatesLike(good)) {
      return ProgramRun.Followed.of(history.mutatesLike(good), history.mutatesLike(bad));
    }
    Optional<Ending> goodEnding = runs.good().ending();
    Optional<Ending> badEnding = runs.bad().ending();
    if (goodEnding.isPresent() && badEnding.isPresent() && !goodEnding.equals(badEnding)) {
      return ProgramRun.Followed.of(endsLike(goodEnding, ending), endsLike(badEnding, ending));
    }
    return ProgramRun.Followed.of(history.readsLike(good), history.readsLike(bad));
  }

  private static boolean endsLike(Optional<Ending> recorded, Ending ending) {
    return recorded.equals(Optional.of(ending));
  }
}
