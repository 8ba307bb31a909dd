package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.Comparison;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Entry;
import dev.truetap.tape.internal.format.Request;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.serve.Miss;
import dev.truetap.tape.internal.serve.Replayer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** Watches one try, and says which of the two recorded runs it followed. */
final class Witness implements Replayer.Listener {
  private final Comparison runs;
  private final Patch patch;
  private final Course course = new Course();
  private final Map<Miss.Handling, Miss> firstMisses = new EnumMap<>(Miss.Handling.class);
  private boolean patchServed;

  Witness(Comparison runs, Patch patch) {
    this.runs = runs;
    this.patch = patch;
    this.patchServed = patch.patchedIn().isEmpty();
  }

  Course course() {
    return course;
  }

  @Override
  public synchronized void answered(Request request, Optional<Entry> entry, boolean refused) {
    course.add(request, refused);
    patchServed |= entry.filter(patch.patchedIn()::contains).isPresent();
  }

  @Override
  public synchronized void missed(Miss miss) {
    firstMisses.putIfAbsent(miss.handling(), miss);
    // A mutation that nothing answered still shows where the program was going.
    if (miss.handling() == Miss.Handling.FAILED) {
      course.add(miss.actual(), false);
    }
  }

  /**
   * Judges the try.
   *
   * @throws TapeException if the program never got to run, which is no evidence of anything
   */
  synchronized Try judge(Ending ending) {
    if (course.isEmpty() && ending.meansNotStarted()) {
      throw new TapeException(
          "The program could not run: it ended with "
              + ending.describe()
              + " before its first request, as a shell does for a command that is missing or not executable. See --show-output.");
    }
    if (ending.timedOut() && !endsLike(runs.bad().ending(), ending)) {
      return new Try(Try.Followed.UNCLEAR, ending, "the program timed out");
    }
    if (!patchServed) {
      return new Try(Try.Followed.UNCLEAR, ending, "the program never asked for the patched reply");
    }
    Miss overruled = firstMisses.get(Miss.Handling.OVERRULED);
    if (overruled != null) {
      return new Try(Try.Followed.UNCLEAR, ending, overruled.describe());
    }
    Try.Followed followed = followed(ending);
    Miss failed = firstMisses.get(Miss.Handling.FAILED);
    // A miss could explain why the run failed, but not why it passed.
    if (failed != null && followed != Try.Followed.GOOD) {
      return new Try(
          Try.Followed.UNCLEAR, ending, "the program left the tapes: " + failed.describe());
    }
    return new Try(followed, ending, followed.describe());
  }

  /** Mutations decide. Where both recorded runs made the same ones, the exit status, then reads. */
  private Try.Followed followed(Ending ending) {
    Course good = Course.of(runs.goodStages());
    Course bad = Course.of(runs.badStages());
    if (!good.mutatesLike(bad) || !course.mutatesLike(good)) {
      return Try.Followed.of(course.mutatesLike(good), course.mutatesLike(bad));
    }
    Optional<Ending> goodEnding = runs.good().ending();
    Optional<Ending> badEnding = runs.bad().ending();
    if (goodEnding.isPresent() && badEnding.isPresent() && !goodEnding.equals(badEnding)) {
      return Try.Followed.of(endsLike(goodEnding, ending), endsLike(badEnding, ending));
    }
    return Try.Followed.of(course.readsLike(good), course.readsLike(bad));
  }

  private static boolean endsLike(Optional<Ending> recorded, Ending ending) {
    return recorded.equals(Optional.of(ending));
  }
}
